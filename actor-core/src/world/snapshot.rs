use crate::error::Error;
use crate::world::World;
use crate::world::spatial::SpatialCache;

impl World {
    /// Makes `self` go on exactly as `source` would, reusing its memory. No hook runs.
    ///
    /// After an error `self` is a mix of the two. A world that is itself a copy gives none.
    pub(crate) fn copy_from(&mut self, source: &Self) -> Result<(), Error> {
        // Every field is named, so that a new one cannot be forgotten.
        let Self {
            store,
            hierarchy,
            tags,
            timers,
            schedule,
            possession,
            destroy_queue,
            levels,
            pass,
            transform_observers,
            spatial: _,
            clock,
            input,
            rng,
            camera,
            resources,
            events: _,
            #[cfg(feature = "serde")]
            archetypes,
            active_state,
            requested_state,
            progress,
            call_stack,
            errors: _,
        } = source;

        self.schedule.clone_from(schedule);
        self.store.copy_from(store, |pool, tick_lists, kept| {
            self.schedule.renumber(pool, tick_lists, kept)
        })?;
        self.levels = levels.try_clone()?;
        self.resources.copy_from(resources)?;
        #[cfg(feature = "serde")]
        self.archetypes.clone_from(archetypes);
        self.hierarchy.clone_from(hierarchy);
        self.tags.clone_from(tags);
        self.timers.clone_from(timers);
        self.possession.clone_from(possession);
        self.destroy_queue.clone_from(destroy_queue);
        self.pass.clone_from(pass);
        self.transform_observers.clone_from(transform_observers);
        self.clock.clone_from(clock);
        self.input.clone_from(input);
        self.rng.clone_from(rng);
        self.call_stack.clone_from(call_stack);
        (self.camera, self.progress) = (*camera, *progress);
        (self.active_state, self.requested_state) = (*active_state, *requested_state);

        // These belong to the timeline that is being left.
        self.events.discard();
        self.errors.clear();
        let spatial = self.spatial_parts().0;
        *spatial = SpatialCache::unknown(std::mem::take(&mut spatial.index.channel_usage));
        Ok(())
    }
}
