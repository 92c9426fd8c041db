use crate::error::{Error, ErrorKind};
use crate::id::{ACTOR, Target};
use crate::time::Span;
use crate::world::World;
use crate::world::storage::flags::{ObjectState, RowFlags};
use crate::world::storage::slots::Row;
use crate::world::storage::store::Place;
use crate::world::tick::phase::Phase;
use crate::world::tick::phase::TickGroup;

/// Tick scheduling. A change of group or prerequisite made during a frame counts from the next.
impl World {
    /// Turns ticks on or off, and nothing else. An actor's switch covers its components too.
    pub fn set_tick_enabled(&mut self, target: impl Into<Target>, enabled: bool) {
        let Some(place) = self.store.place(target.into()) else { return };
        self.store.set_state(place, ObjectState::TICK_OFF, !enabled);
        self.update_tick_checks(place.row);
    }

    /// The object's own tick switch.
    pub fn is_tick_enabled(&self, target: impl Into<Target>) -> bool {
        self.lacks_state(target.into(), ObjectState::TICK_OFF)
    }

    /// Moves an object to another group. An actor takes along the components that name no group of
    /// their own.
    ///
    /// Controllers and game modes have their own turns, so for them the step reports an error.
    pub fn set_tick_group(&mut self, target: impl Into<Target>, group: TickGroup) {
        let target = target.into();
        let Some(place) = self.store.place(target) else { return };
        if place.part == ACTOR && !matches!(self.phase_at(place), Phase::Group(_)) {
            let actor = self.store.describe(place);
            return self.report_invalid_argument(format!(
                "{actor} ticks in the turn of its role, not in a group"
            ));
        }
        self.schedule.overrides_mut(target).group = Some(group);
        self.schedule.invalidate(target.actor);
    }

    /// The group that an object is in. `None` if it is gone, or has the turn of a controller or a
    /// game mode.
    pub fn tick_group(&self, target: impl Into<Target>) -> Option<TickGroup> {
        match self.phase_at(self.store.place(target.into())?) {
            Phase::Group(group) => Some(group),
            _ => None,
        }
    }

    /// Makes an object's `tick` wait until `seconds` have passed in which it could have run; its `dt`
    /// is then all that time. Zero ticks every frame.
    ///
    /// An actor's interval is not its components', and `fixed_tick` has none. One that is negative
    /// or not finite changes nothing, and the step reports it.
    pub fn set_tick_interval(&mut self, target: impl Into<Target>, seconds: f32) {
        let target = target.into();
        let Some(place) = self.store.place(target) else { return };
        let Some(interval) = Span::from_seconds(seconds) else {
            let object = self.store.describe(place);
            let rule = "it must be finite and not negative";
            return self.report_invalid_argument(format!(
                "{object} cannot have a tick interval of {seconds} s: {rule}"
            ));
        };
        self.schedule.overrides_mut(target).interval = Some(interval);
        self.update_tick_checks(place.row);
    }

    /// An object's tick interval in seconds, or `None` if it is gone.
    pub fn tick_interval(&self, target: impl Into<Target>) -> Option<f32> {
        let place = self.store.place(target.into())?;
        Some(self.interval_at(place).unwrap_or_default().seconds() as f32)
    }

    /// Holds back the ticks of `follower` until `leader` has had its own, into a later group if need
    /// be. An actor's turn includes the components that tick right after it.
    ///
    /// Nothing else moves. A leader that is destroyed, or does not tick in a frame, holds back
    /// nothing.
    ///
    /// # Errors
    /// If one of them is destroyed, or if the two would wait for each other by any route. Nothing
    /// changes then.
    pub fn tick_after(
        &mut self,
        follower: impl Into<Target>,
        leader: impl Into<Target>,
    ) -> Result<(), Error> {
        let (follower, leader) = (follower.into(), leader.into());
        let store = &self.store;
        let describe = |target| match store.place(target) {
            Some(place) => store.describe(place),
            None => format!("{target:?}"),
        };
        for target in [follower, leader] {
            if store
                .place(target)
                .is_none_or(|place| store.flags(place.row).intersects(RowFlags::ENDING))
            {
                let message =
                    format!("cannot order the ticks of {}, which is destroyed", describe(target));
                return Err(Error::new(ErrorKind::Stale, message).about(target.actor));
            }
        }
        self.schedule.links.add(follower, leader).map_err(|cycle| {
            Error::cycle("ticks would wait in a cycle", " after ", &cycle, describe)
                .about(follower.actor)
        })?;
        self.schedule.invalidate(follower.actor);
        self.schedule.invalidate(leader.actor);
        Ok(())
    }

    /// Undoes [`tick_after`](Self::tick_after).
    pub fn clear_tick_after(&mut self, follower: impl Into<Target>, leader: impl Into<Target>) {
        self.schedule.links.remove(follower.into(), leader.into());
        self.schedule.entries_are_stale = true;
    }

    pub(super) fn phase_at(&self, place: Place) -> Phase {
        let own_group = |place| {
            let overridden =
                self.schedule.overrides(self.store.target(place)).and_then(|t| t.group);
            overridden.or(self.store.info(place).object.defaults.tick_group)
        };
        let actor_phase =
            self.store.layout(place.row).info.phase.or_group(own_group(place.row.part(ACTOR)));
        actor_phase.or_group(own_group(place))
    }

    /// `None` if the object ticks every frame, and has no time saved up from when it did not.
    pub(super) fn interval_at(&self, place: Place) -> Option<Span> {
        let overrides =
            self.schedule.overrides(self.store.target(place)).copied().unwrap_or_default();
        let default = self.store.info(place).object.defaults.tick_interval;
        let interval = overrides.interval.or_else(|| Span::from_seconds(default))?;
        (interval > Span::ZERO || overrides.waited > Span::ZERO).then_some(interval)
    }

    /// Decides whether an actor's ticks can run unchecked, on the fast path.
    pub(in crate::world) fn update_tick_checks(&mut self, row: Row) {
        let store = &self.store;
        let needs_checks = |place: Place| {
            (place.part == ACTOR || store.info(place).ticks())
                && (!store.state(place).can_tick() || self.interval_at(place).is_some())
        };
        let flags = store.flags(row);
        let needs_tick_checks = !flags.intersects(RowFlags::STARTED)
            || flags.intersects(RowFlags::ATTACHED)
            || store.objects(row).any(needs_checks);
        self.store.set_flags(row, RowFlags::NEEDS_TICK_CHECKS, needs_tick_checks);
    }
}
