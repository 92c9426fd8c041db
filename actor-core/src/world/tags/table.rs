//! The tag table, which is copy-on-write: an actor has no entry until its tags are first changed, and until then it has
//! the tags of its type. So spawning an actor with only those costs nothing here.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;
use std::sync::Arc;

use crate::collections::sparse_set::SparseSet;
use crate::id::ActorId;

/// The tags that every actor of a type starts with.
pub(crate) type TypeTags = &'static [&'static str];

/// Whether `tag` is `query`, or lies under it in the dotted hierarchy.
pub(crate) fn tag_matches(tag: &str, query: &str) -> bool {
    tag.strip_prefix(query).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

/// How an actor holds one tag. It has the tag if it owns it or has a grant of it, and the two do not affect each other.
/// The field names are part of the save format.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub(crate) struct TagState {
    /// Whether the tag came from the actor's type, from `tagged` or from `add_tag`.
    pub own: bool,
    /// The number of `grant_tag` calls that have not been revoked.
    pub grants: u32,
}

/// The tags of the actors whose tags have been changed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tags {
    /// All the tags of each such actor, including those that remain from its type.
    pub(super) changed: SparseSet<Vec<(Arc<str>, TagState)>>,
    /// The inverted index of `changed`. It is sorted, so all tags with a common prefix are adjacent.
    pub(super) actors_by_tag: BTreeMap<Arc<str>, BTreeSet<ActorId>>,
}

impl Tags {
    /// An actor's tags. `initial` are those of its type.
    pub fn of(&self, id: ActorId, initial: TypeTags) -> impl Iterator<Item = &str> {
        let changed = self.changed.get(id);
        let initial = if changed.is_some() { &[] } else { initial };
        initial.iter().copied().chain(changed.into_iter().flatten().map(|(tag, _)| &**tag))
    }

    pub fn is_changed(&self, id: ActorId) -> bool {
        self.changed.get(id).is_some()
    }

    /// The actors in the table that match `query`. An actor appears once for each of its tags that matches.
    pub fn changed_actors_matching<'a>(&'a self, query: &'a str) -> impl Iterator<Item = ActorId> {
        self.actors_by_tag
            .range::<str, _>((Bound::Included(query), Bound::Unbounded))
            .take_while(move |(tag, _)| tag.starts_with(query))
            .filter(move |(tag, _)| tag_matches(tag, query))
            .flat_map(|(_, actors)| actors.iter().copied())
    }

    /// Edits how an actor holds a tag. The first change copies the tags of its type, `initial`, into the table.
    pub fn change(&mut self, id: ActorId, initial: TypeTags, tag: &str, edit: fn(&mut TagState)) {
        if !self.is_changed(id) {
            for tag in initial {
                self.apply(id, tag, |state| state.own = true);
            }
        }
        self.apply(id, tag, edit);
    }

    /// Edits one tag in the table, and keeps the index in step. A tag that ends up neither owned nor granted is
    /// removed.
    fn apply(&mut self, id: ActorId, tag: &str, edit: fn(&mut TagState)) {
        let held = self.changed.get_or_default(id);
        let index = match held.iter().position(|(name, _)| **name == *tag) {
            Some(index) => index,
            None => {
                // The name is interned: all actors with this tag share the index's copy of it.
                let name = match self.actors_by_tag.get_key_value(tag) {
                    Some((name, _)) => name.clone(),
                    None => tag.into(),
                };
                self.actors_by_tag.entry(name.clone()).or_default().insert(id);
                held.push((name, TagState::default()));
                held.len() - 1
            }
        };
        let (_, state) = &mut held[index];
        edit(state);
        if *state == TagState::default() {
            held.remove(index);
            self.remove_from_index(id, tag);
        }
    }

    #[inline]
    pub fn forget(&mut self, id: ActorId) {
        if let Some(held) = self.changed.remove(id) {
            for (tag, _) in &held {
                self.remove_from_index(id, tag);
            }
        }
    }

    fn remove_from_index(&mut self, id: ActorId, tag: &str) {
        let Some(actors) = self.actors_by_tag.get_mut(tag) else { return };
        if actors.remove(&id) && actors.is_empty() {
            self.actors_by_tag.remove(tag);
        }
    }
}
