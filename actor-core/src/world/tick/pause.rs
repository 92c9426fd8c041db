//! Pausing and stopping the world, and the objects that go on regardless.

use crate::id::{ACTOR, Target};
use crate::world::World;
use crate::world::call_stack::Call;
use crate::world::storage::flags::{ObjectFlags, RowFlags};
use crate::world::storage::place::Place;

/// How much of the world runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum WorldState {
    /// Everything runs.
    #[default]
    Running,
    /// Time, timers, fixed steps and the collision pass stand still. Only `tick_when_paused` and
    /// `always_run` objects tick. Messages still arrive.
    Paused,
    /// As paused, but only `always_run` objects tick, begin play or get the game's messages.
    Stopped,
}

/// Whether the world is running, paused or stopped.
///
/// A change that is requested during a frame waits for the next one, so that all ticks of a frame see the same state.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pause {
    active: WorldState,
    requested: WorldState,
}

impl Pause {
    #[inline]
    pub fn active(self) -> WorldState {
        self.active
    }

    #[inline]
    pub fn is_running(self) -> bool {
        self.active == WorldState::Running
    }

    #[inline]
    pub fn is_stopped(self) -> bool {
        self.active == WorldState::Stopped
    }
}

/// Pausing.
impl World {
    /// Pauses the world or lets it run. See [`set_state`](Self::set_state).
    pub fn set_paused(&mut self, paused: bool) {
        self.set_state(if paused { WorldState::Paused } else { WorldState::Running });
    }

    /// Whether [`state`](Self::state) is `Paused`.
    pub fn is_paused(&self) -> bool {
        self.pause.requested == WorldState::Paused
    }

    /// Runs, pauses or stops the world: at once between steps, and during a frame from the next.
    pub fn set_state(&mut self, state: WorldState) {
        self.pause.requested = state;
        if !self.progress.is_in_frame() {
            self.apply_requested_state();
        }
    }

    /// The state last asked for.
    pub fn state(&self) -> WorldState {
        self.pause.requested
    }

    /// Puts the requested state into effect. Stopping or releasing the world also sends `Disabled` or `Enabled`.
    pub(super) fn apply_requested_state(&mut self) {
        if self.pause.is_stopped() == (self.pause.requested == WorldState::Stopped) {
            self.pause.active = self.pause.requested;
            return;
        }
        self.nested(Call::new("switch", "WorldState"), |world| {
            world.pause.active = world.pause.requested;
            world.sync_enabled_state(
                world.store.rows_unless(RowFlags::ABSENT, |_| true).collect::<Vec<_>>(),
            );
        });
    }

    /// Lets an object tick while the world is paused. An actor takes its components along.
    pub fn set_tick_when_paused(&mut self, target: impl Into<Target>, ticks: bool) {
        let Some(place) = self.store.place(target.into()) else { return };
        if self.store.set_state(place, ObjectFlags::WHEN_PAUSED, ticks) {
            self.update_sequence_clocks(place.row);
        }
    }

    /// The object's own `tick_when_paused` setting.
    pub fn ticks_when_paused(&self, target: impl Into<Target>) -> bool {
        self.has_state(target.into(), ObjectFlags::WHEN_PAUSED)
    }

    /// Lets an object run while the world is paused or stopped. An actor takes its components along.
    pub fn set_always_run(&mut self, target: impl Into<Target>, always: bool) {
        let Some(place) = self.store.place(target.into()) else { return };
        self.nested(Call::new("switch", self.store.info(place).object.name), |world| {
            let changed = world.store.set_state(place, ObjectFlags::ALWAYS_RUN, always);
            if changed {
                world.update_sequence_clocks(place.row);
            }
            if changed && world.pause.active == WorldState::Stopped {
                world.sync_enabled_state([place.row]);
            }
        });
    }

    /// The object's own `always_run` setting.
    pub fn always_runs(&self, target: impl Into<Target>) -> bool {
        self.has_state(target.into(), ObjectFlags::ALWAYS_RUN)
    }

    /// Whether the world's state lets this object tick.
    #[inline]
    pub(in crate::world) fn pause_allows_tick(&self, place: Place) -> bool {
        match self.pause.active {
            WorldState::Running => true,
            WorldState::Paused => self.object_or_actor_has(place, ObjectFlags::IGNORES_PAUSE),
            WorldState::Stopped => self.object_or_actor_has(place, ObjectFlags::ALWAYS_RUN),
        }
    }

    /// Whether the world is stopped, and this object is not one that always runs.
    #[inline]
    pub(in crate::world) fn is_held_by_stop(&self, place: Place) -> bool {
        self.pause.is_stopped() && !self.object_or_actor_has(place, ObjectFlags::ALWAYS_RUN)
    }

    pub(in crate::world) fn object_or_actor_has(&self, place: Place, options: ObjectFlags) -> bool {
        (self.store.state(place) | self.store.state(place.row.part(ACTOR))).intersects(options)
    }
}

#[cfg(feature = "serde")]
mod save {
    use super::Pause;
    use crate::ron::encode::{Encoder, FormatResult};
    use crate::ron::error::FormatError;
    use crate::ron::fields::Fields;

    impl Pause {
        pub fn save(&self, out: &mut Encoder<'_>) -> FormatResult {
            let Self { active, requested } = self;
            out.field_unless_default("state", active)?;
            out.field_unless_default("asked_state", requested)
        }

        pub fn load(world: Fields<'_>) -> Result<Self, FormatError> {
            Ok(Self {
                active: world.read_or_default("state")?,
                requested: world.read_or_default("asked_state")?,
            })
        }
    }
}
