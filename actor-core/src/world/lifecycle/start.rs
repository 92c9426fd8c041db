//! Starting objects: the stages from `Created` to `Enabled`.
//!
//! Any stage may run a hook, and a hook may spawn, attach, destroy, switch things on or off, or panic. So progress is
//! recorded in the world, at two levels:
//!
//! - An object's `ObjectFlags` flag is set *before* its hook runs, so that no hook can run twice.
//! - An actor's `RowFlags` flag is set *after* a stage has visited all its objects. Until then, the loop in `run_stage`
//!   picks up any component that is attached. From then on, `start_new_component` runs that stage for a new component.
//!
//! So running a stage again does only what remains, which is how a start is resumed after a panic.
//!
//! An object that is inactive or stopped passes through `Begin` without beginning play. `sync_enabled_state` runs that stage
//! again when the obstacle is lifted.

use smallvec::SmallVec;

use super::messages::{Created, Initialized};
use crate::collections::sort::sort_by_key_pair;
use crate::id::ACTOR;
use crate::world::World;
use crate::world::lookup::find::FindMode;
use crate::world::storage::flags::{ObjectFlags, RowFlags};
use crate::world::storage::place::{Place, Row};
use crate::world::tick::phase::TickPhase;

/// A list that holds an actor and a few descendants without allocating.
pub(super) type RowList = SmallVec<[Row; 16]>;

/// One stage of starting an actor.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stage {
    /// Sends `Created`.
    Create,
    /// Fills the `#[find]` fields.
    Find,
    /// Sends `Initialized`.
    Initialize,
    /// Calls `begin_play`.
    Begin,
    /// Sends `Enabled`.
    Enable,
}

impl Stage {
    pub const ALL: [Self; 5] =
        [Self::Create, Self::Find, Self::Initialize, Self::Begin, Self::Enable];

    /// The flag of an actor whose objects have all been through this stage.
    const fn completed_flag(self) -> RowFlags {
        match self {
            Self::Create => RowFlags::PAST_CREATED,
            Self::Find => RowFlags::PAST_FIND,
            Self::Initialize => RowFlags::PAST_INITIALIZED,
            Self::Begin => RowFlags::PAST_BEGIN,
            Self::Enable => RowFlags::STARTED,
        }
    }
}

impl World {
    /// Starts an actor that has just been spawned. If no hook could observe the stages, their flags are simply set all
    /// at once, which makes spawning plain actors much cheaper.
    #[inline]
    pub(super) fn start(&mut self, row: Row) {
        let flags = self.store.flags(row);
        let needs_stages = flags.intersects(RowFlags::DORMANT)
            || self.pause.is_stopped()
            || !self.store.layout(row).can_skip_start
            || (flags.intersects(RowFlags::ATTACHED)
                && (self.store.has_attached_sibling(row)
                    || !self.store.skip_start_of_attached(row)));
        if needs_stages {
            self.start_together(&[row]);
        } else {
            self.store.skip_start_stages(row);
        }
    }

    /// Starts several actors in lockstep: all of them go through one stage before any goes through the next.
    pub(in crate::world) fn start_together(&mut self, rows: &[Row]) {
        for stage in Stage::ALL {
            for &row in rows {
                self.run_stage(row, stage);
            }
        }
    }

    /// Runs one stage for an actor and then for its components, unless the actor has completed that stage, is deferred
    /// or is destroyed.
    pub(in crate::world) fn run_stage(&mut self, row: Row, stage: Stage) {
        if self.store.flags(row).intersects(RowFlags::ABSENT | stage.completed_flag()) {
            return;
        }
        let mut next = Some(row.part(ACTOR));
        let mut has_skipped_one = false;
        while let Some(place) = next {
            has_skipped_one |= stage == Stage::Begin && !self.may_begin(place);
            self.run_object_stage(place, stage);
            next = if has_skipped_one {
                // A `begin_play` may have made a skipped object able to begin, with `set_always_run` for example. So
                // the search starts again from the actor.
                self.store.objects(row).find(|&place| self.may_begin(place))
            } else {
                self.store.next_object(place)
            };
        }
        self.store.set_flags(row, stage.completed_flag(), true);
        if stage == Stage::Enable {
            self.update_tick_checks(row);
        }
    }

    /// Takes a new component through the stages that its actor has completed. If the actor is still starting, the
    /// component goes through the remaining stages along with it.
    pub(in crate::world) fn start_new_component(&mut self, place: Place) {
        for stage in Stage::ALL {
            if self.store.flags(place.row).intersects(stage.completed_flag()) {
                self.run_object_stage(place, stage);
            }
        }
    }

    /// Runs one stage for one object, unless it has been through that stage or an earlier hook has destroyed or
    /// detached it.
    fn run_object_stage(&mut self, place: Place, stage: Stage) {
        let flags = self.store.flags(place.row);
        if flags.intersects(RowFlags::ABSENT)
            || self.store.state(place).intersects(ObjectFlags::DETACHED)
            || !self.levels.allows(stage)
        {
            return;
        }
        match stage {
            // `set_state` returns whether the flag changed, so each message is sent only once.
            Stage::Create if self.store.set_state(place, ObjectFlags::CREATED, true) => {
                self.notify(place, Created {});
            }
            Stage::Find if !self.store.state(place).intersects(ObjectFlags::INITIALIZED) => {
                self.fill_finds(place, FindMode::Unset);
            }
            Stage::Initialize if self.store.set_state(place, ObjectFlags::INITIALIZED, true) => {
                self.notify(place, Initialized {});
            }
            Stage::Begin if self.may_begin(place) => {
                self.store.set_state(place, ObjectFlags::BEGUN, true);
                if let Some(hook) = self.store.info(place).object.hooks.begin_play {
                    self.run_hook(place, "begin_play", hook, ());
                }
            }
            Stage::Enable => self.notify_enabled_state(place),
            _ => {}
        }
    }

    /// Whether the object is waiting for its `begin_play`, and nothing holds that back.
    pub(super) fn may_begin(&self, place: Place) -> bool {
        let state = self.store.state(place);
        state.intersects(ObjectFlags::INITIALIZED)
            && !state.intersects(ObjectFlags::BEGUN)
            && !self.store.flags(place.row).intersects(RowFlags::DORMANT)
            && !self.is_held_by_stop(place)
    }

    /// Finishes the starts, and sends the `Enabled` and `Disabled` messages, that a panic cut short. Nothing records
    /// which actors those were, so this visits all of them.
    pub(in crate::world) fn resume_starting(&mut self) {
        let rows = self.in_starting_order(self.store.rows_unless(RowFlags::ABSENT, |_| true));
        self.start_together(&rows);
        self.sync_enabled_state(rows);
    }

    /// Sorts distinct rows into spawn order, but with the game mode last.
    pub(super) fn in_starting_order(&self, rows: impl IntoIterator<Item = Row>) -> RowList {
        let mut rows = RowList::from_iter(rows);
        sort_by_key_pair(&mut rows, |&row| {
            let is_mode = self.store.layout(row).info.phase == TickPhase::GameMode;
            (is_mode.into(), self.store.order(row))
        });
        rows
    }
}
