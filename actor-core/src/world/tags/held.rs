//! The tags of one actor, in the order in which it got them.

use std::collections::HashMap;

use smallvec::SmallVec;

use super::trie::{TagId, TagTrie};
use crate::collections::spare_lists::SpareLists;
use crate::object::wiring::peers::tag_matches;

/// A list that is longer than this is given a hash index. A shorter one is quicker to scan.
const MAX_SCANNED: usize = 32;

/// How an actor holds one tag. It has the tag if it owns it or has a grant of it, and the two do not affect each other.
/// The field names are part of the save format.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub(super) struct TagState {
    /// Whether the tag came from the actor's type, from `tagged` or from `add_tag`.
    pub own: bool,
    /// The number of `grant_tag` calls that have not been revoked.
    pub grants: u32,
}

impl TagState {
    pub fn is_held(self) -> bool {
        self != Self::default()
    }
}

pub(super) type InlineTags = [(TagId, TagState); 4];

#[derive(Clone, Default)]
struct HashIndex {
    /// Where each tag is in the list.
    positions: HashMap<TagId, usize>,
    /// For each tag, how many of the actor's are that one or lie under it. None is zero.
    counts: HashMap<TagId, usize>,
}

impl HashIndex {
    fn insert(&mut self, tag: TagId, position: usize, trie: &TagTrie) {
        self.positions.insert(tag, position);
        for tag in trie.upward_from(tag) {
            *self.counts.entry(tag).or_default() += 1;
        }
    }

    fn remove(&mut self, tag: TagId, trie: &TagTrie) {
        self.positions.remove(&tag);
        for tag in trie.upward_from(tag) {
            if let Some(count @ 2..) = self.counts.remove(&tag) {
                self.counts.insert(tag, count - 1);
            }
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct HeldTags {
    /// If there is an index, a tag that is removed leaves a gap, whose state is not held.
    list: SmallVec<InlineTags>,
    index: Option<Box<HashIndex>>,
}

impl HeldTags {
    pub fn iter(&self) -> impl Iterator<Item = (TagId, TagState)> + Clone {
        self.list.iter().copied().filter(|(_, state)| state.is_held())
    }

    /// Whether one of the tags is `query`, or lies under it.
    pub fn matches(&self, query: TagId, trie: &TagTrie) -> bool {
        match &self.index {
            Some(index) => index.counts.contains_key(&query),
            None => self.list.iter().any(|&(tag, _)| trie.upward_from(tag).any(|it| it == query)),
        }
    }

    /// As `matches`. For a short list, comparing the text is quicker than looking it up.
    pub fn matches_path(&self, query: &str, trie: &TagTrie) -> bool {
        match &self.index {
            Some(_) => trie.find(query).is_some_and(|query| self.matches(query, trie)),
            None => self.list.iter().any(|&(tag, _)| tag_matches(trie.path(tag), query)),
        }
    }

    pub fn position(&self, path: &str, trie: &TagTrie) -> Option<usize> {
        match &self.index {
            Some(index) => index.positions.get(&trie.find(path)?).copied(),
            None => self.list.iter().position(|&(tag, _)| trie.path(tag) == path),
        }
    }

    /// If the state is changed to one that is not held, the caller must `remove` the tag.
    pub fn state_mut(&mut self, position: usize) -> &mut TagState {
        &mut self.list[position].1
    }

    pub fn push(
        &mut self,
        tag: TagId,
        state: TagState,
        trie: &TagTrie,
        spare: &mut SpareLists<InlineTags>,
    ) {
        spare.push_to(&mut self.list, (tag, state));
        if let Some(index) = &mut self.index {
            index.insert(tag, self.list.len() - 1, trie);
        } else if self.list.len() > MAX_SCANNED {
            let index = self.index.insert(Box::default());
            for (position, &(tag, _)) in self.list.iter().enumerate() {
                index.insert(tag, position, trie);
            }
        }
    }

    /// Removes a tag that is no longer held, and returns it.
    pub fn remove(&mut self, position: usize, trie: &TagTrie) -> TagId {
        let Some(index) = &mut self.index else { return self.list.remove(position).0 };
        let (tag, _) = self.list[position];
        index.remove(tag, trie);
        if self.list.len() > index.positions.len() * 2 {
            self.list.retain(|(_, state)| state.is_held());
            for (position, &(tag, _)) in self.list.iter().enumerate() {
                index.positions.insert(tag, position);
            }
        }
        tag
    }

    pub fn recycle(self, spare: &mut SpareLists<InlineTags>) {
        spare.recycle(self.list);
    }
}
