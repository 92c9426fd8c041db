//! The state of the levels in a save.

use std::sync::Arc;

use super::declared::{DeclaredActors, LevelActors, MAIN_LEVEL};
use super::level::Level;
use super::origins::Origin;
use super::state::{Levels, Transition};
use crate::id::{ActorId, SublevelId};
use crate::ron::document::Node;
use crate::ron::encode::{Encoder, FormatResult};
use crate::ron::error::FormatError;
use crate::world::lifecycle::status::EndReason;
use crate::world::storage::store::Store;

const FIELDS: &[&str] =
    &["name", "mode", "declared", "sublevels_made", "origins", "quits", "has_quit", "next"];

impl SublevelId {
    /// `None` for the open level itself, which is how a save writes that.
    pub(crate) fn as_sublevel(self) -> Option<Self> {
        (self != MAIN_LEVEL).then_some(self)
    }
}

impl DeclaredActors {
    /// Writes the lists, with those of their actors that `exists` accepts.
    pub fn save(&self, exists: &dyn Fn(ActorId) -> bool, out: &mut Encoder<'_>) -> FormatResult {
        let exists = |&&(id, _): &&(ActorId, u32)| exists(id);
        let populated =
            self.iter().filter(|(_, level)| level.actors.iter().any(|actor| exists(&actor)));
        out.records("declared", populated, |out, (sublevel, LevelActors { level, actors })| {
            out.field_unless_default("sublevel", &sublevel.as_sublevel())?;
            out.field("name", level)?;
            out.field("actors", &Vec::from_iter(actors.iter().filter(exists)))
        })
    }
}

impl Levels {
    pub fn declared(&self) -> &DeclaredActors {
        &self.declared
    }

    /// Adds the scenery of a load to the actors that were spawned from a level, and gives the others today's indices.
    pub fn declare_again(
        &mut self,
        sublevel: Option<SublevelId>,
        name: &str,
        mut actors: Vec<(ActorId, u32)>,
        index_of: &dyn Fn(ActorId) -> u32,
    ) {
        let sublevel = sublevel.unwrap_or(MAIN_LEVEL);
        if let Some(saved) = self.declared.remove(sublevel) {
            actors.extend(saved.actors.iter().map(|&(id, _)| (id, index_of(id))));
        }
        self.declared.insert(sublevel, LevelActors { level: name.into(), actors: actors.into() });
    }

    /// Whether an actor was spawned from a level that has closed since.
    pub fn has_survived(&self, id: ActorId) -> bool {
        self.origins.contains(id)
    }

    /// Writes the state of the levels, and leaves the declared actors to `save_declared`.
    pub fn save(
        &self,
        save_declared: &dyn Fn(&mut Encoder<'_>) -> FormatResult,
        out: &mut Encoder<'_>,
    ) -> FormatResult {
        let Self {
            name,
            mode,
            next,
            has_quit,
            declared: _,
            sublevels_made,
            origins,
            // Between frames, `closing` follows from `has_quit` and `pending_level_changed` is empty.
            closing: _,
            pending_level_changed: _,
            // A loaded game has been neither built nor reloaded just now.
            on_missing_peer: _,
            // These hold paths, which mean nothing on another machine. See `keep_reload_info`.
            reload_info: _,
            next_reload_info: _,
        } = self;
        out.field("name", name)?;
        out.field("mode", mode)?;

        save_declared(out)?;
        out.field_unless_default("sublevels_made", sublevels_made)?;

        // An origin's type is that of its actor.
        let origins = origins
            .iter()
            .map(|(id, Origin { level, index_in_type, type_id: _ })| (id, level, index_in_type));
        let mut origins = Vec::from_iter(origins);
        origins.sort_unstable();
        out.field_unless_default("origins", &origins)?;

        out.field_unless_default("quits", &matches!(next, Some(Transition::Quit)))?;
        out.field_unless_default("has_quit", has_quit)?;
        match next {
            Some(Transition::Open(level)) => out.key("next").record("", |out| level.save(out)),
            Some(Transition::Quit) | None => Ok(()),
        }
    }

    pub fn load(node: Node<'_>, store: &Store) -> Result<Self, FormatError> {
        let record = node.fields(FIELDS)?;
        let mut levels =
            Self { name: record.read("name")?, mode: record.read("mode")?, ..Self::default() };
        for node in record.list("declared")? {
            let record = node.fields(&["sublevel", "name", "actors"])?;
            let sublevel: Option<SublevelId> = record.read_or_default("sublevel")?;
            let actors =
                LevelActors { level: record.read("name")?, actors: record.read("actors")? };
            levels.declared.insert(sublevel.unwrap_or(MAIN_LEVEL), actors);
        }
        levels.sublevels_made = record.read_or_default("sublevels_made")?;
        node.ensure(levels.sublevels_made < 1 << 63, "no game has streamed so many levels")?;
        for node in record.list("origins")? {
            let (id, level, index_in_type): (ActorId, Arc<str>, u32) = node.read()?;
            let type_id = store.layout(store.require_row(id, node)?).info.object.type_id;
            levels.origins.insert(id, Origin { level, type_id, index_in_type });
        }
        levels.has_quit = record.read_or_default("has_quit")?;
        levels.closing = levels.has_quit.then_some(EndReason::Quit);
        levels.next = if record.read_or_default("quits")? {
            Some(Transition::Quit)
        } else {
            record.get("next").map(Level::load_saved).transpose()?.map(Transition::Open)
        };
        Ok(levels)
    }

    /// After loading a save of the level that was already open, keeps the way to read that level's file again.
    pub fn keep_reload_info(&mut self, old: &mut Self) {
        if self.name == old.name {
            self.reload_info = old.reload_info.take();
        }
    }
}
