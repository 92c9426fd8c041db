use crate::error::Error;
use crate::world::World;
use crate::world::spatial::Spatial;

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
            departures,
            levels,
            pass,
            transforms_seen,
            spatial: _,
            clock,
            input,
            rng,
            camera,
            resources,
            events: _,
            #[cfg(feature = "serde")]
            archetypes,
            state_in_force,
            asked_state,
            progress,
            guard,
            faults: _,
        } = source;

        self.schedule.clone_from(schedule);
        self.store
            .copy_from(store, |pool, turns, kept| self.schedule.renumber(pool, turns, kept))?;
        self.levels = levels.try_clone()?;
        self.resources.copy_from(resources)?;
        #[cfg(feature = "serde")]
        self.archetypes.clone_from(archetypes);
        self.hierarchy.clone_from(hierarchy);
        self.tags.clone_from(tags);
        self.timers.clone_from(timers);
        self.possession.clone_from(possession);
        self.departures.clone_from(departures);
        self.pass.clone_from(pass);
        self.transforms_seen.clone_from(transforms_seen);
        self.clock.clone_from(clock);
        self.input.clone_from(input);
        self.rng.clone_from(rng);
        self.guard.clone_from(guard);
        (self.camera, self.progress) = (*camera, *progress);
        (self.state_in_force, self.asked_state) = (*state_in_force, *asked_state);

        // These belong to the timeline that is being left.
        self.events.discard();
        self.faults.clear();
        let spatial = self.spatial_parts().0;
        *spatial = Spatial::unknown(std::mem::take(&mut spatial.index.census));
        Ok(())
    }
}
