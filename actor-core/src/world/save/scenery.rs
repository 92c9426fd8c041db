//! Leaving scenery out of a save.
//!
//! Nothing is written for a piece of scenery, nor for its timers, sequences and subscriptions. The exception is one whose
//! id the rest of the save holds. That gets a *reference*, which tells how to find it among the entries of a level that
//! may have been edited since.

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec2;

use crate::collections::type_map::TypeMap;
use crate::error::Error;
use crate::id::ActorId;
use crate::id::mentions::Mentions;
use crate::math::transform::Transform;
use crate::object::hook_param::request::TRANSFORM;
use crate::object::wiring::peers::tag_matches;
use crate::ron::encode::{Encoder, FormatResult};
use crate::ron::error::FormatError;
use crate::world::World;
use crate::world::levels::level::Level;
use crate::world::lifecycle::any_spawn::SpawnEntry;
use crate::world::storage::flags::RowFlags;
use crate::world::type_registry::{Kind, RegisteredType};

/// The arguments of `GameBuilder::scenery`.
pub(crate) struct Scenery {
    pub tag: String,
    pub level: Arc<dyn Fn(&str) -> Result<Level, Error> + Send + Sync>,
}

impl Scenery {
    pub(super) fn make_level(&self, name: &str) -> Result<Level, FormatError> {
        (self.level)(name).map_err(|error| {
            FormatError::new(format_args!(
                "cannot make the level {name:?} for its scenery: {error}"
            ))
        })
    }

    pub(super) fn includes(&self, entry: &SpawnEntry) -> bool {
        let (info, (_, options)) = (entry.actor.info(), entry.actor.contents());
        let own = options.into_iter().flat_map(|options| &options.tags).map(String::as_str);
        !info.persistent
            && own.chain(info.tags.iter().copied()).any(|it| tag_matches(it, &self.tag))
    }
}

/// Where each of a level's entries starts, by type and then in order.
pub(super) fn positions_by_type(level: &Level) -> TypeMap<Vec<Vec2>> {
    let mut positions = TypeMap::<Vec<Vec2>>::default();
    for SpawnEntry { actor, .. } in &level.actors {
        let transform = actor.part(TRANSFORM).and_then(|it| it.downcast_ref::<Transform>());
        let of_type = positions.entry(actor.info().object.type_id).or_default();
        of_type.push(transform.map_or(Vec2::ZERO, |it| it.position));
    }
    positions
}

impl World {
    /// Writes the fields `world` and, if anything has been left out of that, `scenery`.
    pub(crate) fn write_without_scenery(
        &self,
        scenery: &Scenery,
        out: &mut Encoder<'_>,
    ) -> FormatResult {
        let store = &self.store;
        // What has survived a level change cannot come from today's level.
        let is_scenery = |id| {
            self.has_tag(id, &scenery.tag)
                && id != self.game_mode()
                && !self.is_persistent(id)
                && !self.levels.has_survived(id)
        };
        let mentions = Mentions::start();
        self.write_kept(&self.input, &|id| !is_scenery(id), out.key("world"))?;
        let mentioned = mentions.sorted();

        // For each piece of scenery, how many saved actors precede it in spawn order.
        let (mut saved_before, mut saved, mut generation) = (HashMap::new(), 0_usize, 0);
        for id in store.ids(store.in_spawn_order(store.rows_unless(RowFlags::VACANT, |_| true))) {
            if is_scenery(id) {
                saved_before.insert(id, saved);
                generation = generation.max(id.generation);
            } else {
                saved += 1;
            }
        }
        if saved_before.is_empty() {
            return Ok(());
        }
        let first_of = |actors: &[(ActorId, u32)]| {
            actors.iter().find_map(|(id, _)| saved_before.get(id).copied())
        };
        let levels = self.levels.declared().lists();
        let levels = levels.filter_map(|level| Some((level, first_of(level.2)?)));
        out.key("scenery").record("", |out| {
            out.field("slots", &saved_before.len())?;
            out.field("generation", &generation)?;
            out.records("levels", levels, |out, ((sublevel, name, actors), after)| {
                out.field_unless_default("sublevel", &sublevel.as_sublevel())?;
                out.field("name", name)?;
                out.field("after", &after)?;
                let is_referred_to = |&&(id, _): &&(ActorId, u32)| {
                    saved_before.contains_key(&id) && mentioned.binary_search(&id).is_ok()
                };
                let positions = positions_by_type(&scenery.make_level(name)?);
                out.records(
                    "references",
                    actors.iter().filter(is_referred_to),
                    |out, &(id, index)| self.write_reference(id, index as usize, &positions, out),
                )
            })
        })
    }

    fn write_reference(
        &self,
        id: ActorId,
        index: usize,
        positions: &TypeMap<Vec<Vec2>>,
        out: &mut Encoder<'_>,
    ) -> FormatResult {
        let row = self.store.row(id).expect("scenery is in the store");
        let object = self.store.layout(row).info.object;
        let type_id = object.type_id;
        let of_type = positions.get(&type_id).map_or(&[][..], Vec::as_slice);
        out.field("id", &id)?;
        out.field("type", &RegisteredType::of(Kind::Actor, type_id, object.name)?.name)?;
        out.field("index", &index)?;
        out.field("of", &of_type.len())?;
        out.field_unless_default("at", &of_type.get(index).copied())?;
        self.watchers.save_actor(id, &self.store, out)
    }
}
