//! Reading a save into a new world, and then putting that in the place of the old one.
//!
//! A file can say anything, so every invariant that the runtime relies on is checked as it is read. The old world is
//! not touched until all of that has passed.

use std::any::TypeId;

use super::migration::SavedLayouts;
use crate::draw::camera::Camera;
use crate::id::Target;
use crate::id::remap::{REMOVED, remap_part};
use crate::input::saved::SavedInput;
use crate::ron::document::Node;
use crate::ron::encode::FormatResult;
use crate::ron::error::FormatError;
use crate::ron::fields::Fields;
use crate::world::World;
use crate::world::archetypes::Archetypes;
use crate::world::call_stack::Call;
use crate::world::collision::pass::CollisionPass;
use crate::world::levels::state::Levels;
use crate::world::lifecycle::messages::Loaded;
use crate::world::storage::flags::RowFlags;
use crate::world::storage::place::{Place, Row};
use crate::world::storage::store::Store;
use crate::world::tick::clock::Clock;
use crate::world::tick::pause::Pause;
use crate::world::timers::queue::Timers;

const WORLD_FIELDS: &[&str] = &[
    "actors",
    "resources",
    "timers",
    "timers_made",
    "overlaps",
    "tick_after",
    "vacant",
    "level",
    "archetypes",
    "clock",
    "rng",
    "input",
    "camera",
    "state",
    "asked_state",
];
const ACTOR_FIELDS: &[&str] = &[
    "id",
    "type",
    "value",
    "marks",
    "parent",
    "pawn",
    "tags",
    "watchers",
    "attached",
    "attached_ever",
    "objects",
];
const OBJECT_FIELDS: &[&str] = &["part", "marks", "group", "interval", "waited", "seen"];

/// A world that has been read from a save, and in which no hook has run.
pub(crate) struct LoadedWorld {
    world: World,
    /// The component fields that their actors' types have gained since the save. They have yet to start.
    added_components: Vec<Place>,
}

impl LoadedWorld {
    pub fn read(layouts: Node<'_>, state: Node<'_>) -> Result<Self, FormatError> {
        let state = state.fields(WORLD_FIELDS)?;
        let layouts = SavedLayouts::load(layouts)?;
        let actors = state.list("actors")?.map(|node| node.fields(ACTOR_FIELDS));
        let actors = actors.collect::<Result<Vec<_>, _>>()?;
        let _renumbering = layouts.renumber_ids(&actors)?;

        let clock: Clock = state.read("clock")?;
        let camera: Camera = state.read("camera")?;
        state.require("clock")?.ensure(clock.is_valid(), "no game's clock can read this")?;
        let size = camera.design_size();
        let has_area = size.is_finite() && size.min_element() > 0.0;
        state.require("camera")?.ensure(has_area, "the design size must be above zero")?;

        let mut world = World::new(0, clock, size);
        world.camera = camera;
        world.rng = state.read("rng")?;
        world.input = (&state.read_or_default::<SavedInput>("input")?).into();
        world.pause = Pause::load(state)?;
        world.archetypes = Archetypes::load_saved(state)?;
        world.store = Store::load(state)?;
        let added_components = world.load_actors(&actors, &layouts)?;
        world.load_resources(state)?;
        world.timers = Timers::load(state)?;
        world.collision = CollisionPass::load(state, &world.store)?;
        world.schedule.load(state, &world.store)?;
        world.levels = Levels::load(state.require("level")?, &world.store)?;
        Ok(Self { world, added_components })
    }

    /// Replaces `old`, starts the added components, and sends `Loaded`.
    ///
    /// Resources of `initial_resources` that the save lacks are taken over from `old`. `prepare` runs before any hook.
    pub fn replace(
        self,
        old: &mut World,
        initial_resources: &[TypeId],
        prepare: impl FnOnce(&mut World),
    ) {
        let Self { mut world, added_components } = self;
        world.resources.take_missing(&mut old.resources, initial_resources);
        world.levels.keep_reload_info(&mut old.levels);
        world.spatial = std::mem::take(&mut old.spatial);
        world.spatial.reset();
        prepare(&mut world);
        *old = world;

        old.emit(Loaded {});
        old.nested(Call::new("load", "World"), |world| {
            // Listed first, so that what the hooks below spawn or attach does not get `Loaded`.
            let store = &world.store;
            let rows = store.in_spawn_order(store.rows_unless(RowFlags::ABSENT, |_| true));
            let objects = rows.into_iter().flat_map(|row| store.objects(row));
            let objects: Vec<Target> = objects.map(|place| store.target(place)).collect();

            for place in added_components {
                world.start_new_component(place);
                world.update_tick_checks(place.row);
            }
            for object in objects {
                if let Some(place) = world.store.place(object)
                    && world.is_alive(object.actor)
                {
                    world.notify(place, Loaded {});
                }
            }
        });
    }
}

impl World {
    /// Loads the actors in passes, since their links can point at later ones. Returns the added components.
    fn load_actors(
        &mut self,
        records: &[Fields<'_>],
        layouts: &SavedLayouts,
    ) -> Result<Vec<Place>, FormatError> {
        let mut actors = Vec::new();
        let mut added_components = Vec::new();
        for &record in records {
            let layout = layouts.of(record)?;
            let row = self.store.load_actor(record, layout.registered, &layout.added_parts)?;
            let (id, flags) = (self.store.id(row), self.store.flags(row));
            self.flush_queue.load_actor(id, flags);
            self.tags.load_actor(id, record)?;
            if !flags.contains(RowFlags::DEFERRED) && !self.store.layout(row).tick_lists.is_empty()
            {
                self.schedule.add(row);
            }
            for index in 0..self.store.attached_to(row).len() {
                self.schedule_attached(row.part(self.store.attached_to(row)[index].part));
            }
            added_components.extend(layout.added_parts.iter().map(|&part| row.part(part)));
            actors.push((row, record));
        }
        self.load_hierarchy(&actors)?;
        for &(row, record) in &actors {
            self.possession.load_actor(row, record, &self.store)?;
            self.load_watchers(self.store.id(row), record)?;
            self.load_objects(row, record)?;
        }
        Ok(added_components)
    }

    fn load_objects(&mut self, row: Row, actor: Fields<'_>) -> FormatResult {
        let id = self.store.id(row);
        if !self.store.flags(row).contains(RowFlags::DEFERRED) {
            self.observe_transforms(row);
        }
        for node in actor.list("objects")? {
            let record = node.fields(OBJECT_FIELDS)?;
            let object = Target { actor: id, part: remap_part(id, record.read("part")?) };
            let Some(place) = self.store.place(object) else {
                node.ensure(object.part == REMOVED, "the actor has no component of this number")?;
                continue;
            };
            self.store.load_object(place, record)?;
            self.schedule.load_object(object, record)?;
            self.transform_observers.load_object(place, record, &self.store)?;
        }
        self.update_tick_checks(row);
        Ok(())
    }
}
