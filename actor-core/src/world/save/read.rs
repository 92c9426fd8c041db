//! Reading a save into a new world, and then putting that in the place of the old one.
//!
//! A file can say anything, so every invariant that the runtime relies on is checked as it is read. The old world is
//! not touched until all of that has passed.

use std::any::TypeId;
use std::collections::VecDeque;

use super::migration::SavedLayouts;
use super::scenery::Scenery;
use super::scenery_loader::SceneryLoader;
use super::types::SavedTypes;
use crate::draw::camera::Camera;
use crate::id::remap::{REMOVED, remap_part};
use crate::id::{ActorId, Target};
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
use crate::world::lifecycle::end_later::EndingLater;
use crate::world::lifecycle::messages::Loaded;
use crate::world::sequences::SequenceLost;
use crate::world::storage::flags::RowFlags;
use crate::world::storage::place::Row;
use crate::world::tick::clock::Clock;
use crate::world::tick::pause::Pause;
use crate::world::tick::step::Progress;
use crate::world::timers::table::Timers;

const WORLD_FIELDS: &[&str] = &[
    "actors",
    "resources",
    "timers",
    "timers_made",
    "sequences",
    "sequences_started",
    "subscriptions",
    "ending",
    "overlaps",
    "tick_after",
    "vacant",
    "level",
    "archetypes",
    "clock",
    "rng",
    "input",
    "captures",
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
    "instigator",
    "attached",
    "attached_ever",
    "objects",
];
const OBJECT_FIELDS: &[&str] = &["part", "marks", "group", "interval", "waited", "seen"];

/// A world that has been read from a save, and in which no hook has run.
pub(crate) struct LoadedWorld(World);

/// The hooks that a load has still to run. They are queued in the world so that they still run after a panic.
#[derive(Clone, Default)]
pub(crate) struct PendingLoad {
    /// The actors that have come from today's level.
    scenery: Vec<ActorId>,
    /// The objects that a change to the game's types may have left unstarted, such as new component fields.
    to_start: VecDeque<Target>,
    /// The objects that are to get `Loaded`. What the hooks spawn or attach is not among them.
    to_notify: VecDeque<Target>,
    lost: VecDeque<(Target, SequenceLost)>,
}

impl LoadedWorld {
    pub fn read(
        layouts: Node<'_>,
        types: Option<Node<'_>>,
        state: Node<'_>,
        left_out: Option<Node<'_>>,
        scenery: Option<&Scenery>,
    ) -> Result<Self, FormatError> {
        let state = state.fields(WORLD_FIELDS)?;
        let types: Option<SavedTypes> = types.map(Node::read).transpose()?;
        let layouts = SavedLayouts::load(
            layouts,
            left_out.and_then(|it| it.field("layouts")),
            types.as_ref(),
        )?;
        let actors = state.list("actors")?.map(|node| node.fields(ACTOR_FIELDS));
        let actors = actors.collect::<Result<Vec<_>, _>>()?;
        let mut scenery = SceneryLoader::new(left_out, scenery, &actors)?;
        let referred_to = scenery.references().filter(|&it| layouts.of(it).is_ok());
        let _renumbering =
            layouts.renumber_ids(&Vec::from_iter(referred_to.chain(actors.iter().copied())))?;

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
        world.capture.claims = state.read_or_default("captures")?;

        world.store = scenery.load_store(state, &actors)?;
        let actors = world.load_actors(&actors, &layouts, &mut scenery)?;
        world.load_resources(state)?;
        world.timers = Timers::load(state)?;
        world.load_subscriptions(state, &scenery.gone)?;
        world.ending_later = EndingLater::load(state)?;
        world.collision = CollisionPass::load(state, &world.store, &scenery.gone)?;
        world.schedule.load(state, &world.store)?;
        world.levels = Levels::load(state.require("level")?, &world.store)?;
        world.pending_load.scenery = scenery.finish(&mut world)?;
        let mut to_start = std::mem::take(&mut world.pending_load.to_start);
        for (row, record) in actors {
            if let Some(types) = &types {
                world.apply_new_options(row, types, &mut to_start);
            }
            if !world.store.flags(row).intersects(RowFlags::ABSENT) {
                world.fill_unsaved_finds(row, record);
                world.apply_new_listens(row, types.as_ref());
                let objects = world.store.objects(row).map(|place| world.store.target(place));
                world.pending_load.to_notify.extend(objects);
            }
        }
        world.pending_load.to_start = to_start;
        world.pending_load.lost = world.load_sequences(state)?;
        Ok(Self(world))
    }

    pub fn world(&self) -> &World {
        &self.0
    }

    /// Replaces `old`, starts the added components, and sends `Loaded`.
    ///
    /// Resources of `initial_resources` that the save lacks are taken over from `old`. `prepare` runs before any hook.
    /// With `keeps_events`, so are the events of the last step.
    pub fn replace(
        self,
        old: &mut World,
        initial_resources: &[TypeId],
        keeps_events: bool,
        prepare: impl FnOnce(&mut World),
    ) {
        let Self(mut world) = self;
        world.resources.take_missing(&mut old.resources, initial_resources);
        world.input.keep_devices(&old.input);
        if keeps_events {
            world.events = std::mem::take(&mut old.events);
        }
        world.levels.keep_reload_info(&mut old.levels);
        world.spatial = std::mem::take(&mut old.spatial);
        world.spatial.reset();
        world.discontinuities = old.discontinuities.next_scene();
        prepare(&mut world);
        world.emit(Loaded {});
        // If one of the old world's values panics as it is dropped, the next step finishes the load.
        world.progress = Progress::Interrupted;
        drop(std::mem::replace(old, world));
        old.progress = Progress::BetweenFrames;
        old.finish_loading();
    }
}

impl World {
    /// Runs the hooks in `pending_load`.
    pub(in crate::world) fn finish_loading(&mut self) {
        self.nested(Call::new("load", "World"), |world| {
            // After a panic, `resume_starting` finishes these.
            let scenery = std::mem::take(&mut world.pending_load.scenery);
            let rows = Vec::from_iter(scenery.into_iter().filter_map(|id| world.store.row(id)));
            world.start_together(&rows);
            // Starting an object again does only what remains, so each is dequeued after its hooks.
            while let Some(&object) = world.pending_load.to_start.front() {
                if let Some(place) = world.store.place(object) {
                    world.start_new_component(place);
                    world.update_tick_checks(place.row);
                }
                world.pending_load.to_start.pop_front();
            }
            while let Some(object) = world.pending_load.to_notify.pop_front() {
                if let Some(place) = world.store.place(object)
                    && world.is_alive(object.actor)
                {
                    world.notify(place, Loaded {});
                }
            }
            while let Some((object, lost)) = world.pending_load.lost.pop_front() {
                if let Some(place) = world.store.place(object)
                    && world.is_alive(object.actor)
                {
                    world.notify(place, lost);
                }
            }
        });
    }

    /// Loads the actors in passes, since their links can point at later ones. Returns each record with its row.
    fn load_actors<'d>(
        &mut self,
        records: &[Fields<'d>],
        layouts: &SavedLayouts,
        scenery: &mut SceneryLoader<'_>,
    ) -> Result<Vec<(Row, Fields<'d>)>, FormatError> {
        let mut actors = Vec::new();
        for &record in records {
            scenery.insert_before(actors.len(), self)?;
            let layout = layouts.of(record)?;
            let changes = layout.changes_for(record)?;
            let row = self.store.load_actor(record, layout.registered, &changes)?;
            let (id, flags) = (self.store.id(row), self.store.flags(row));
            self.flush_queue.load_actor(id, flags);
            self.tags.load_actor(row, &self.store, record)?;
            if !flags.contains(RowFlags::DEFERRED) && !self.store.layout(row).tick_lists.is_empty()
            {
                self.schedule.add(row);
            }
            for index in 0..self.store.attached_to(row).len() {
                self.schedule_attached(row.part(self.store.attached_to(row)[index].part));
            }
            self.pending_load
                .to_start
                .extend(changes.added.iter().map(|&part| Target { actor: id, part }));
            actors.push((row, record));
        }
        scenery.insert_before(actors.len(), self)?;
        self.load_hierarchy(&actors, &scenery.rows, &scenery.gone)?;
        scenery.keep_orphans_in_place(&actors, self)?;
        for &(row, record) in &actors {
            let pawn: Option<ActorId> = record.read_or_default("pawn")?;
            if pawn.is_none_or(|pawn| scenery.gone.binary_search(&pawn).is_err()) {
                self.possession.load_actor(row, record, &self.store)?;
            }
            self.load_watchers(self.store.id(row), record)?;
            self.instigators.load_actor(self.store.id(row), record)?;
            self.load_objects(row, record)?;
        }
        Ok(actors)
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
            self.load_tick_settings(place, record)?;
            self.transform_observers.load_object(place, record, &self.store)?;
        }
        self.update_tick_checks(row);
        Ok(())
    }
}
