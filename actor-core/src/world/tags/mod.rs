//! Tags: dotted names that an actor holds, and by which it can be found.

mod held;
mod holders;
#[cfg(feature = "serde")]
mod save;
mod search;
pub(crate) mod table;
mod trie;

use self::held::TagState;
use crate::id::ActorId;
use crate::world::World;

/// Tags. They are dotted paths, and a query matches that path and every path under it: an actor tagged `unit.infantry`
/// matches `unit`, but one tagged `unitary` does not.
impl World {
    /// The living actors that match `tag`, in spawn order.
    pub fn tagged(&self, tag: &str) -> Vec<ActorId> {
        self.tags.all_matching(&self.store, tag, None)
    }

    /// Whether the actor has `tag`, or a tag under it.
    pub fn has_tag(&self, id: impl Into<ActorId>, tag: &str) -> bool {
        let id = id.into();
        self.store
            .row(id)
            .is_some_and(|row| self.tags.has(id, self.store.layout(row).info.tags, tag))
    }

    /// The tags that the actor holds, its own and granted alike.
    pub fn tags(&self, id: impl Into<ActorId>) -> impl Iterator<Item = &str> {
        let id = id.into();
        let initial = self.store.row(id).map(|row| self.store.layout(row).info.tags);
        self.tags.of(id, initial.unwrap_or_default())
    }

    /// Gives the actor a tag of its own. Adding it twice is the same as once.
    pub fn add_tag(&mut self, id: impl Into<ActorId>, tag: &str) {
        self.change_tag(id.into(), tag, |state| state.own = true);
    }

    /// Removes exactly this tag from the actor's own. Grants of it, and tags under it, stay.
    pub fn remove_tag(&mut self, id: impl Into<ActorId>, tag: &str) {
        self.change_tag(id.into(), tag, |state| state.own = false);
    }

    /// Grants the actor a tag. Grants are counted, so two effects can each grant and revoke `stunned`
    /// without knowing of each other.
    pub fn grant_tag(&mut self, id: impl Into<ActorId>, tag: &str) {
        self.change_tag(id.into(), tag, |state| state.grants = state.grants.saturating_add(1));
    }

    /// Takes back one grant of a tag, if there is one.
    pub fn revoke_tag(&mut self, id: impl Into<ActorId>, tag: &str) {
        self.change_tag(id.into(), tag, |state| state.grants = state.grants.saturating_sub(1));
    }

    fn change_tag(&mut self, id: ActorId, tag: &str, edit: fn(&mut TagState)) {
        if let Some(row) = self.store.row(id) {
            self.tags.change(row, &self.store, tag, edit);
            self.refresher.note_tag(tag, self.store.layout(row).info);
        }
    }
}
