//! Copying one world over another, for snapshots and restores. The tables that grow with the number of actors have change
//! stamps, and a copy skips the rows that the two worlds share.

use std::mem::swap;

#[cfg(feature = "serde")]
use super::archetypes::Archetypes;
use super::events::Events;
use super::levels::state::Levels;
use super::outbox::Outboxes;
use super::resources::Resources;
use super::sequences::table::Sequences;
use super::storage::values::StagedValues;
use super::timers::table::Timers;
use crate::error::Error;
use crate::world::World;

/// All that a restore replaces and that may hold values of the game's own types, whose `Clone` or `Drop` may panic. It holds
/// the new values before they are swapped into the world, and the old ones afterwards.
#[derive(Default)]
pub(crate) struct Staging {
    values: StagedValues,
    levels: Levels,
    resources: Resources,
    #[cfg(feature = "serde")]
    archetypes: Archetypes,
    timers: Timers,
    sequences: Sequences,
    outboxes: Outboxes,
    events: Events,
    errors: Vec<Error>,
    /// Scratch space for the slots of the actors that the caches must read again.
    stale: Vec<u32>,
}

impl Staging {
    /// Drops every value of the game's own types.
    pub fn clear(&mut self) {
        self.values.clear();
        self.levels = Default::default();
        self.resources = Default::default();
        #[cfg(feature = "serde")]
        drop(std::mem::take(&mut self.archetypes));
        self.timers = Default::default();
        self.sequences = Default::default();
        self.outboxes.discard();
        self.events.discard();
        self.errors.clear();
    }
}

impl World {
    /// Makes `self` go on exactly as `source` would, reusing its memory. No hook runs.
    ///
    /// It fails if a user's type is not `Clone`, and `self` must then be discarded. Copying a world that is itself a copy
    /// cannot fail.
    pub(crate) fn copy_from(&mut self, source: &Self) -> Result<(), Error> {
        self.copy_state(source, None)?;
        self.spatial.reset();
        Ok(())
    }

    /// As `copy_from`, but it keeps the caches, and `source` must be a copy. If a user's `Clone` panics, nothing has changed.
    /// No user's value is dropped: those that are replaced are left in `staging`, which must be clear at the start.
    pub(crate) fn restore_from(
        &mut self,
        source: &Self,
        staging: &mut Staging,
    ) -> Result<(), Error> {
        source.spatial.forget_last_mark();
        self.spatial.forget_last_mark();
        self.store.stage(&source.store, &mut staging.values)?;
        staging.levels = source.levels.try_clone()?;
        staging.resources.copy_from(&source.resources)?;
        #[cfg(feature = "serde")]
        staging.archetypes.clone_from(&source.archetypes);
        staging.timers.copy_from(&source.timers);
        staging.sequences.clone_from(&source.sequences);

        self.prepare_caches_for(source, &mut staging.stale);
        self.copy_state(source, Some(staging))?;
        self.mark_restored(&staging.stale);
        Ok(())
    }

    /// Copies all but the caches in `spatial`. The user's values come from `staging`, if there is one.
    fn copy_state(
        &mut self,
        source: &Self,
        mut staging: Option<&mut Staging>,
    ) -> Result<(), Error> {
        // There is no `..`, so a new field does not compile until it is handled here. Each subject's own `Clone` or
        // `copy_from` lists its fields in the same way.
        let Self {
            store,
            hierarchy,
            transform_observers,
            tags,
            possession,
            watchers,
            instigators,
            subscriptions,
            ending_later,
            flush_queue,
            timers,
            sequences,
            schedule,
            pause,
            collision,
            levels,
            #[cfg(feature = "serde")]
            archetypes,
            resources,
            clock,
            input,
            capture,
            rng,
            camera,
            discontinuities,
            progress,
            call_stack,
            #[cfg(feature = "serde")]
            pending_load,
            spatial,
            refresher: _,
            attachment_rules: _,
            outboxes: _,
            receiver_lists: _,
            events: _,
            errors: _,
        } = source;

        spatial.forget_last_mark();
        self.spatial.forget_last_mark();
        self.schedule.clone_from(schedule);
        let staged = staging.as_mut().map(|staging| &mut staging.values);
        self.store.copy_from(store, staged, |pool, tick_lists, kept_before| {
            self.schedule.renumber(pool, tick_lists, kept_before)
        })?;
        if let Some(staging) = staging {
            swap(&mut self.levels, &mut staging.levels);
            swap(&mut self.resources, &mut staging.resources);
            #[cfg(feature = "serde")]
            self.resources.swap_unsaved(&mut staging.resources);
            #[cfg(feature = "serde")]
            swap(&mut self.archetypes, &mut staging.archetypes);
            swap(&mut self.timers, &mut staging.timers);
            swap(&mut self.sequences, &mut staging.sequences);
            swap(&mut self.outboxes, &mut staging.outboxes);
            swap(&mut self.events, &mut staging.events);
            swap(&mut self.errors, &mut staging.errors);
        } else {
            self.levels = levels.try_clone()?;
            self.resources.copy_from(resources)?;
            #[cfg(feature = "serde")]
            self.archetypes.clone_from(archetypes);
            self.timers.copy_from(timers);
            self.sequences.clone_from(sequences);
            self.outboxes.discard();
            self.events.discard();
            self.errors.clear();
        }
        self.hierarchy.clone_from(hierarchy);
        self.transform_observers.clone_from(transform_observers);
        self.tags.clone_from(tags);
        self.possession.clone_from(possession);
        self.watchers.clone_from(watchers);
        self.instigators.clone_from(instigators);
        self.subscriptions.clone_from(subscriptions);
        self.ending_later.clone_from(ending_later);
        self.flush_queue.clone_from(flush_queue);
        self.collision.copy_from(collision);
        self.clock.clone_from(clock);
        self.input.clone_from(input);
        self.capture.clone_from(capture);
        self.rng.clone_from(rng);
        self.discontinuities.clone_from(discontinuities);
        self.call_stack.clone_from(call_stack);
        #[cfg(feature = "serde")]
        self.pending_load.clone_from(pending_load);
        self.pause = *pause;
        self.camera = *camera;
        self.progress = *progress;
        self.refresher.reset();
        Ok(())
    }
}
