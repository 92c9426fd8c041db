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

/// The two ways to have a tag, which do not affect each other.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub(crate) struct TagState {
    pub own: bool,
    pub grants: u32,
}

/// The tags of those actors whose tags have been changed. The rest have just their type's.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tags {
    pub(super) changed: SparseSet<Vec<(Arc<str>, TagState)>>,
    pub(super) actors_by_tag: BTreeMap<Arc<str>, BTreeSet<ActorId>>,
}

impl Tags {
    pub fn of(&self, id: ActorId, initial: TypeTags) -> impl Iterator<Item = &str> {
        let changed = self.changed.get(id);
        let initial = if changed.is_some() { &[] } else { initial };
        initial.iter().copied().chain(changed.into_iter().flatten().map(|(tag, _)| &**tag))
    }

    pub fn is_changed(&self, id: ActorId) -> bool {
        self.changed.get(id).is_some()
    }

    /// The actors with changed tags that answer `query`, once for each tag that does.
    pub fn changed_actors_matching<'a>(&'a self, query: &'a str) -> impl Iterator<Item = ActorId> {
        self.actors_by_tag
            .range::<str, _>((Bound::Included(query), Bound::Unbounded))
            .take_while(move |(tag, _)| tag.starts_with(query))
            .filter(move |(tag, _)| tag_matches(tag, query))
            .flat_map(|(_, actors_by_tag)| actors_by_tag.iter().copied())
    }

    pub fn change(&mut self, id: ActorId, initial: TypeTags, tag: &str, edit: fn(&mut TagState)) {
        if !self.is_changed(id) {
            initial.iter().for_each(|tag| self.apply(id, tag, |state| state.own = true));
        }
        self.apply(id, tag, edit);
    }

    fn apply(&mut self, id: ActorId, tag: &str, edit: fn(&mut TagState)) {
        let held = self.changed.get_or_default(id);
        let index = held.iter().position(|(name, _)| **name == *tag).unwrap_or_else(|| {
            let known = self.actors_by_tag.get_key_value(tag).map(|(name, _)| name.clone());
            let name = known.unwrap_or_else(|| tag.into());
            self.actors_by_tag.entry(name.clone()).or_default().insert(id);
            held.push((name, TagState::default()));
            held.len() - 1
        });
        edit(&mut held[index].1);
        if held[index].1 == TagState::default() {
            held.remove(index);
            self.remove_from_index(id, tag);
        }
    }

    #[inline]
    pub fn forget(&mut self, id: ActorId) {
        if let Some(held) = self.changed.remove(id) {
            held.iter().for_each(|(tag, _)| self.remove_from_index(id, tag));
        }
    }

    fn remove_from_index(&mut self, id: ActorId, tag: &str) {
        if self.actors_by_tag.get_mut(tag).is_some_and(|ids| ids.remove(&id) && ids.is_empty()) {
            self.actors_by_tag.remove(tag);
        }
    }
}
