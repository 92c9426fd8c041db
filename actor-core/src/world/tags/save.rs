//! An actor's tags in a save.

use std::collections::BTreeSet;

use super::held::TagState;
use super::table::{Tags, TypeTags};
use crate::id::ActorId;
use crate::ron::encode::{Encoder, FormatResult};
use crate::ron::fields::Fields;
use crate::world::storage::place::Row;
use crate::world::storage::store::Store;

impl Tags {
    /// Writes an actor's tags, unless they are exactly those that its type starts with.
    pub fn save_actor(
        &self,
        id: ActorId,
        initial: TypeTags,
        out: &mut Encoder<'_>,
    ) -> FormatResult {
        // The index in the trie is rebuilt by loading, and the last two only make things faster.
        let Self { changed, trie, unchanged_from: _, spare: _ } = self;
        let Some(tags) = changed.get(id) else { return Ok(()) };
        let held = tags.held.iter().map(|(tag, state)| (trie.path(tag), state));
        let initial = initial.iter().map(|&tag| (tag, TagState { own: true, grants: 0 }));
        out.field_unless_default("tags", &held.clone().ne(initial).then(|| Vec::from_iter(held)))
    }

    pub fn load_actor(&mut self, row: Row, store: &Store, record: Fields<'_>) -> FormatResult {
        let Some(node) = record.get("tags") else { return Ok(()) };
        let Some(tags) = node.read::<Option<Vec<(String, TagState)>>>()? else { return Ok(()) };
        self.insert_untagged(row, store);
        let mut seen = BTreeSet::new();
        for (tag, saved) in &tags {
            node.ensure(
                seen.insert(tag) && saved.is_held(),
                "a tag is listed twice, or is neither owned nor granted",
            )?;
            self.add(store.id(row), tag, *saved);
        }
        Ok(())
    }
}
