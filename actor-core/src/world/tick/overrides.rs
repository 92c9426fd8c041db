//! Changing when one object ticks: its tick switch, group and interval.

use crate::world::storage::interval::TickInterval;
use crate::world::storage::place::{Place, Row};

use crate::id::{ACTOR, Target};
use crate::time::Span;
use crate::world::World;
use crate::world::storage::flags::{ObjectFlags, RowFlags};
use crate::world::tick::phase::{TickGroup, TickPhase};

/// Tick scheduling. A change of group or prerequisite made during a frame counts from the next.
impl World {
    /// Turns ticks on or off, and nothing else. An actor's switch covers its components too.
    pub fn set_tick_enabled(&mut self, target: impl Into<Target>, enabled: bool) {
        let Some(place) = self.store.place(target.into()) else { return };
        self.store.set_state(place, ObjectFlags::TICK_OFF, !enabled);
        self.update_tick_checks(place.row);
    }

    /// The object's own tick switch.
    pub fn is_tick_enabled(&self, target: impl Into<Target>) -> bool {
        self.lacks_state(target.into(), ObjectFlags::TICK_OFF)
    }

    /// Moves an object to another group. An actor takes along the components that name no group of their own.
    ///
    /// Controllers and game modes tick in phases of their own, outside the groups, so for them the step reports an
    /// error.
    pub fn set_tick_group(&mut self, target: impl Into<Target>, group: TickGroup) {
        let target = target.into();
        let Some(place) = self.store.place(target) else { return };
        if place.part == ACTOR && !matches!(self.phase_at(place), TickPhase::Group(_)) {
            let actor = self.store.describe(place);
            self.report_invalid_argument(format!(
                "{actor} ticks in the turn of its role, not in a group"
            ));
            return;
        }
        self.schedule.overrides_mut(target).group = Some(group);
        self.schedule.invalidate(target.actor);
    }

    /// The group that an object is in. `None` if it is gone, or ticks in the phase of the controllers or of the game
    /// mode.
    pub fn tick_group(&self, target: impl Into<Target>) -> Option<TickGroup> {
        match self.phase_at(self.store.place(target.into())?) {
            TickPhase::Group(group) => Some(group),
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
            self.report_invalid_argument(format!(
                "{object} cannot have a tick interval of {seconds} s: {rule}"
            ));
            return;
        };
        self.override_interval(place, interval);
        self.update_tick_checks(place.row);
    }

    pub(super) fn override_interval(&mut self, place: Place, length: Span) {
        self.schedule.overrides_mut(self.store.target(place)).interval = Some(length);
        if let Some(interval) = self.store.interval_mut(place) {
            interval.length = length;
        }
    }

    /// An object's tick interval in seconds, or `None` if it is gone.
    pub fn tick_interval(&self, target: impl Into<Target>) -> Option<f32> {
        let place = self.store.place(target.into())?;
        let overridden = self
            .schedule
            .overrides(self.store.target(place))
            .and_then(|overrides| overrides.interval);
        let default = || TickInterval::initial(&self.store.info(place).object.defaults).length;
        Some(overridden.unwrap_or_else(default).seconds() as f32)
    }

    /// The phase in which an object ticks. In order of priority, that is the group set with `set_tick_group`, the group
    /// that its type names, or the phase of its actor.
    pub(super) fn phase_at(&self, place: Place) -> TickPhase {
        let own_group = |place| {
            let overrides = self.schedule.overrides(self.store.target(place));
            let overridden = overrides.and_then(|overrides| overrides.group);
            overridden.or(self.store.info(place).object.defaults.tick_group)
        };
        let type_phase = self.store.layout(place.row).info.phase;
        let actor_phase = type_phase.or_group(own_group(place.row.part(ACTOR)));
        actor_phase.or_group(own_group(place))
    }

    /// Recomputes an actor's `NEEDS_TICK_CHECKS` flag. Call it after any change that affects whether its ticks are due.
    ///
    /// Without the flag, the tick pass calls the actor's hooks without looking at the state of each object. Attached
    /// components count only as the siblings of fields, since their own ticks are always checked.
    pub(in crate::world) fn update_tick_checks(&mut self, row: Row) {
        let store = &self.store;
        let needs_checks = |place: Place| {
            (place.part == ACTOR || store.info(place).ticks())
                && (!store.state(place).can_tick() || store.interval(place).is_set())
        };
        let flags = store.flags(row);
        let needs_tick_checks = !flags.intersects(RowFlags::STARTED)
            || store.has_attached_sibling(row)
            || (ACTOR..store.pool(row).part_count).any(|part| needs_checks(row.part(part)));
        self.store.set_flags(row, RowFlags::NEEDS_TICK_CHECKS, needs_tick_checks);
    }
}
