//! The tick pass: walking the tick lists and calling the hooks. `schedule` describes the lists.
//!
//! An actor ticks by the fastest of these routes that applies to it:
//!
//! | Route | Applies when | Cost |
//! |---|---|---|
//! | `tick_inline` | All its ticks in the list take `&mut self` and need no checks | One indirect call for many rows |
//! | `tick_with_one_hook` | It has one tick in the list, in the `this` form | One indirect call for each row |
//! | `tick_row` | It is in a run or a batch | One indirect call for each hook, and any checks |
//! | `tick_entries` | It has schedule entries | A lookup by id and all checks for each object |
//!
//! A hook in the `this` form borrows the whole world, so the loops here go by index and hold no borrow across a hook.
//! The indices stay valid, because the lists do not change and their rows do not move until all ticks have run.

use super::phase::TickListId;
use super::ready_queue::ReadyQueue;
use super::schedule::{ScheduleEntry, Scratch};
use crate::id::{ACTOR, Part, Target};
use crate::object::inline_tick::{TickContext, TickError};
use crate::object::type_info::Hook;
use crate::time::Span;
use crate::world::World;
use crate::world::storage::flags::{ObjectFlags, RowFlags};
use crate::world::storage::place::{Place, Row};
use crate::world::storage::runs::Run;
use crate::world::storage::store_mut::StoreMut;
use crate::world::tick::phase::TickPhase;

/// One pass through all the phases, for either the `tick`s of a frame or the `fixed_tick`s of a fixed step.
pub(super) struct TickPass {
    time: TickTime,
    /// The queue lasts for the whole pass, because a follower may wait for a leader in a later phase.
    ready_queue: ReadyQueue,
}

/// Which kind of tick a pass runs, and how much time it covers.
#[derive(Clone, Copy)]
struct TickTime {
    fixed: bool,
    dt: f32,
    /// `dt` as an exact duration, for tick intervals. It is zero in a fixed step, where intervals do not apply.
    span: Span,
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
    fn hook_name(self) -> &'static str {
        if self.fixed { "fixed_tick" } else { "tick" }
    }
}

/// The loop over a run skips a row that has one of these flags: it does not tick, or ticks through its entries.
const SKIPPED: RowFlags = RowFlags::DORMANT.union(RowFlags::HAS_SCHEDULE_ENTRIES);

impl World {
    /// Runs the ticks of one phase: first the batches, and then the runs and the entries, merged in spawn order.
    pub(super) fn tick_phase(&mut self, pass: &mut TickPass, phase: TickPhase) {
        let time = pass.time;
        let list_id = TickListId { fixed: time.fixed, phase };
        let list = list_id.index();
        for index in 0..self.schedule.lists[list].batches.len() {
            self.tick_run(self.schedule.lists[list].batches[index], list_id, time);
        }
        let mut next_entry = 0;
        for index in 0..self.schedule.lists[list].runs.as_slice().len() {
            let mut run = self.schedule.lists[list].runs.as_slice()[index];
            // If the next entry belongs inside or before this run, the run is split and the entry ticks in between.
            while let Some(&ScheduleEntry { rank, .. }) =
                self.schedule.lists[list].entries.get(next_entry)
            {
                let orders = &self.store.pool_at(run.pool).orders;
                let orders = &orders[run.start as usize..run.end as usize];
                if orders.last().is_none_or(|&last| last < rank) {
                    break;
                }
                let split = run.start + orders.partition_point(|&order| order < rank) as u32;
                self.tick_run(Run { end: split, ..run }, list_id, time);
                run.start = split;
                next_entry = self.tick_entries(pass, list, next_entry);
            }
            self.tick_run(run, list_id, time);
        }
        while next_entry < self.schedule.lists[list].entries.len() {
            next_entry = self.tick_entries(pass, list, next_entry);
        }
    }

    /// Ticks a run of rows, by the fastest route that applies.
    #[inline]
    fn tick_run(&mut self, mut run: Run, list_id: TickListId, time: TickTime) {
        let pool = self.store.pool_at(run.pool);
        let ticks = &pool.layout.ticks[list_id.index()];
        let is_running = self.pause.is_running();
        if is_running && !ticks.needs_world {
            while run.start < run.end {
                let ticked = self.tick_inline(run, list_id, time);
                if ticked == 0 {
                    // The fast path stopped at this row. It resumes with the next.
                    self.tick_row(Row { pool: run.pool, index: run.start }, list_id, time);
                }
                run.start += ticked.max(1);
            }
        } else if is_running && let [only_hook] = ticks.hooks[..] {
            self.tick_with_one_hook(run, only_hook, list_id, time);
        } else if is_running || pool.may_ignore_pause {
            for row in run.rows() {
                self.tick_row(row, list_id, time);
            }
        }
    }

    /// The fast path: ticks the leading rows of `run` that need no checks, in one loop that is compiled for the actor's
    /// type. Returns how many rows that was, which may be zero.
    #[inline]
    fn tick_inline(&mut self, run: Run, list_id: TickListId, time: TickTime) -> u32 {
        const STOP_AT: RowFlags = SKIPPED.union(RowFlags::NEEDS_TICK_CHECKS);
        let context = TickContext { input: &self.input, dt: time.dt, phase: list_id.phase };
        let errors = &mut self.schedule.scratch.tick_errors;
        let store = StoreMut::new(&mut self.store, &mut self.spatial, &self.hierarchy);
        let ticked = store.tick_prefix(run, STOP_AT, list_id.fixed, context, errors);
        if !errors.is_empty() {
            self.report_tick_errors(run.pool, time);
        }
        ticked
    }

    #[cold]
    fn report_tick_errors(&mut self, pool: u32, time: TickTime) {
        let errors = std::mem::take(&mut self.schedule.scratch.tick_errors);
        for TickError { index, part, cause } in errors {
            self.report_hook_error(Row { pool, index }, part, time.hook_name(), cause);
        }
    }

    /// Does the same as `tick_row` for each row of a type that has one tick in this list, but looks the hook up only
    /// once. The world must be running.
    #[inline(never)]
    fn tick_with_one_hook(
        &mut self,
        run: Run,
        (part, hook): (Part, Hook<f32>),
        list_id: TickListId,
        time: TickTime,
    ) {
        for row in run.rows() {
            if self.store.flags(row).intersects(SKIPPED | RowFlags::NEEDS_TICK_CHECKS) {
                self.tick_row(row, list_id, time);
            } else {
                self.run_hook(row.part(part), time.hook_name(), hook, time.dt);
            }
        }
    }

    /// Runs one actor's ticks in this list, a hook at a time. The flags are read again before each hook, because the
    /// previous one may have destroyed the actor or switched part of it off.
    #[inline]
    fn tick_row(&mut self, row: Row, list_id: TickListId, time: TickTime) {
        let mut next = 0;
        loop {
            let pool = self.store.pool(row);
            let Some(&(part, hook)) = pool.layout.ticks[list_id.index()].hooks.get(next) else {
                return;
            };
            let flags = pool.flags[row.index as usize];
            if flags.intersects(SKIPPED) {
                return;
            } else if flags.intersects(RowFlags::NEEDS_TICK_CHECKS) || !self.pause.is_running() {
                self.tick_if_due(row.part(part), hook, time);
            } else {
                self.run_hook(row.part(part), time.hook_name(), hook, time.dt);
            }
            next += 1;
        }
    }

    /// Handles the entries of one actor, which start at index `first` of the list, and returns the index after them.
    ///
    /// Objects without links tick at once. Linked ones go into the ready queue, and then everything in the queue that
    /// is ready ticks, which includes earlier followers that were waiting for this actor.
    fn tick_entries(&mut self, pass: &mut TickPass, list: usize, first: usize) -> usize {
        let time = pass.time;
        let entries = &self.schedule.lists[list].entries;
        let order = entries[first].order;
        let end = first + entries[first..].iter().take_while(|entry| entry.order == order).count();
        for index in first..end {
            let entry = self.schedule.lists[list].entries[index];
            if entry.has_prerequisite_edge {
                pass.ready_queue.push(entry.object, order);
            } else {
                self.tick_object(entry.object, time);
            }
        }
        while let Some(object) = pass.ready_queue.pop_ready(
            &self.schedule.prerequisites_at_frame_start,
            |object| self.has_work(object, time),
            |object| self.is_listed_with_actor(object),
        ) {
            self.tick_object(object, time);
        }
        end
    }

    fn tick_object(&mut self, object: Target, time: TickTime) {
        let Some(place) = self.store.place(object) else { return };
        if let Some(tick) = self.store.info(place).object.hooks.tick_of(time.fixed) {
            self.tick_if_due(place, tick.call, time);
        }
    }

    /// The checked path: runs a tick if no switch or pause holds it back and its interval, if it has one, has passed.
    fn tick_if_due(&mut self, place: Place, hook: Hook<f32>, time: TickTime) {
        if !self.may_tick(place) {
            return;
        }
        let mut dt = time.dt;
        if !time.fixed
            && let Some(interval) = self.interval_at(place)
        {
            let waited = &mut self.schedule.overrides_mut(self.store.target(place)).waited;
            *waited += time.span;
            if *waited < interval {
                return;
            }
            dt = std::mem::take(waited).seconds() as f32;
            if interval == Span::ZERO {
                // The interval has been removed and its accumulated time is now used up, so the fast path may apply.
                self.update_tick_checks(place.row);
            }
        }
        self.run_hook(place, time.hook_name(), hook, dt);
    }

    /// Whether the world's state and the switches of the object and its actor all let it tick.
    fn may_tick(&self, place: Place) -> bool {
        self.pause_allows_tick(place)
            && !self.store.flags(place.row).intersects(RowFlags::DORMANT)
            && !self.store.state(place.row.part(ACTOR)).intersects(ObjectFlags::TICK_OFF)
            && self.store.state(place).can_tick()
    }

    /// Whether a linked object was in its actor's phase when the frame began. The answer comes from the entries, since
    /// a change of group during the frame must not count yet.
    fn is_listed_with_actor(&self, object: Target) -> bool {
        let Some(row) = self.store.row(object.actor) else { return false };
        let order = self.store.order(row);
        self.schedule.lists.iter().any(|list| {
            list.find_linked(object, order).is_some()
                && list.find_linked(object.actor.into(), order).is_some()
        })
    }

    /// Whether a linked object would tick if this pass reached it now. An actor also has work if one of the components
    /// in its phase would tick.
    fn has_work(&self, object: Target, time: TickTime) -> bool {
        let Some(place) = self.store.place(object) else { return false };
        let order = self.store.order(place.row);
        TickPhase::ALL.into_iter().any(|phase| {
            let list = &self.schedule.lists[TickListId { fixed: time.fixed, phase }.index()];
            let Some(index) = list.find_linked(object, order) else { return false };
            // The entries of an actor's components come right after its own.
            let belongs_to_object = |entry: &&ScheduleEntry| {
                entry.order == order && (place.part == ACTOR || entry.object == object)
            };
            let entries = list.entries[index..].iter().take_while(belongs_to_object);
            entries
                .filter_map(|entry| self.store.place(entry.object))
                .any(|place| self.would_tick(place, time))
        })
    }

    /// Whether the object has this kind of tick and `tick_if_due` would run it. This changes nothing.
    fn would_tick(&self, place: Place, time: TickTime) -> bool {
        let overrides = self.schedule.overrides(self.store.target(place));
        let waited = overrides.map_or(Span::ZERO, |overrides| overrides.waited);
        let is_due = |interval| waited + time.span >= interval;
        self.store.info(place).object.hooks.tick_of(time.fixed).is_some()
            && self.may_tick(place)
            && (time.fixed || self.interval_at(place).is_none_or(is_due))
    }
}
