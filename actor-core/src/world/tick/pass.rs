//! Walking the tick lists.

use super::ready_queue::Turns;
use super::schedule::{Guest, Scratch};
use crate::id::{ACTOR, Part, Target};
use crate::object::inline_tick::{Failure, Round};
use crate::object::type_info::Hook;
use crate::object::wiring::rules::Phase;
use crate::time::Span;
use crate::world::World;
use crate::world::states::WorldState;
use crate::world::storage::flags::{ObjectState, RowFlags};
use crate::world::storage::layout::Turn;
use crate::world::storage::runs::Run;
use crate::world::storage::slots::Row;
use crate::world::storage::store::Place;

/// One way through all the phases: a frame's `tick`s, or a fixed step's `fixed_tick`s.
pub(crate) struct Lap {
    pace: Pace,
    turns: Turns,
}

#[derive(Clone, Copy)]
struct Pace {
    fixed: bool,
    dt: f32,
    span: Span,
}

impl Lap {
    pub fn of_frame(dt: f32, span: Span, scratch: &mut Scratch) -> Self {
        Self::new(Pace { fixed: false, dt, span }, scratch)
    }

    pub fn of_fixed_step(dt: f32, scratch: &mut Scratch) -> Self {
        Self::new(Pace { fixed: true, dt, span: Span::ZERO }, scratch)
    }

    fn new(pace: Pace, scratch: &mut Scratch) -> Self {
        Self { pace, turns: std::mem::take(&mut scratch.turns[usize::from(pace.fixed)]) }
    }

    /// Gives back its memory, for the next lap.
    pub fn end(mut self, scratch: &mut Scratch) {
        self.turns.rewind();
        scratch.turns[usize::from(self.pace.fixed)] = self.turns;
    }
}

impl Pace {
    fn hook_name(self) -> &'static str {
        if self.fixed { "fixed_tick" } else { "tick" }
    }
}

/// The flags of a row that does not tick with its pool.
const SKIPPED: RowFlags = RowFlags::DORMANT.and(RowFlags::GUEST);
/// The flags of a row that the fast path cannot take in its stride.
const ODD: RowFlags = SKIPPED.and(RowFlags::IRREGULAR).and(RowFlags::IN_TREE);

impl World {
    pub(crate) fn tick_phase(&mut self, lap: &mut Lap, phase: Phase) {
        let (pace, turn) = (lap.pace, Turn { fixed: lap.pace.fixed, phase });
        let list = turn.index();
        for index in 0..self.schedule.lists[list].batches.len() {
            self.tick_run(self.schedule.lists[list].batches[index], turn, pace);
        }
        let mut guest = 0;
        for index in 0..self.schedule.lists[list].runs.as_slice().len() {
            let mut run = self.schedule.lists[list].runs.as_slice()[index];
            while let Some(&Guest { rank, .. }) = self.schedule.lists[list].guests.get(guest) {
                let orders = &self.store.pools[run.pool as usize].orders;
                let orders = &orders[run.start as usize..run.end as usize];
                if orders.last().is_none_or(|&last| last < rank) {
                    break;
                }
                let split = run.start + orders.partition_point(|&order| order < rank) as u32;
                self.tick_run(Run { end: split, ..run }, turn, pace);
                run.start = split;
                guest = self.tick_guest(lap, list, guest);
            }
            self.tick_run(run, turn, pace);
        }
        while guest < self.schedule.lists[list].guests.len() {
            guest = self.tick_guest(lap, list, guest);
        }
    }

    #[inline]
    fn tick_run(&mut self, mut run: Run, turn: Turn, pace: Pace) {
        let pool = &self.store.pools[run.pool as usize];
        let is_running = self.state_in_force == WorldState::Running;
        if !is_running || pool.layout.ticks[turn.index()].needs_world {
            match pool.layout.ticks[turn.index()].hooks[..] {
                [only] if is_running => self.tick_with_one_hook(run, only, turn, pace),
                _ if is_running || pool.has_opted_in => {
                    run.rows().for_each(|row| self.tick_row(row, turn, pace))
                }
                _ => {}
            }
            return;
        }
        while run.start < run.end {
            let flags = &self.store.pools[run.pool as usize].flags;
            let flags = &flags[run.start as usize..run.end as usize];
            let (row, plain) = (Row { pool: run.pool, index: run.start }, count_plain(flags));
            if plain > 0 {
                let stretch = Run { end: run.start + plain, ..run };
                self.touch_plain(stretch);
                self.tick_inline(stretch, turn, pace);
            } else if flags[0].any(SKIPPED) {
                // Nothing to do.
            } else if flags[0].any(RowFlags::IRREGULAR) {
                self.tick_row(row, turn, pace);
            } else {
                self.touch(row);
                self.tick_inline(Run::of(row), turn, pace);
            }
            run.start += plain.max(1);
        }
    }

    #[inline]
    fn tick_inline(&mut self, run: Run, turn: Turn, pace: Pace) {
        let round = Round { input: &self.input, dt: pace.dt, phase: turn.phase };
        let column = &mut self.store.pools[run.pool as usize].column;
        column.tick(turn.fixed, run.start..run.end, round, &mut self.schedule.scratch.failures);
        if !self.schedule.scratch.failures.is_empty() {
            self.report_failures(run.pool, pace);
        }
    }

    #[cold]
    fn report_failures(&mut self, pool: u32, pace: Pace) {
        for Failure { index, part, cause } in std::mem::take(&mut self.schedule.scratch.failures) {
            self.report_failure(Row { pool, index }, part, pace.hook_name(), cause);
        }
    }

    /// `tick_row` for each row, without its loop.
    #[inline(never)]
    fn tick_with_one_hook(
        &mut self,
        run: Run,
        (part, hook): (Part, Hook<f32>),
        turn: Turn,
        pace: Pace,
    ) {
        for row in run.rows() {
            if self.store.flags(row).any(SKIPPED.and(RowFlags::IRREGULAR)) {
                self.tick_row(row, turn, pace);
            } else {
                self.run_hook(row.part(part), pace.hook_name(), hook, pace.dt);
            }
        }
    }

    /// The flags are read again before each hook, since the one before may have changed anything.
    #[inline]
    fn tick_row(&mut self, row: Row, turn: Turn, pace: Pace) {
        let mut next = 0;
        loop {
            let pool = self.store.pool(row);
            let Some(&(part, hook)) = pool.layout.ticks[turn.index()].hooks.get(next) else {
                return;
            };
            let flags = pool.flags[row.index as usize];
            if flags.any(SKIPPED) {
                return;
            } else if flags.any(RowFlags::IRREGULAR) || self.state_in_force != WorldState::Running {
                self.tick_if_due(row.part(part), hook, pace);
            } else {
                self.run_hook(row.part(part), pace.hook_name(), hook, pace.dt);
            }
            next += 1;
        }
    }

    /// Ticks the guest whose objects start at `first` in the list, and returns where they end.
    fn tick_guest(&mut self, lap: &mut Lap, list: usize, first: usize) -> usize {
        let (pace, guests) = (lap.pace, &self.schedule.lists[list].guests);
        let order = guests[first].order;
        let end = first + guests[first..].iter().take_while(|guest| guest.order == order).count();
        for index in first..end {
            match self.schedule.lists[list].guests[index] {
                Guest { is_linked: true, object, .. } => lap.turns.arrive(object, order),
                Guest { object, .. } => self.tick_object(object, pace),
            }
        }
        while let Some(object) = lap.turns.next(
            &self.schedule.frame_links,
            |object| self.is_busy(object, pace),
            |object| self.is_listed_with_actor(object),
        ) {
            self.tick_object(object, pace);
        }
        end
    }

    fn tick_object(&mut self, object: Target, pace: Pace) {
        let Some(place) = self.store.place(object) else { return };
        if let Some(tick) = self.store.info(place).object.hooks.tick_of(pace.fixed) {
            self.tick_if_due(place, tick.call, pace);
        }
    }

    fn tick_if_due(&mut self, place: Place, hook: Hook<f32>, pace: Pace) {
        if !self.may_tick(place) {
            return;
        }
        let mut dt = pace.dt;
        if let Some(interval) = self.interval_at(place).filter(|_| !pace.fixed) {
            let waited = &mut self.schedule.tuning_mut(self.store.target(place)).waited;
            *waited += pace.span;
            if *waited < interval {
                return;
            }
            dt = std::mem::take(waited).seconds() as f32;
            if interval == Span::ZERO {
                self.review_regularity(place.row);
            }
        }
        self.run_hook(place, pace.hook_name(), hook, dt);
    }

    fn may_tick(&self, place: Place) -> bool {
        let is_allowed = match self.state_in_force {
            WorldState::Running => true,
            WorldState::Paused => self.has_opted(place, ObjectState::OPTED_IN),
            WorldState::Stopped => self.has_opted(place, ObjectState::ALWAYS_RUN),
        };
        is_allowed
            && !self.store.flags(place.row).any(RowFlags::DORMANT)
            && !self.store.state(place.row.part(ACTOR)).any(ObjectState::TICK_OFF)
            && self.store.state(place).can_tick()
    }

    /// Whether a linked object was in its actor's group when the frame began.
    fn is_listed_with_actor(&self, object: Target) -> bool {
        let Some(row) = self.store.row(object.actor) else { return false };
        let order = self.store.order(row);
        self.schedule.lists.iter().any(|list| {
            [object, object.actor.into()].into_iter().all(|object| {
                list.guests
                    .binary_search(&Guest { rank: order, order, object, is_linked: true })
                    .is_ok()
            })
        })
    }

    /// Whether a linked object, or for an actor a component that goes with it, would tick in this
    /// lap if its turn came now.
    fn is_busy(&self, object: Target, pace: Pace) -> bool {
        let Some(place) = self.store.place(object) else { return false };
        let order = self.store.order(place.row);
        let would_tick = |place: Place| {
            let waited = self.schedule.tuning(self.store.target(place)).map(|t| t.waited);
            let is_due = |interval| waited.unwrap_or_default() + pace.span >= interval;
            self.store.info(place).object.hooks.tick_of(pace.fixed).is_some()
                && self.may_tick(place)
                && (pace.fixed || self.interval_at(place).is_none_or(is_due))
        };
        Phase::ALL.into_iter().any(|phase| {
            let guests = &self.schedule.lists[Turn { fixed: pace.fixed, phase }.index()].guests;
            let key = Guest { rank: order, order, object, is_linked: true };
            let Ok(found) = guests.binary_search(&key) else { return false };
            let covered =
                |guest: &&Guest| guest.order == order && (place.part == ACTOR || **guest == key);
            guests[found..]
                .iter()
                .take_while(covered)
                .filter_map(|g| self.store.place(g.object))
                .any(would_tick)
        })
    }
}

/// How many of the first rows are not odd.
#[inline]
fn count_plain(flags: &[RowFlags]) -> u32 {
    /// Rows are taken one by one this far, so that a short stretch is found quickly.
    const NEAR: usize = 32;
    let mut count = 0;
    while count < flags.len() && !flags[count].any(ODD) {
        count += 1;
        if count == NEAR {
            count += plain_blocks(&flags[count..]);
        }
    }
    count as u32
}

/// Skips whole blocks without a branch for each row, which lets the compiler use vectors.
fn plain_blocks(flags: &[RowFlags]) -> usize {
    let (mut count, mut size) = (0, 32);
    while let Some(block) = flags.get(count..count + size) {
        // Without optimisation an iterator would cost a third as much as the ticks.
        let (mut all, mut index) = (RowFlags::default(), 0);
        while index < block.len() {
            (all, index) = (all.and(block[index]), index + 1);
        }
        if all.any(ODD) {
            break;
        }
        count += size;
        size = (size * 2).min(512);
    }
    count
}
