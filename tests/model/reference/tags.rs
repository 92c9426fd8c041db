//! Tags, and the `#[find]` fields that search by tag and by type.

use actor_core::ErrorKind;

use super::Model;
use crate::interface::{FINDS, Kind, Name, Tag, TagEdit};

/// How an actor holds one tag.
#[derive(Clone, Copy)]
pub struct HeldTag {
    pub tag: Tag,
    is_own: bool,
    grants: u32,
}

impl Model {
    pub(super) fn edit_tag(&mut self, actor: Name, tag: Tag, edit: TagEdit) {
        let tags = &mut self[actor].tags;
        if !tags.iter().any(|held| held.tag == tag) {
            tags.push(HeldTag { tag, is_own: false, grants: 0 });
        }
        let held = tags.iter_mut().find(|held| held.tag == tag).unwrap();
        match edit {
            TagEdit::Add => held.is_own = true,
            TagEdit::Remove => held.is_own = false,
            TagEdit::Grant => held.grants += 1,
            TagEdit::Revoke => held.grants = held.grants.saturating_sub(1),
        }
        tags.retain(|held| held.is_own || held.grants > 0);
    }

    pub(super) fn has_tag(&self, actor: Name, query: Tag) -> bool {
        let matches = |tag: Tag| tag == query || tag.starts_with(&format!("{query}."));
        self[actor].tags.iter().any(|held| matches(held.tag))
    }

    /// Fills those `#[find]` fields of a `Seeker` that are empty, or that name an actor which has been removed.
    pub(super) fn fill_finds(&mut self, actor: Name) {
        if self[actor].kind != Kind::Seeker {
            return;
        }
        for (index, find) in FINDS.into_iter().enumerate() {
            let found = &self[actor].found[index];
            if !found.is_empty() && found.iter().all(|&it| self.exists(it)) {
                continue;
            }
            let mut matches = self.living_actors();
            matches.retain(|&it| {
                it != actor
                    && find.kind.is_none_or(|kind| self[it].kind == kind)
                    && find.tag.is_none_or(|tag| self.has_tag(it, tag))
            });
            if !find.is_list {
                matches.truncate(1);
            }
            if find.is_required && matches.is_empty() {
                self.errors.push(ErrorKind::NotFound);
            }
            self[actor].found[index] = matches;
        }
    }
}
