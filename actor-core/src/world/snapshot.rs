//! Copying one world over another, for snapshots and restores.

use crate::error::Error;
use crate::world::World;

impl World {
    /// Makes `self` go on exactly as `source` would, reusing its memory. No hook runs.
    ///
    /// It fails if a user's type is not `Clone`, and `self` is then a mix of the two worlds. Copying a world that is
    /// itself a copy cannot fail.
    pub(crate) fn copy_from(&mut self, source: &Self) -> Result<(), Error> {
        // There is no `..`, so a new field does not compile until it is handled here. Each subject either derives
        // `Clone` or destructures itself in the same way.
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
            rng,
            camera,
            discontinuities,
            progress,
            call_stack,
            #[cfg(feature = "serde")]
            pending_load,
            spatial: _,
            refresher: _,
            attachment_rules: _,
            outboxes: _,
            receiver_lists: _,
            events: _,
            errors: _,
        } = source;

        self.schedule.clone_from(schedule);
        self.store.copy_from(store, |pool, tick_lists, kept_before| {
            self.schedule.renumber(pool, tick_lists, kept_before)
        })?;
        self.levels = levels.try_clone()?;
        self.resources.copy_from(resources)?;
        #[cfg(feature = "serde")]
        self.archetypes.clone_from(archetypes);
        self.hierarchy.clone_from(hierarchy);
        self.transform_observers.clone_from(transform_observers);
        self.tags.clone_from(tags);
        self.possession.clone_from(possession);
        self.watchers.clone_from(watchers);
        self.instigators.clone_from(instigators);
        self.subscriptions.clone_from(subscriptions);
        self.ending_later.clone_from(ending_later);
        self.flush_queue.clone_from(flush_queue);
        self.timers.copy_from(timers);
        self.sequences.clone_from(sequences);
        self.collision.clone_from(collision);
        self.clock.clone_from(clock);
        self.input.clone_from(input);
        self.rng.clone_from(rng);
        self.discontinuities.clone_from(discontinuities);
        self.call_stack.clone_from(call_stack);
        #[cfg(feature = "serde")]
        self.pending_load.clone_from(pending_load);
        self.pause = *pause;
        self.camera = *camera;
        self.progress = *progress;

        // These describe the world that has just been replaced.
        self.spatial.reset();
        self.refresher.reset();
        self.outboxes.discard();
        self.events.discard();
        self.errors.clear();
        Ok(())
    }

    /// Exchanges this world with `other`, except for what outlasts a restore: see `Spatial::swap_lasting`.
    pub(crate) fn swap_state(&mut self, other: &mut Self) {
        std::mem::swap(self, other);
        self.spatial.swap_lasting(&mut other.spatial);
    }

    /// Drops every value of the game's own types, and keeps the pools' memory. The world is then good only as the
    /// destination of `copy_from`.
    pub(crate) fn drop_user_values(&mut self) {
        self.store.drop_values();
        self.levels = Default::default();
        self.resources = Default::default();
        #[cfg(feature = "serde")]
        drop(std::mem::take(&mut self.archetypes));
        self.timers = Default::default();
        self.sequences = Default::default();
        self.events.discard();
        self.errors.clear();
    }
}
