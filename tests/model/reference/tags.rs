//! Tags.

use super::Model;
use crate::interface::{Name, Tag, TagEdit};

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
}
