//! From the world to its written form. A field that has its usual value is left out.

use std::collections::BTreeMap;

use crate::id::{ACTOR, ActorId, Part, Target};
use crate::input::Input;
use crate::input::saved::SavedInput;
use crate::math::transform::Transform;
use crate::object::type_info::ActorInfo;
use crate::ron::encode::{Encoder, FormatResult};
use crate::ron::error::FormatError;
use crate::world::World;
use crate::world::levels::save_level;
use crate::world::levels::transition::{MAIN, Next};
use crate::world::storage::flags::RowFlags;
use crate::world::storage::saved_flags::{SavedActorFlag, SavedObjectFlag};
use crate::world::storage::slots::Row;
use crate::world::storage::store::Place;
use crate::world::tick::schedule::TickOverrides;
use crate::world::tick::step::Progress;
use crate::world::type_registry::{Kind, RegisteredType, write_typed};

/// What sets an object apart from one that has just started.
struct ObjectOverrides {
    part: Part,
    marks: Vec<SavedObjectFlag>,
    overrides: TickOverrides,
    seen: Option<Transform>,
}

/// The name of each declared component, in order.
pub(crate) fn field_names(info: &ActorInfo) -> Vec<String> {
    let elements = |name: &str, len| (0..len).map(|index| format!("{name}[{index}]")).collect();
    let names = info.fields.iter().map(|field| {
        field.len.map_or_else(|| vec![field.name.to_owned()], |len| elements(field.name, len))
    });
    names.flatten().collect()
}

impl World {
    /// Which field each component number stands for, by actor type.
    pub(crate) fn write_layouts(&self, out: &mut Encoder<'_>) -> FormatResult {
        let mut layouts = BTreeMap::new();
        for pool in self.store.pools.iter().filter(|pool| pool.gone < pool.ids.len()) {
            let info = pool.layout.info;
            let registered =
                RegisteredType::of(Kind::Actor, info.object.type_id, info.object.name)?;
            layouts.insert(&registered.name, field_names(info));
        }
        out.value(&layouts)
    }

    pub(crate) fn write_state(&self, out: &mut Encoder<'_>) -> FormatResult {
        self.write_state_with(&self.input, out)
    }

    pub(crate) fn write_state_with(&self, input: &Input, out: &mut Encoder<'_>) -> FormatResult {
        // Every field is named, so that a new one cannot be forgotten.
        let Self {
            store,
            hierarchy: _,
            tags: _,
            possession: _,
            destroy_queue: _,
            transform_observers: _,
            timers,
            schedule,
            levels: _,
            pass,
            spatial: _,
            clock,
            input: _,
            rng,
            camera,
            resources: _,
            events: _,
            archetypes,
            active_state,
            requested_state,
            progress,
            call_stack,
            errors: _,
        } = self;
        if *progress != Progress::BetweenFrames || !call_stack.is_idle() {
            return Err(FormatError::new(
                "the world is in the middle of a hook, or one has panicked since the last step",
            ));
        }
        out.record("", |out| {
            let rows = store.in_spawn_order(store.rows(RowFlags::GONE, |_| true));
            out.records("actors", rows, |out, row| self.write_actor(row, out))?;
            self.write_resources(out)?;
            let pending = timers.iter().filter(|(_, timer)| store.place(timer.target).is_some());
            out.records("timers", pending, |out, (id, timer)| {
                out.field("id", &id)?;
                out.field("target", &timer.target)?;
                out.field("due", &timer.due)?;
                out.field_unless_default("period", &timer.period)?;
                write_typed(Kind::Message, &*timer.message.value, timer.message.name, out)
            })?;
            out.field("timers_made", &timers.made())?;
            out.records("overlaps", pass.overlaps.halves(), |out, ([own, other], told)| {
                out.field("own", &Target::from(own.id))?;
                out.field("other", &Target::from(other.id))?;
                out.field("told", &told)
            })?;
            out.field_unless_default("tick_after", &Vec::from_iter(schedule.links.links()))?;
            out.field_unless_default("vacant", &Vec::from_iter(store.slots.vacancies()))?;
            out.key("level").record("", |out| self.write_levels(out))?;
            save_level::write_archetypes(archetypes, out)?;
            out.field("clock", clock)?;
            out.field("rng", rng)?;
            out.field_unless_default("input", &SavedInput::from(input))?;
            out.field("camera", camera)?;
            out.field_unless_default("state", active_state)?;
            out.field_unless_default("asked_state", requested_state)
        })
    }

    fn write_actor(&self, row: Row, out: &mut Encoder<'_>) -> FormatResult {
        let store = &self.store;
        let (id, layout) = (store.id(row), store.layout(row));
        out.field("id", &id)?;
        let actor = store.any_object(row.part(ACTOR)).expect("its row is not empty");
        write_typed(Kind::Actor, actor, layout.name(), out)?;
        out.field_unless_default("marks", &SavedActorFlag::of(store.flags(row)))?;
        out.field_unless_default("parent", &self.parent(id))?;
        out.field_unless_default("pawn", &self.pawn_of(id))?;
        out.field_unless_default("tags", &self.tags.holds(id, layout.info.tags))?;
        let watchers = self.destroy_queue.watchers.get(id).into_iter().flatten();
        out.field_unless_default(
            "watchers",
            &Vec::from_iter(watchers.filter(|&&it| store.place(it).is_some())),
        )?;

        let present = store.attached_to(row).iter().filter(|attached| !attached.is_detached());
        out.records("attached", present, |out, attached| {
            out.field("part", &attached.part)?;
            write_typed(Kind::Component, &*attached.value, attached.info.object.name, out)?;
            out.field_unless_default(
                "wires",
                &Vec::from_iter(attached.wires.iter().map(|wire| wire.part)),
            )
        })?;
        out.field_unless_default(
            "attached_ever",
            &store.attachments.get(id).map_or(0, |all| all.made),
        )?;

        let peculiar = store.objects(row).filter_map(|place| self.object_overrides(place));
        out.records("objects", peculiar, |out, ObjectOverrides { part, marks, overrides, seen }| {
            out.field("part", &part)?;
            out.field_unless_default("marks", &marks)?;
            out.field_unless_default("group", &overrides.group)?;
            out.field_unless_default("interval", &overrides.interval)?;
            out.field_unless_default("waited", &overrides.waited)?;
            out.field_unless_default("seen", &seen)
        })
    }

    fn object_overrides(&self, place: Place) -> Option<ObjectOverrides> {
        let marks = SavedObjectFlag::of(self.store.state(place));
        let overrides =
            self.schedule.overrides(self.store.target(place)).copied().unwrap_or_default();
        let seen =
            self.transform_observers.followers.get(&(self.store.order(place.row), place.part));
        let is_tuned =
            (overrides.group, overrides.interval, overrides.waited) != Default::default();
        (!marks.is_empty() || is_tuned || seen.is_some()).then(|| ObjectOverrides {
            part: place.part,
            marks,
            overrides,
            seen: seen.map(|seen| seen.1),
        })
    }

    fn write_resources(&self, out: &mut Encoder<'_>) -> FormatResult {
        let mut resources = Vec::new();
        for entry in &self.resources.0 {
            resources.push((
                &RegisteredType::of(Kind::Resource, entry.type_id, entry.type_name)?.name,
                entry,
            ));
        }
        resources.sort_by_key(|&(name, _)| name);
        out.records("resources", resources, |out, (_, entry)| {
            write_typed(Kind::Resource, &*entry.value, entry.type_name, out)
        })
    }

    fn write_levels(&self, out: &mut Encoder<'_>) -> FormatResult {
        let levels = &self.levels;
        out.field("name", &levels.name)?;
        out.field("mode", &levels.mode)?;
        let is_there = |&&(id, _): &&(ActorId, u32)| self.store.row(id).is_some();
        let rosters = levels
            .declared
            .iter()
            .filter(|(_, roster)| roster.actors.iter().any(|it| is_there(&it)));
        out.records("declared", rosters, |out, (&sublevel, roster)| {
            out.field_unless_default("sublevel", &(sublevel != MAIN).then_some(sublevel))?;
            out.field("name", &roster.level)?;
            out.field("actors", &Vec::from_iter(roster.actors.iter().filter(is_there)))
        })?;
        out.field_unless_default("sublevels_made", &levels.sublevels_made)?;
        let mut origins = Vec::from_iter(
            levels.origins.iter().map(|(id, origin)| (id, &origin.level, origin.nth)),
        );
        origins.sort_unstable();
        out.field_unless_default("origins", &origins)?;
        out.field_unless_default("quits", &matches!(levels.next, Some(Next::Quit)))?;
        out.field_unless_default("has_quit", &levels.has_quit)?;
        match &levels.next {
            Some(Next::Open(level)) => {
                out.key("next").record("", |out| save_level::write_level(level, out))
            }
            _ => Ok(()),
        }
    }
}
