//! The tick pass: walking the tick lists and calling the hooks. `schedule` describes the lists.
//!
//! An actor ticks by the fastest of these routes that applies to it:
//!
//! | Route | Applies when | Cost |
//! |---|---|---|
//! | `Store::skip_idle_rows` | None of its ticks in the list is due | A few instructions |
//! | `tick_inline` | All its ticks in the list take `&mut self` and need no checks | One indirect call for many rows |
//! | `tick_with_one_hook` | It has one tick in the list, in the `this` form | One indirect call for each row |
//! | `tick_row` | It is in a run or a batch | One indirect call for each hook, and any checks |
//! | `entry_pass` | It has schedule entries, as every attached tick does | A few checks for each object, or all of them |
//!
//! A hook in the `this` form borrows the whole world, so the loops here go by index and hold no borrow across a hook.
//! The indices stay valid, because the lists do not change and their rows do not move until all ticks have run.

use super::entry::EntryCursor;
use super::phase::TickListId;
use super::ready_queue::ReadyQueue;
use super::schedule::Scratch;
use crate::id::Part;
use crate::object::hook_param::fetch::{Frame, Globals};
use crate::object::inline_tick::{TickError, TickProgress};
use crate::object::type_info::Hook;
use crate::time::Span;
use crate::world::World;
use crate::world::storage::flags::RowFlags;
use crate::world::storage::layout::TickHook;
use crate::world::storage::place::Row;
use crate::world::storage::runs::Run;
use crate::world::storage::store_mut::StoreMut;
use crate::world::tick::phase::TickPhase;

/// One pass through all the phases, for either the `tick`s of a frame or the `fixed_tick`s of a fixed step.
pub(super) struct TickPass {
    pub time: TickTime,
    /// The queue lasts for the whole pass, because a follower may wait for a leader in a later phase.
    pub ready_queue: ReadyQueue,
}

/// Which kind of tick a pass runs, and how much time it covers.
#[derive(Clone, Copy)]
pub(super) struct TickTime {
    pub fixed: bool,
    pub dt: f32,
    /// `dt` as an exact duration, for tick intervals. It is zero in a fixed step, where intervals do not apply.
    pub span: Span,
}

/// The part of a pass that goes through one list.
pub(super) struct ListPass {
    pub id: TickListId,
    /// The same as `id.index()`.
    pub index: usize,
    pub time: TickTime,
}

impl TickPass {
    pub fn for_frame(dt: f32, span: Span, scratch: &mut Scratch) -> Self {
        Self::new(TickTime { fixed: false, dt, span }, scratch)
    }

    pub fn for_fixed_step(dt: f32, scratch: &mut Scratch) -> Self {
        Self::new(TickTime { fixed: true, dt, span: Span::ZERO }, scratch)
    }

    fn new(time: TickTime, scratch: &mut Scratch) -> Self {
        let ready_queue = std::mem::take(&mut scratch.ready_queues[usize::from(time.fixed)]);
        Self { time, ready_queue }
    }

    /// Returns the queue to `scratch`, so that the next pass reuses its memory.
    pub fn finish(mut self, scratch: &mut Scratch) {
        self.ready_queue.reset();
        scratch.ready_queues[usize::from(self.time.fixed)] = self.ready_queue;
    }
}

impl TickTime {
    pub fn hook_name(self) -> &'static str {
        if self.fixed { "fixed_tick" } else { "tick" }
    }
}

/// The loop over a run skips a row that has one of these flags: it does not tick, or ticks through its entries.
const SKIPPED: RowFlags = RowFlags::DORMANT.union(RowFlags::HAS_SCHEDULE_ENTRIES);

/// In a row that has none of these flags, every tick of the actor and its fields is due.
const NOT_PLAIN: RowFlags = SKIPPED.union(RowFlags::NEEDS_TICK_CHECKS);

impl World {
    /// Runs the ticks of one phase: first the batches, and then the runs and the entries, merged in spawn order.
    pub(super) fn tick_phase(&mut self, pass: &mut TickPass, phase: TickPhase) {
        let id = TickListId { fixed: pass.time.fixed, phase };
        let list = &ListPass { id, index: id.index(), time: pass.time };
        for index in 0..self.schedule.lists[list.index].batches.len() {
            self.tick_batch(self.schedule.lists[list.index].batches[index], list);
        }

        let mut entries = self.tick_any_entries_before(0, pass, list, 0);
        let is_running = self.pause.is_running();
        let mut index = 0;
        while let Some(&run) = self.schedule.lists[list.index].runs.as_slice().get(index) {
            index += 1;
            let first = Row { pool: run.pool, index: run.start };
            if entries.rank != u64::MAX && entries.rank < self.store.order(first) {
                entries =
                    self.tick_entries_before(self.store.order(first), pass, list, entries.next);
            }
            // Where types were spawned in a mix, most runs are single rows.
            if run.start + 1 == run.end
                && is_running
                && !self.store.flags(first).intersects(NOT_PLAIN)
            {
                self.tick_plain_row(first, list);
            } else {
                entries = self.tick_run_and_entries(run, entries, pass, list);
            }
        }
        self.tick_any_entries_before(u64::MAX, pass, list, entries.next);
        self.note_ticking(None);
    }

    /// Ticks a run, and the entries that belong between its rows.
    #[inline(never)]
    fn tick_run_and_entries(
        &mut self,
        mut run: Run,
        mut entries: EntryCursor,
        pass: &mut TickPass,
        list: &ListPass,
    ) -> EntryCursor {
        let is_running = self.pause.is_running();
        while entries.rank != u64::MAX {
            // An entry comes after its own actor's row.
            let end = run.start + self.store.count_before(run, entries.rank + 1);
            if end == run.end {
                break;
            }
            let first = Row { pool: run.pool, index: run.start };
            if run.start + 1 == end && is_running && !self.store.flags(first).intersects(NOT_PLAIN)
            {
                self.tick_plain_row(first, list);
            } else {
                self.tick_run(Run { end, ..run }, list);
            }
            run.start = end;
            let next_order = self.store.order(Row { pool: run.pool, index: end });
            entries = self.tick_entries_before(next_order, pass, list, entries.next);
        }
        self.tick_run(run, list);
        entries
    }

    /// Ticks one row that needs no checks, in a running world.
    #[inline(always)]
    fn tick_plain_row(&mut self, row: Row, list: &ListPass) {
        self.note_ticking(Some(row.part(crate::id::ACTOR)));
        let ticks = &self.store.layout(row).ticks[list.index];
        if !ticks.needs_world {
            self.tick_inline(Run::of(row), list);
        } else if let [TickHook { part, call, .. }] = ticks.hooks[..] {
            self.run_hook(row.part(part), list.time.hook_name(), call, list.time.dt);
        } else {
            self.tick_row(row, 0, list);
        }
    }

    /// Ticks the actors of a `parallel` type, and then carries out what they have put in the outbox.
    #[inline(never)]
    fn tick_batch(&mut self, batch: Run, list: &ListPass) {
        self.outboxes.is_held = true;
        self.tick_run(batch, list);
        self.outboxes.is_held = false;
        self.call_stack.clear_running();
        self.deliver_outbox();
    }

    /// Ticks a run of rows, each by the fastest route that applies.
    fn tick_run(&mut self, mut run: Run, list: &ListPass) {
        self.note_ticking(
            (run.start < run.end)
                .then(|| Row { pool: run.pool, index: run.start }.part(crate::id::ACTOR)),
        );
        if !self.pause.is_running() {
            self.tick_run_while_paused(run, list);
            return;
        }
        // If a hook stops the inline loop, the rest of its rows were scanned and marked dirty for nothing. Starting
        // with few rows, and doubling while it does not stop, keeps that waste in proportion.
        let mut most_rows = None;
        while run.start < run.end {
            let pool = self.store.pool_at(run.pool);
            let ticks = &pool.layout.ticks[list.index];
            let flags = &pool.flags[run.start as usize..run.end as usize];
            run.start = if flags[0].intersects(NOT_PLAIN) {
                self.tick_checked_rows(run, list)
            } else if !ticks.needs_world {
                let limit = most_rows
                    .unwrap_or(if ticks.takes_outbox { 16 } else { usize::MAX })
                    .min(flags.len());
                let end = run.start
                    + 1
                    + RowFlags::count_leading_without(&flags[1..limit], NOT_PLAIN) as u32;
                let reached = self.tick_inline(Run { end, ..run }, list);
                if reached < end || (reached - run.start) as usize == limit {
                    most_rows = Some(2 * (reached - run.start) as usize);
                }
                reached
            } else if let [only_hook] = ticks.hooks[..] {
                self.tick_with_one_hook(run, only_hook, &list.time)
            } else {
                self.tick_row(Row { pool: run.pool, index: run.start }, 0, list);
                run.start + 1
            };
        }
    }

    #[inline(never)]
    fn tick_run_while_paused(&mut self, run: Run, list: &ListPass) {
        if self.store.pool_at(run.pool).may_ignore_pause {
            for row in run.rows() {
                self.tick_row(row, 0, list);
            }
        }
    }

    /// Handles the leading rows of `run` in which nothing is due, or else its first row. Returns the index after them.
    #[inline(never)]
    fn tick_checked_rows(&mut self, run: Run, list: &ListPass) -> u32 {
        let idle = self.store.skip_idle_rows(run, SKIPPED, list.id, list.time.span);
        if idle == 0 {
            self.tick_row(Row { pool: run.pool, index: run.start }, 0, list);
        }
        run.start + idle.max(1)
    }

    /// The fast path: ticks rows that need no checks, in one loop that is compiled for the actor's type. Returns the
    /// index of the first row that it has not ticked, which is before the end of `run` if a hook stopped it.
    #[inline(always)]
    fn tick_inline(&mut self, run: Run, list: &ListPass) -> u32 {
        let (store, globals, errors) = self.borrow_for_inline_ticks();
        let progress = store.tick(run, list.id, list.time.dt, globals, errors);
        if matches!(progress, TickProgress::Finished) && errors.is_empty() {
            return run.end;
        }
        self.finish_inline_ticks(run, progress, list)
    }

    /// As `store_mut_and_globals`, with the list for errors.
    #[inline(always)]
    fn borrow_for_inline_ticks(&mut self) -> (StoreMut<'_>, Globals<'_>, &mut Vec<TickError>) {
        let frame = Frame { input: &self.input, time: self.clock.time() };
        let globals = Globals {
            frame,
            resources: self.resources.borrow_all(),
            outbox: &mut self.outboxes.current,
        };
        let store = StoreMut::new(&mut self.store, &mut self.spatial, &self.hierarchy);
        (store, globals, &mut self.schedule.scratch.tick_errors)
    }

    /// Reports the errors of an inline loop. If a hook stopped it, this carries out its outbox and finishes the row.
    #[inline(never)]
    fn finish_inline_ticks(&mut self, run: Run, progress: TickProgress, list: &ListPass) -> u32 {
        let row = |index| Row { pool: run.pool, index };
        let stopped_after = match progress {
            TickProgress::StoppedAfter { index, part } => Some(row(index).part(part)),
            TickProgress::Finished => None,
            TickProgress::MissingResource => {
                // The other hooks still run, and each that is skipped is reported.
                for row in run.rows() {
                    self.tick_row(row, 0, list);
                }
                return run.end;
            }
        };
        // The error of the hook that stopped the loop comes after those of its commands, as it would with `this`.
        let mut last_outcome = Ok(());
        for TickError { index, part, cause } in
            std::mem::take(&mut self.schedule.scratch.tick_errors)
        {
            if stopped_after == Some(row(index).part(part)) {
                last_outcome = Err(cause);
            } else {
                self.errors.push(self.hook_error(
                    row(index).part(part),
                    list.time.hook_name(),
                    cause,
                ));
            }
        }
        let Some(place) = stopped_after else { return run.end };
        self.call_stack.set_running(place);
        self.finish_hook(place.row, place.part, list.time.hook_name(), last_outcome);
        let hooks = &self.store.layout(place.row).ticks[list.index].hooks;
        self.tick_row(place.row, hooks.partition_point(|hook| hook.part <= place.part), list);
        place.row.index + 1
    }

    /// Ticks the leading rows of `run` that need no checks, for a type that has one tick in this list. Returns the index
    /// after them.
    #[inline(always)]
    fn tick_with_one_hook(
        &mut self,
        run: Run,
        TickHook { part, call, .. }: TickHook,
        time: &TickTime,
    ) -> u32 {
        let mut row = Row { pool: run.pool, index: run.start };
        loop {
            self.run_hook(row.part(part), time.hook_name(), call, time.dt);
            row.index += 1;
            if row.index == run.end || self.store.flags(row).intersects(NOT_PLAIN) {
                return row.index;
            }
        }
    }

    /// Runs one actor's ticks in this list from number `next` on, a hook at a list.time. The flags are read again before each
    /// hook, because the previous one may have destroyed the actor or switched part of it off.
    fn tick_row(&mut self, row: Row, mut next: usize, list: &ListPass) {
        loop {
            let pool = self.store.pool(row);
            let Some(&TickHook { part, call: hook, .. }) =
                pool.layout.ticks[list.index].hooks.get(next)
            else {
                return;
            };
            let flags = pool.flags[row.index as usize];
            if flags.intersects(SKIPPED) {
                return;
            } else if flags.intersects(RowFlags::NEEDS_TICK_CHECKS) || !self.pause.is_running() {
                self.tick_if_due(row, part, hook, &list.time);
            } else {
                self.run_hook(row.part(part), list.time.hook_name(), hook, list.time.dt);
            }
            next += 1;
        }
    }

    /// The checked path: runs a tick if no switch or pause holds it back and its interval, if it has one, has passed.
    pub(super) fn tick_if_due(&mut self, row: Row, part: Part, hook: Hook<f32>, time: &TickTime) {
        let place = row.part(part);
        let Some(interval) = self.store.interval_if_switched_on(place) else { return };
        if !self.pause_allows_tick(place) {
            return;
        }
        let dt = if interval.is_set() && !time.fixed {
            let Some(dt) = self.advance_interval(place.row, place.part, time.span) else { return };
            dt
        } else {
            time.dt
        };
        self.run_hook(place, time.hook_name(), hook, dt);
    }

    /// Adds a frame to an object's interval. If that makes it due, this restarts it and returns the `dt` for its tick.
    #[inline(never)]
    fn advance_interval(&mut self, row: Row, part: Part, frame: Span) -> Option<f32> {
        let interval = self.store.interval_mut(row.part(part))?;
        interval.waited += frame;
        if interval.waited < interval.length {
            return None;
        }
        let waited = std::mem::take(&mut interval.waited);
        if !interval.is_set() {
            // The interval has been removed and its accumulated time is now used up, so the fast path may apply.
            self.update_tick_checks(row);
        }
        Some(waited.seconds() as f32)
    }
}
