//! The stages between joining the world and being enabled.

use super::messages::{Created, Disabled, Enabled, Initialized};
use crate::id::ACTOR;
use crate::world::World;
use crate::world::lookup::find::Fill;
use crate::world::storage::flags::{ObjectState, RowFlags};
use crate::world::storage::slots::Row;
use crate::world::storage::store::Place;
use crate::world::tick::phase::Phase;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stage {
    Create,
    Find,
    Initialize,
    Begin,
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
    /// Starts an actor that has only just joined.
    #[inline]
    pub(crate) fn start(&mut self, row: Row) {
        let is_unusual = self.store.flags(row).intersects(RowFlags::DORMANT | RowFlags::ATTACHED);
        if is_unusual || self.pause.is_stopped() || !self.store.layout(row).starts_silently {
            return self.start_together(&[row]);
        }
        self.store.skip_start_stages(row);
    }

    /// Runs each stage that remains for all of `rows` before the next stage.
    pub(in crate::world) fn start_together(&mut self, rows: &[Row]) {
        for stage in Stage::ALL {
            rows.iter().for_each(|&row| self.run_stage(row, stage));
        }
    }

    pub(in crate::world) fn run_stage(&mut self, row: Row, stage: Stage) {
        if self.store.flags(row).intersects(RowFlags::ABSENT | stage.completed_flag()) {
            return;
        }
        let (mut next, mut has_passed_over) = (Some(row.part(ACTOR)), false);
        while let Some(place) = next {
            has_passed_over |= stage == Stage::Begin && !self.may_begin(place);
            self.run_object_stage(place, stage);
            // The hook may have released an object that came before it.
            next = match has_passed_over {
                true => self.store.objects(row).find(|&place| self.may_begin(place)),
                false => self.store.next_object(place),
            };
        }
        self.store.set_flags(row, stage.completed_flag(), true);
        if stage == Stage::Enable {
            self.update_tick_checks(row);
        }
    }

    /// Takes a new component through the stages that its actor has passed. It meets the others
    /// when the actor does.
    pub(in crate::world) fn catch_up(&mut self, place: Place) {
        for stage in Stage::ALL {
            if self.store.flags(place.row).intersects(stage.completed_flag()) {
                self.run_object_stage(place, stage);
            }
        }
    }

    fn run_object_stage(&mut self, place: Place, stage: Stage) {
        let flags = self.store.flags(place.row);
        if flags.intersects(RowFlags::ABSENT)
            || self.store.state(place).intersects(ObjectState::DETACHED)
        {
            return;
        }
        match stage {
            Stage::Create if self.store.set_state(place, ObjectState::CREATED, true) => {
                self.notify(place, Created {});
            }
            Stage::Find if place.part == ACTOR => self.fill_finds(place.row, Fill::Unset),
            Stage::Initialize if self.store.set_state(place, ObjectState::INITIALIZED, true) => {
                self.notify(place, Initialized {});
            }
            Stage::Begin if self.may_begin(place) => {
                self.store.set_state(place, ObjectState::BEGUN, true);
                if let Some(hook) = self.store.info(place).object.hooks.begin_play {
                    self.run_hook(place, "begin_play", hook, ());
                }
            }
            Stage::Enable => self.notify_enabled_state(place),
            _ => {}
        }
    }

    fn may_begin(&self, place: Place) -> bool {
        let state = self.store.state(place);
        state.intersects(ObjectState::INITIALIZED)
            && !state.intersects(ObjectState::BEGUN)
            && !self.store.flags(place.row).intersects(RowFlags::DORMANT)
            && !self.is_stopped(place)
    }

    /// Sends `Enabled` or `Disabled`, if what holds differs from what the object was last told.
    pub(super) fn notify_enabled_state(&mut self, place: Place) {
        let state = self.store.state(place);
        // What is ending gets its `Disabled` from the ending.
        if self.store.flags(place.row).intersects(RowFlags::ABSENT)
            || state.intersects(ObjectState::DETACHED)
        {
            return;
        }
        let enabled = state.intersects(ObjectState::BEGUN) && self.receives_messages(place);
        match (self.store.set_state(place, ObjectState::NOTIFIED_ENABLED, enabled), enabled) {
            (true, true) => self.notify(place, Enabled {}),
            (true, false) => self.notify(place, Disabled {}),
            (false, _) => {}
        }
    }

    /// After these actors were activated or deactivated, or the world was stopped or released:
    /// begins whatever now may, and tells each object where it stands.
    pub(in crate::world) fn reconcile(&mut self, rows: impl IntoIterator<Item = Row>) {
        let rows = self.in_starting_order(rows);
        let mut reopened = Vec::new();
        for &row in &rows {
            // An actor that has not passed the stage yet is in the hands of whoever is starting it.
            if self.store.objects(row).any(|place| self.may_begin(place))
                && self.store.set_flags(row, RowFlags::PAST_BEGIN, false)
            {
                reopened.push((row, self.store.set_flags(row, RowFlags::STARTED, false)));
            }
        }
        reopened.iter().for_each(|&(row, _)| self.run_stage(row, Stage::Begin));
        let mut reopened = reopened.into_iter().peekable();
        for row in rows {
            let mut next = Some(row.part(ACTOR));
            while let Some(place) = next {
                self.notify_enabled_state(place);
                next = self.store.next_object(place);
            }
            if let Some((_, was_started)) = reopened.next_if(|&(reopened, _)| reopened == row) {
                self.store.set_flags(row, RowFlags::STARTED, was_started);
                self.update_tick_checks(row);
            }
        }
    }

    /// Finishes the starts that a panic cut short.
    pub(in crate::world) fn resume_starting(&mut self) {
        let rows = self.in_starting_order(self.store.rows(RowFlags::ABSENT, |_| true));
        self.start_together(&rows);
        self.reconcile(rows);
    }

    /// Spawn order, but with the game mode last.
    fn in_starting_order(&self, rows: impl IntoIterator<Item = Row>) -> Vec<Row> {
        let mut rows = self.store.in_spawn_order(rows);
        rows.sort_by_key(|&row| self.store.layout(row).info.phase == Phase::GameMode);
        rows
    }
}
