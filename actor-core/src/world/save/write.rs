//! Writing the world, as text for a save or as bytes for a checksum.
//!
//! The order of the fields is part of every released checksum. A field that has its default value is left out, which is
//! how new state can be added without changing the checksums of games that do not use it.

use crate::id::IsKept;
use crate::input::Input;
use crate::input::saved::SavedInput;
use crate::ron::encode::{Encoder, FormatResult};
use crate::ron::error::FormatError;
use crate::world::World;
use crate::world::storage::flags::RowFlags;
use crate::world::storage::place::Row;
use crate::world::storage::saved_flags::SavedObjectFlag;
use crate::world::storage::store::Store;
use crate::world::tick::step::Progress;

/// The parts of the state that grow with the number of actors, in the order in which they are written.
#[derive(Clone, Copy)]
pub(super) enum Section {
    Actors,
    Vacancies,
    /// The actors that were spawned from each level.
    Declared,
}

impl World {
    pub(crate) fn write_state(&self, out: &mut Encoder<'_>) -> FormatResult {
        self.write_state_with(&self.input, out)
    }

    /// As `write_state`, with `input` in place of the world's own.
    pub(crate) fn write_state_with(&self, input: &Input, out: &mut Encoder<'_>) -> FormatResult {
        self.write_kept(input, &|_| true, out)
    }

    /// Writes the state of the actors that `is_kept` accepts.
    pub(super) fn write_kept(
        &self,
        input: &Input,
        is_kept: IsKept<'_>,
        out: &mut Encoder<'_>,
    ) -> FormatResult {
        let section = |section, out: &mut Encoder<'_>| self.write_section(section, is_kept, out);
        self.write_outline(input, is_kept, &section, out)
    }

    fn write_section(
        &self,
        section: Section,
        is_kept: IsKept<'_>,
        out: &mut Encoder<'_>,
    ) -> FormatResult {
        let store = &self.store;
        match section {
            Section::Actors => {
                let rows = store.rows_unless(RowFlags::VACANT, |_| true);
                let rows = store.in_spawn_order(rows.filter(|&row| is_kept(store.id(row))));
                out.records("actors", rows, |out, row| self.write_actor(row, out))
            }
            Section::Vacancies => Store::save_vacancies(&store.vacancies(0).collect(), out),
            Section::Declared => {
                self.levels.declared().save(&|id| store.row(id).is_some() && is_kept(id), out)
            }
        }
    }

    /// Writes the state, and leaves each [`Section`] to `section`.
    pub(super) fn write_outline(
        &self,
        input: &Input,
        is_kept: IsKept<'_>,
        section: &dyn Fn(Section, &mut Encoder<'_>) -> FormatResult,
        out: &mut Encoder<'_>,
    ) -> FormatResult {
        let Self {
            store,
            subscriptions,
            ending_later,
            timers,
            sequences,
            schedule,
            pause,
            collision,
            levels,
            archetypes,
            resources,
            clock,
            rng,
            camera,
            progress,
            call_stack,
            capture,
            input: _,
            // It is empty between frames, unless a hook has panicked.
            pending_load: _,
            // Written by `write_actor`.
            hierarchy: _,
            tags: _,
            possession: _,
            watchers: _,
            instigators: _,
            transform_observers: _,
            // Loading rebuilds these from the actors.
            flush_queue: _,
            spatial: _,
            refresher: _,
            // These hold nothing between frames that could change a result.
            attachment_rules: _,
            outboxes: _,
            receiver_lists: _,
            // These report what has already happened, and have no effect on the future.
            discontinuities: _,
            events: _,
            errors: _,
        } = self;
        if *progress != Progress::BetweenFrames || !call_stack.is_idle() {
            return Err(FormatError::new(
                "the world is in the middle of a hook, or one has panicked since the last step",
            ));
        }
        out.record("", |out| {
            section(Section::Actors, out)?;
            resources.save(out)?;
            timers.save(store, is_kept, out)?;
            sequences.save(store, clock.now(), is_kept, out)?;
            subscriptions.save(store, is_kept, out)?;
            ending_later.save(store, out)?;
            collision.save(is_kept, out)?;
            schedule.save(is_kept, out)?;
            section(Section::Vacancies, out)?;
            out.key("level")
                .record("", |out| levels.save(&|out| section(Section::Declared, out), out))?;
            archetypes.save(out)?;
            out.field("clock", clock)?;
            out.field("rng", rng)?;
            out.field_unless_default("input", &SavedInput::without_devices(input))?;
            out.field_unless_default("captures", &capture.claims)?;
            out.field("camera", camera)?;
            pause.save(out)
        })
    }

    /// Writes the fields of an actor's record. `find_changed_records` must notice a change to anything that this reads.
    pub(super) fn write_actor(&self, row: Row, out: &mut Encoder<'_>) -> FormatResult {
        let store = &self.store;
        let id = store.id(row);
        store.save_actor(row, out)?;
        self.hierarchy.save_actor(id, out)?;
        self.possession.save_actor(id, out)?;
        self.tags.save_actor(id, store.layout(row).info.tags, out)?;
        self.watchers.save_actor(id, store, out)?;
        self.instigators.save_actor(id, out)?;
        store.save_attached(id, out)?;
        self.write_objects(row, out)
    }

    /// Writes a record for each of an actor's objects that differs from one that has just started.
    fn write_objects(&self, row: Row, out: &mut Encoder<'_>) -> FormatResult {
        let store = &self.store;
        let objects = store.objects(row).filter_map(|place| {
            let flags = SavedObjectFlag::list(store.state(place));
            let overrides = self.tick_settings_to_save(place);
            let seen = self.transform_observers.transform_to_save(place, store);
            let differs = !flags.is_empty() || overrides.is_some() || seen.is_some();
            differs.then_some((place.part, flags, overrides, seen))
        });
        out.records("objects", objects, |out, (part, flags, overrides, seen)| {
            out.field("part", &part)?;
            out.field_unless_default("marks", &flags)?;
            if let Some(overrides) = overrides {
                overrides.save(out)?;
            }
            out.field_unless_default("seen", &seen)
        })
    }
}
