//! An actor's tags in a save.

use std::sync::Arc;

use super::table::{TagState, Tags, TypeTags};
use crate::id::ActorId;
use crate::ron::encode::{Encoder, FormatResult};
use crate::ron::fields::Fields;

impl Tags {
    /// Writes an actor's tags, unless they are exactly those that its type starts with.
    pub fn save_actor(
        &self,
        id: ActorId,
        initial: TypeTags,
        out: &mut Encoder<'_>,
    ) -> FormatResult {
        // `actors_by_tag` is an index over `changed`, which loading rebuilds.
        let Self { changed, actors_by_tag: _ } = self;
        let initial = || initial.iter().map(|&tag| (tag, TagState { own: true, grants: 0 }));
        let tags = changed
            .get(id)
            .filter(|tags| !tags.iter().map(|(tag, state)| (&**tag, *state)).eq(initial()));
        out.field_unless_default("tags", &tags)
    }

    pub fn load_actor(&mut self, id: ActorId, record: Fields<'_>) -> FormatResult {
        let Some(node) = record.get("tags") else { return Ok(()) };
        let Some(tags) = node.read::<Option<Vec<(Arc<str>, TagState)>>>()? else { return Ok(()) };
        for (tag, state) in &tags {
            let is_new = self.actors_by_tag.entry(tag.clone()).or_default().insert(id);
            node.ensure(
                is_new && *state != TagState::default(),
                "a tag is listed twice, or is neither owned nor granted",
            )?;
        }
        *self.changed.get_or_default(id) = tags;
        Ok(())
    }
}
