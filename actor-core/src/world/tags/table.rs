//! The tag table, which is copy-on-write: an actor has no entry until its tags are first changed, and until then it has
//! the tags of its type. So spawning an actor with only those costs nothing here.

use super::held::{HeldTags, InlineTags, TagState};
use super::trie::{TagId, TagTrie};
use crate::collections::clone_fields::clone_fields;
use crate::collections::spare_lists::SpareLists;
use crate::collections::sparse_set::SparseSet;
use crate::id::ActorId;
use crate::object::wiring::peers::tag_matches;
use crate::world::storage::flags::RowFlags;
use crate::world::storage::place::Row;
use crate::world::storage::store::Store;

/// The tags that every actor of a type starts with.
pub(crate) type TypeTags = &'static [&'static str];

/// Where an actor is in the index: its pool, and its spawn order.
#[derive(Clone, Copy)]
struct IndexKey {
    pool: u32,
    order: u64,
}

impl IndexKey {
    /// A deferred actor has no key, since both parts change when it is finished.
    fn of(row: Row, store: &Store) -> Option<Self> {
        let is_deferred = store.flags(row).intersects(RowFlags::DEFERRED);
        (!is_deferred).then(|| Self { pool: row.pool, order: store.order(row) })
    }
}

/// All the tags of one actor, including those that remain from its type.
#[derive(Clone)]
pub(super) struct ActorTags {
    pub held: HeldTags,
    key: Option<IndexKey>,
}

/// The tags of the actors whose tags have been changed.
#[derive(Default)]
pub(crate) struct Tags {
    pub(super) changed: SparseSet<ActorTags>,
    /// The names, each with the inverted index of `changed` for it.
    pub(super) trie: TagTrie,
    /// For each pool, a spawn order below which every actor is destroyed or in `changed`. Neither is ever undone, so a
    /// search among those that have their type's tags can start there.
    pub(super) unchanged_from: Vec<u64>,
    pub(super) spare: SpareLists<InlineTags>,
}

clone_fields!(Tags { changed, trie, unchanged_from, spare });

impl Tags {
    /// An actor's tags. `initial` are those of its type.
    pub fn of(&self, id: ActorId, initial: TypeTags) -> impl Iterator<Item = &str> {
        let changed = self.changed.get(id);
        let initial = if changed.is_some() { &[] } else { initial };
        let held = changed.into_iter().flat_map(|tags| tags.held.iter());
        initial.iter().copied().chain(held.map(|(tag, _)| self.trie.path(tag)))
    }

    /// Whether an actor has `query`, or a tag under it. `initial` are the tags of its type.
    pub fn has(&self, id: ActorId, initial: TypeTags, query: &str) -> bool {
        match self.changed.get(id) {
            Some(tags) => tags.held.matches_path(query, &self.trie),
            None => initial.iter().any(|tag| tag_matches(tag, query)),
        }
    }

    /// Appends the slots of the actors whose entries may differ in `other`.
    pub fn find_changes(&mut self, other: &Self, slots: &mut Vec<u32>) {
        self.changed.find_changes(&other.changed, slots);
    }

    pub(super) fn is_changed(&self, id: ActorId) -> bool {
        self.changed.get(id).is_some()
    }

    /// Whether an actor in the table holds `query`, or a tag under it.
    pub(super) fn holds(&self, id: ActorId, query: TagId) -> bool {
        self.changed.get(id).is_some_and(|tags| tags.held.matches(query, &self.trie))
    }

    /// Edits how an actor holds a tag. The first change copies the tags of its type into the table.
    pub(super) fn change(&mut self, row: Row, store: &Store, tag: &str, edit: fn(&mut TagState)) {
        let id = store.id(row);
        if !self.is_changed(id) {
            self.insert_untagged(row, store);
            for tag in store.layout(row).info.tags {
                self.apply(id, tag, |state| state.own = true);
            }
        }
        self.apply(id, tag, edit);
    }

    /// Gives an actor an entry with no tags.
    pub(super) fn insert_untagged(&mut self, row: Row, store: &Store) {
        let tags = ActorTags { held: HeldTags::default(), key: IndexKey::of(row, store) };
        self.changed.get_or_insert_with(store.id(row), || tags);
    }

    /// Edits one tag of an actor in the table, and keeps the index in step. A tag that ends up neither owned nor
    /// granted is removed.
    fn apply(&mut self, id: ActorId, path: &str, edit: fn(&mut TagState)) {
        let Some(ActorTags { held, key }) = self.changed.get_mut(id) else { return };
        if let Some(position) = held.position(path, &self.trie) {
            let state = held.state_mut(position);
            edit(state);
            if !state.is_held() {
                let (tag, key) = (held.remove(position, &self.trie), *key);
                self.release(tag, key);
            }
        } else {
            let mut state = TagState::default();
            edit(&mut state);
            if state.is_held() {
                self.add(id, path, state);
            }
        }
    }

    /// Gives an actor in the table a tag that it does not hold.
    pub(super) fn add(&mut self, id: ActorId, path: &str, state: TagState) {
        let Some(ActorTags { held, key }) = self.changed.get_mut(id) else { return };
        let tag = self.trie.acquire(path);
        held.push(tag, state, &self.trie, &mut self.spare);
        add_to_index(&mut self.trie, tag, id, *key);
    }

    /// Adds an actor to the index, now that it has its place in spawn order.
    pub fn on_deferred_finished(&mut self, row: Row, store: &Store) {
        let id = store.id(row);
        let Some(tags) = self.changed.get_mut(id) else { return };
        tags.key = IndexKey::of(row, store);
        for (tag, _) in tags.held.iter() {
            add_to_index(&mut self.trie, tag, id, tags.key);
        }
    }

    #[inline]
    pub fn forget(&mut self, id: ActorId) {
        if let Some(tags) = self.changed.remove(id) {
            self.release_all(tags);
        }
    }

    fn release_all(&mut self, ActorTags { held, key }: ActorTags) {
        for (tag, _) in held.iter() {
            self.release(tag, key);
        }
        held.recycle(&mut self.spare);
    }

    /// Updates the index and the trie after an actor has lost a tag.
    fn release(&mut self, tag: TagId, key: Option<IndexKey>) {
        if let Some(IndexKey { pool, .. }) = key {
            let mut next = Some(tag);
            while let Some(tag) = next {
                if self.trie.holders_mut(tag).in_pool(pool).count_removal() {
                    let mut holders = std::mem::take(self.trie.holders_mut(tag));
                    holders.in_pool(pool).compact(|id| self.holds(id, tag));
                    *self.trie.holders_mut(tag) = holders;
                }
                next = self.trie.parent(tag);
            }
        }
        self.trie.release(tag);
    }
}

/// Lists an actor under a tag and under each tag above it.
fn add_to_index(trie: &mut TagTrie, tag: TagId, id: ActorId, key: Option<IndexKey>) {
    let Some(IndexKey { pool, order }) = key else { return };
    let mut next = Some(tag);
    while let Some(tag) = next {
        trie.holders_mut(tag).in_pool(pool).add((order, id));
        next = trie.parent(tag);
    }
}
