//! Walking the tick lists.

use super::ready_queue::ReadyQueue;
use super::schedule::{ScheduleEntry, Scratch};
use crate::id::{ACTOR, Part, Target};
use crate::object::inline_tick::{TickContext, TickError};
use crate::object::type_info::Hook;
use crate::time::Span;
use crate::world::World;
use crate::world::storage::flags::{ObjectState, RowFlags};
use crate::world::storage::layout::TickListId;
use crate::world::storage::runs::Run;
use crate::world::storage::slots::Row;
use crate::world::storage::store::Place;
use crate::world::storage::store_mut::StoreMut;
use crate::world::tick::phase::Phase;

/// One way through all the phases: a frame's `tick`s, or a fixed step's `fixed_tick`s.
pub(super) struct TickPass {
    time: TickTime,
    ready_queue: ReadyQueue,
}

#[derive(Clone, Copy)]
struct TickTime {
    fixed: bool,
    dt: f32,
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
        Self {
            time,
            ready_queue: std::mem::take(&mut scratch.ready_queue[usize::from(time.fixed)]),
        }
    }

    /// Gives back its memory, for the next lap.
    pub fn finish(mut self, scratch: &mut Scratch) {
        self.ready_queue.reset();
        scratch.ready_queue[usize::from(self.time.fixed)] = self.ready_queue;
    }
}

impl TickTime {
    fn hook_name(self) -> &'static str {
        if self.fixed { "fixed_tick" } else { "tick" }
    }
}

/// The flags of a row that does not tick with its pool.
const SKIPPED: RowFlags = RowFlags::DORMANT.union(RowFlags::HAS_SCHEDULE_ENTRIES);

impl World {
    pub(super) fn tick_phase(&mut self, pass: &mut TickPass, phase: Phase) {
        let (time, list_id) = (pass.time, TickListId { fixed: pass.time.fixed, phase });
        let list = list_id.index();
        for index in 0..self.schedule.lists[list].batches.len() {
            self.tick_run(self.schedule.lists[list].batches[index], list_id, time);
        }
        let mut entry = 0;
        for index in 0..self.schedule.lists[list].runs.as_slice().len() {
            let mut run = self.schedule.lists[list].runs.as_slice()[index];
            while let Some(&ScheduleEntry { rank, .. }) =
                self.schedule.lists[list].entries.get(entry)
            {
                let orders = &self.store.pool_at(run.pool).orders;
                let orders = &orders[run.start as usize..run.end as usize];
                if orders.last().is_none_or(|&last| last < rank) {
                    break;
                }
                let split = run.start + orders.partition_point(|&order| order < rank) as u32;
                self.tick_run(Run { end: split, ..run }, list_id, time);
                run.start = split;
                entry = self.tick_entries(pass, list, entry);
            }
            self.tick_run(run, list_id, time);
        }
        while entry < self.schedule.lists[list].entries.len() {
            entry = self.tick_entries(pass, list, entry);
        }
    }

    #[inline]
    fn tick_run(&mut self, mut run: Run, list_id: TickListId, time: TickTime) {
        let pool = self.store.pool_at(run.pool);
        let is_running = self.pause.is_running();
        if !is_running || pool.layout.ticks[list_id.index()].needs_world {
            match pool.layout.ticks[list_id.index()].hooks[..] {
                [only] if is_running => self.tick_with_one_hook(run, only, list_id, time),
                _ if is_running || pool.may_ignore_pause => {
                    run.rows().for_each(|row| self.tick_row(row, list_id, time))
                }
                _ => {}
            }
            return;
        }
        while run.start < run.end {
            let ticked = self.tick_inline(run, list_id, time);
            if ticked == 0 {
                self.tick_row(Row { pool: run.pool, index: run.start }, list_id, time);
            }
            run.start += ticked.max(1);
        }
    }

    /// The fast path: ticks as many of the first rows of `run` as need no checks, and returns their number.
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
        for TickError { index, part, cause } in
            std::mem::take(&mut self.schedule.scratch.tick_errors)
        {
            self.report_hook_error(Row { pool, index }, part, time.hook_name(), cause);
        }
    }

    /// `tick_row` for each row, without its loop.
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

    /// The flags are read again before each hook, since the one before may have changed anything.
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

    /// Ticks the guest whose objects start at `first` in the list, and returns where they end.
    fn tick_entries(&mut self, pass: &mut TickPass, list: usize, first: usize) -> usize {
        let (time, entries) = (pass.time, &self.schedule.lists[list].entries);
        let order = entries[first].order;
        let end = first + entries[first..].iter().take_while(|entry| entry.order == order).count();
        for index in first..end {
            match self.schedule.lists[list].entries[index] {
                ScheduleEntry { is_linked: true, object, .. } => {
                    pass.ready_queue.push(object, order)
                }
                ScheduleEntry { object, .. } => self.tick_object(object, time),
            }
        }
        while let Some(object) = pass.ready_queue.next(
            &self.schedule.frame_prerequisites,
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

    fn tick_if_due(&mut self, place: Place, hook: Hook<f32>, time: TickTime) {
        if !self.may_tick(place) {
            return;
        }
        let mut dt = time.dt;
        if let Some(interval) = self.interval_at(place).filter(|_| !time.fixed) {
            let waited = &mut self.schedule.overrides_mut(self.store.target(place)).waited;
            *waited += time.span;
            if *waited < interval {
                return;
            }
            dt = std::mem::take(waited).seconds() as f32;
            if interval == Span::ZERO {
                self.update_tick_checks(place.row);
            }
        }
        self.run_hook(place, time.hook_name(), hook, dt);
    }

    fn may_tick(&self, place: Place) -> bool {
        self.pause_allows_tick(place)
            && !self.store.flags(place.row).intersects(RowFlags::DORMANT)
            && !self.store.state(place.row.part(ACTOR)).intersects(ObjectState::TICK_OFF)
            && self.store.state(place).can_tick()
    }

    /// Whether a linked object was in its actor's group when the frame began.
    fn is_listed_with_actor(&self, object: Target) -> bool {
        let Some(row) = self.store.row(object.actor) else { return false };
        let order = self.store.order(row);
        self.schedule.lists.iter().any(|list| {
            [object, object.actor.into()].into_iter().all(|object| {
                list.entries
                    .binary_search(&ScheduleEntry { rank: order, order, object, is_linked: true })
                    .is_ok()
            })
        })
    }

    /// Whether a linked object, or for an actor a component that goes with it, would tick in this
    /// lap if its turn came now.
    fn has_work(&self, object: Target, time: TickTime) -> bool {
        let Some(place) = self.store.place(object) else { return false };
        let order = self.store.order(place.row);
        let would_tick = |place: Place| {
            let waited = self.schedule.overrides(self.store.target(place)).map(|t| t.waited);
            let is_due = |interval| waited.unwrap_or_default() + time.span >= interval;
            self.store.info(place).object.hooks.tick_of(time.fixed).is_some()
                && self.may_tick(place)
                && (time.fixed || self.interval_at(place).is_none_or(is_due))
        };
        Phase::ALL.into_iter().any(|phase| {
            let entries =
                &self.schedule.lists[TickListId { fixed: time.fixed, phase }.index()].entries;
            let key = ScheduleEntry { rank: order, order, object, is_linked: true };
            let Ok(found) = entries.binary_search(&key) else { return false };
            let covered = |entry: &&ScheduleEntry| {
                entry.order == order && (place.part == ACTOR || **entry == key)
            };
            entries[found..]
                .iter()
                .take_while(covered)
                .filter_map(|g| self.store.place(g.object))
                .any(would_tick)
        })
    }
}
