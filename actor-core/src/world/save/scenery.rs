//! Leaving scenery out of a save.
//!
//! Nothing is written for a piece of scenery, nor for its timers, sequences and subscriptions. The exception is one whose
//! id the rest of the save holds. That gets a *reference*, which tells how to find it among the entries of a level that
//! may have been edited since. So does each saved actor that came from the level, since scenery may link to it.

use std::collections::{BTreeMap, BTreeSet, HashMap};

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
    pub level: Box<MakeLevel>,
}

type MakeLevel = dyn Fn(&str) -> Result<Level, Error> + Send + Sync;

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
    /// Whether a save leaves an actor out. What has survived a level change cannot come from today's level.
    pub(crate) fn is_scenery(&self, id: ActorId, scenery: &Scenery) -> bool {
        self.has_tag(id, &scenery.tag)
            && id != self.game_mode()
            && !self.is_persistent(id)
            && !self.levels.has_survived(id)
    }

    /// Writes the fields `world` and, if the game has any, `scenery`.
    pub(crate) fn write_without_scenery(
        &self,
        scenery: &Scenery,
        out: &mut Encoder<'_>,
    ) -> FormatResult {
        let store = &self.store;
        let mentions = Mentions::start();
        self.write_kept(&self.input, &|id| !self.is_scenery(id, scenery), out.key("world"))?;
        let mut mentioned = mentions.sorted();

        // For each piece of scenery, how many saved actors precede it in spawn order.
        let (mut saved_before, mut saved, mut generation) = (HashMap::new(), 0_usize, 1);
        let mut parents = BTreeMap::new();
        for id in store.ids(store.in_spawn_order(store.rows_unless(RowFlags::VACANT, |_| true))) {
            if self.is_scenery(id, scenery) {
                saved_before.insert(id, saved);
                generation = generation.max(id.generation);
            } else {
                saved += 1;
                let parent = self.parent(id).filter(|&it| self.is_scenery(it, scenery));
                parents.extend(parent.and_then(|it| Some((it, self.world_transform(it)?))));
            }
        }
        mentioned.retain(|id| saved_before.contains_key(id));
        let is_mentioned = |id: ActorId| mentioned.binary_search(&id).is_ok();

        let declared = self.levels.declared().lists();
        let mut lists =
            Vec::from_iter(declared.map(|(id, name, actors)| (id.as_sublevel(), name, actors)));
        if lists.iter().all(|list| list.0.is_some()) {
            lists.push((None, self.level_name(), &[]));
        }
        let (mut levels, mut unlisted) =
            (Vec::new(), BTreeSet::from_iter(mentioned.iter().copied()));
        for (sublevel, name, actors) in lists {
            let first = actors.iter().find_map(|(id, _)| saved_before.get(id).copied());
            let level = scenery.make_level(name);
            // All of a level's scenery may have been destroyed. Or it may never have had any, and be unknown to the function.
            let had_any = |level: &Level| {
                level.name == name && level.actors.iter().any(|it| scenery.includes(it))
            };
            if first.is_some() || level.as_ref().is_ok_and(had_any) {
                let after = first.unwrap_or(if sublevel.is_some() { saved } else { 0 });
                levels.push((sublevel, name, actors, after, positions_by_type(&level?)));
                actors.iter().for_each(|(id, _)| _ = unlisted.remove(id));
            }
        }
        if saved_before.is_empty() && levels.is_empty() {
            return Ok(());
        }
        out.key("scenery").record("", |out| {
            out.field("slots", &saved_before.len())?;
            out.field("generation", &generation)?;
            self.write_layouts(
                &|id| is_mentioned(id) && !unlisted.contains(&id),
                out.key("layouts"),
            )?;
            out.field_unless_default("unlisted", &unlisted)?;
            out.field_unless_default("parents", &Vec::from_iter(parents))?;
            out.records("levels", levels, |out, (sublevel, name, actors, after, positions)| {
                out.field_unless_default("sublevel", &sublevel)?;
                out.field("name", name)?;
                out.field("after", &after)?;
                let is_saved = |id| store.row(id).is_some() && !saved_before.contains_key(&id);
                let actors = actors.iter().filter(|&&(id, _)| is_saved(id) || is_mentioned(id));
                out.records("references", actors, |out, &(id, index)| {
                    self.write_reference(id, index as usize, &positions, out)?;
                    if is_saved(id) { Ok(()) } else { self.watchers.save_actor(id, store, out) }
                })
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
        let row = self.store.row(id).expect("the actor is in the store");
        let object = self.store.layout(row).info.object;
        let type_id = object.type_id;
        let of_type = positions.get(&type_id).map_or(&[][..], Vec::as_slice);
        out.field("id", &id)?;
        out.field("type", &RegisteredType::of(Kind::Actor, type_id, object.name)?.name)?;
        out.field("index", &index)?;
        out.field("of", &of_type.len())?;
        out.field_unless_default("at", &of_type.get(index).copied())
    }
}
