//! From the written form to a world. Whatever the runtime takes for granted is checked here.

use std::any::TypeId;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::read_actors::{Newcomers, corrections};
use crate::draw::camera::Camera;
use crate::id::{ActorId, SublevelId, Target};
use crate::input::saved::SavedInput;
use crate::ron::document::Node;
use crate::ron::encode::FormatResult;
use crate::ron::error::FormatError;
use crate::ron::fields::Fields;
use crate::world::World;
use crate::world::call_stack::Call;
use crate::world::collision::broad_phase::ColliderKey;
use crate::world::levels::save_level;
use crate::world::levels::transition::{LevelActors, MAIN, Next, Origin};
use crate::world::lifecycle::messages::Loaded;
use crate::world::spatial::SpatialCache;
use crate::world::states::EndReason;
use crate::world::storage::flags::RowFlags;
use crate::world::tick::clock::Clock;
use crate::world::tick::prerequisites::Prerequisites;
use crate::world::timers::TimerPayload;
use crate::world::type_registry::{Kind, RegisteredType};

const WORLD: &[&str] = &[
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
const LEVEL: &[&str] =
    &["name", "mode", "declared", "sublevels_made", "origins", "quits", "has_quit", "next"];

pub(crate) fn ensure(holds: bool, node: Node<'_>, otherwise: &str) -> FormatResult {
    if holds { Ok(()) } else { Err(node.error(otherwise)) }
}

/// A world that has been read, and in which no hook has run.
pub(crate) struct Reading {
    world: World,
    newcomers: Newcomers,
}

impl Reading {
    pub fn new(layouts: Node<'_>, state: Node<'_>) -> Result<Self, FormatError> {
        let state = state.fields(WORLD)?;
        let (_in_force, layouts) = corrections(layouts, state)?;

        let (clock, camera): (Clock, Camera) = (state.read("clock")?, state.read("camera")?);
        ensure(clock.is_possible(), state.require("clock")?, "no game's clock can read this")?;
        let size = camera.design_size();
        ensure(
            size.is_finite() && size.min_element() > 0.0,
            state.require("camera")?,
            "the design size must be above zero",
        )?;
        let mut world = World::new(0, clock, size);
        (world.camera, world.rng) = (camera, state.read("rng")?);
        world.input = (&state.read_or_default::<SavedInput>("input")?).into();
        world.active_state = state.read_or_default("state")?;
        world.requested_state = state.read_or_default("asked_state")?;
        world.archetypes = save_level::read_archetypes(state)?;

        let newcomers = world.read_actors(state, &layouts)?;
        for record in state.list("resources")? {
            let (registered, value) =
                RegisteredType::read(Kind::Resource, record.fields(&["type", "value"])?)?;
            registered.insert(&mut world.resources, value);
        }
        world.read_timers(state)?;
        world.read_overlaps(state)?;
        world.read_tick_order(state)?;
        world.read_levels(state.require("level")?.fields(LEVEL)?)?;
        Ok(Self { world, newcomers })
    }

    /// Takes the place of `old`, from which it keeps those of `first_resources` that it lacks.
    pub fn replace(
        self,
        old: &mut World,
        first_resources: &[TypeId],
        prepare: impl FnOnce(&mut World),
    ) {
        let Self { mut world, newcomers } = self;
        let held = world.resource_types();
        let is_kept = |type_id| first_resources.contains(&type_id) && !held.contains(&type_id);
        world.resources.0.extend(old.resources.0.extract_if(.., |entry| is_kept(entry.type_id)));
        if world.levels.name == old.levels.name {
            world.levels.reload_info = old.levels.reload_info.take();
        }
        *world.spatial_parts().0 =
            SpatialCache::unknown(std::mem::take(&mut old.spatial_parts().0.index.channel_usage));
        prepare(&mut world);
        *old = world;

        old.emit(Loaded {});
        old.nested(Call::new("load", "World"), |world| {
            let objects = world.store.in_spawn_order(world.store.rows(RowFlags::ABSENT, |_| true));
            let objects: Vec<_> =
                objects.into_iter().flat_map(|row| world.store.objects(row)).collect();
            let objects: Vec<Target> =
                objects.into_iter().map(|place| world.store.target(place)).collect();
            for &place in &newcomers {
                world.catch_up(place);
                world.update_tick_checks(place.row);
            }
            for object in objects {
                if let Some(place) =
                    world.store.place(object).filter(|_| world.is_alive(object.actor))
                {
                    world.notify(place, Loaded {});
                }
            }
        });
    }
}

impl World {
    pub(crate) fn resource_types(&self) -> Vec<TypeId> {
        self.resources.0.iter().map(|entry| entry.type_id).collect()
    }

    fn read_timers(&mut self, state: Fields<'_>) -> FormatResult {
        const DISORDER: &str =
            "timers must be numbered upward from 1, and no higher than `timers_made`";
        for node in state.list("timers")? {
            let record = node.fields(&["id", "target", "due", "period", "type", "value"])?;
            let (registered, value) = RegisteredType::read(Kind::Message, record)?;
            let before = record.read::<u64>("id")?.checked_sub(1);
            ensure(before.is_some_and(|before| self.timers.skip_to(before)), node, DISORDER)?;
            let payload = TimerPayload { value: value.into(), name: registered.type_name() };
            self.timers.add(
                record.read("target")?,
                payload,
                record.read("due")?,
                record.read_or_default("period")?,
            );
        }
        let made = state.require("timers_made")?;
        ensure(self.timers.skip_to(made.read()?), made, DISORDER)
    }

    fn read_overlaps(&mut self, state: Fields<'_>) -> FormatResult {
        for node in state.list("overlaps")? {
            let record = node.fields(&["own", "other", "told"])?;
            let key = |name| {
                let Target { actor, part } = record.read(name)?;
                let row = self.row_named(actor, node)?;
                Ok::<_, FormatError>(ColliderKey {
                    order: self.store.order(row),
                    id: self.store.component_id(row.part(part)),
                })
            };
            let half = [key("own")?, key("other")?];
            self.pass.overlaps.resume(half, record.read("told")?);
        }
        Ok(())
    }

    fn read_tick_order(&mut self, state: Fields<'_>) -> FormatResult {
        let Some(node) = state.get("tick_after") else { return Ok(()) };
        let mut links: BTreeSet<(Target, Target)> = node.read()?;
        links.retain(|&(follower, leader)| {
            [follower, leader].iter().all(|&end| self.store.place(end).is_some())
        });
        links
            .iter()
            .flat_map(|&(follower, leader)| [follower, leader])
            .for_each(|end| self.schedule.invalidate(end.actor));
        self.schedule.links = Prerequisites::from_links(links)
            .ok_or_else(|| node.error("these ticks wait in a cycle"))?;
        Ok(())
    }

    fn read_levels(&mut self, level: Fields<'_>) -> FormatResult {
        (self.levels.name, self.levels.mode) = (level.read("name")?, level.read("mode")?);
        for record in level.list("declared")? {
            let record = record.fields(&["sublevel", "name", "actors"])?;
            let sublevel =
                record.read_or_default::<Option<SublevelId>>("sublevel")?.unwrap_or(MAIN);
            self.levels.declared.insert(
                sublevel,
                LevelActors { level: record.read("name")?, actors: record.read("actors")? },
            );
        }
        self.levels.sublevels_made = level.read_or_default("sublevels_made")?;
        ensure(
            self.levels.sublevels_made < 1 << 63,
            level.0,
            "no game has streamed so many levels",
        )?;
        for node in level.list("origins")? {
            let (id, level, nth): (ActorId, Arc<str>, u32) = node.read()?;
            let type_id = self.store.layout(self.row_named(id, node)?).info.object.type_id;
            self.levels.origins.get_or_insert_with(id, || Origin { level, type_id, nth });
        }
        self.levels.has_quit = level.read_or_default("has_quit")?;
        self.levels.closing = self.levels.has_quit.then_some(EndReason::Quit);
        self.levels.next = match level.read_or_default("quits")? {
            true => Some(Next::Quit),
            false => level.get("next").map(save_level::read_level).transpose()?.map(Next::Open),
        };
        Ok(())
    }
}
