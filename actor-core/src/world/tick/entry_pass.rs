//! The part of the tick pass that ticks schedule entries.

use std::ops::Range;

use super::entry::{EntryCursor, Route, ScheduleEntry};
use super::pass::{ListPass, TickPass, TickTime};
use super::phase::{TickListId, TickPhase};
use crate::id::{ACTOR, Part, Target};
use crate::object::attached_tick::DueTick;
use crate::world::World;
use crate::world::storage::flags::RowFlags;
use crate::world::storage::place::{Place, Row};

/// The most entries that one loop over attached components takes.
const MAX_STRETCH: usize = 64;

impl World {
    /// Handles the entries from index `next` on whose rank is less than `bound`.
    ///
    /// The case that is inlined here is a single attached component between two rows, which is how most games have them.
    #[inline(always)]
    pub(super) fn tick_entries_before(
        &mut self,
        bound: u64,
        pass: &mut TickPass,
        list: &ListPass,
        next: usize,
    ) -> EntryCursor {
        if let Some([entry, after, ..]) = self.schedule.lists[list.index].entries.get(next..)
            && let (
                &ScheduleEntry { rank, place, route: Route::Attached { cell, hook, .. }, .. },
                next_rank,
            ) = (entry, after.rank)
            && rank < bound
            && next_rank >= bound
            && self.pause.is_running()
            && self.store.reach_attached_tick(place, cell)
        {
            self.run_hook(place, list.time.hook_name(), hook, list.time.dt);
            return EntryCursor { next: next + 1, rank: next_rank };
        }
        self.tick_any_entries_before(bound, pass, list, next)
    }

    /// The general case of `tick_entries_before`.
    #[inline(never)]
    pub(super) fn tick_any_entries_before(
        &mut self,
        bound: u64,
        pass: &mut TickPass,
        list: &ListPass,
        mut next: usize,
    ) -> EntryCursor {
        // As in `tick_run`, this keeps the work that an outbox makes useless in proportion.
        let mut most = 8;
        loop {
            let entries = &self.schedule.lists[list.index].entries[next..];
            let Some(&ScheduleEntry { rank, place, route, .. }) = entries.first() else {
                return EntryCursor { next, rank: u64::MAX };
            };
            if rank >= bound {
                return EntryCursor { next, rank };
            }
            match route {
                Route::Linked => next = self.tick_linked_entries(pass, list.index, next),
                Route::Attached { cell, hook, .. }
                    if self.pause.is_running() && self.store.reach_attached_tick(place, cell) =>
                {
                    let is_alike = |entry: &ScheduleEntry| {
                        entry.rank < bound
                            && matches!(entry.route, Route::Attached { cell: other, .. } if other.column == cell.column)
                    };
                    if entries.get(1).is_some_and(is_alike) {
                        let count = self.tick_attached_stretch(
                            next..next + most.min(entries.len()),
                            bound,
                            cell.column,
                            list,
                        );
                        most = MAX_STRETCH.min(2 * count);
                        next += count;
                    } else {
                        self.run_hook(place, list.time.hook_name(), hook, list.time.dt);
                        next += 1;
                    }
                }
                Route::Attached { cell, .. } if self.store.is_switched_off(cell) => next += 1,
                Route::Attached { .. } | Route::Checked => {
                    self.tick_entry_if_due(place.row, place.part, &list.time);
                    next += 1;
                }
            }
        }
    }

    /// Ticks the leading entries of `range` that are in one column and need no further checks, in one loop. The first
    /// must be such an entry. Returns how many entries that was, those of dormant actors included.
    #[inline(never)]
    fn tick_attached_stretch(
        &mut self,
        range: Range<usize>,
        bound: u64,
        column: u32,
        list: &ListPass,
    ) -> usize {
        let entries = &self.schedule.lists[list.index].entries[range.clone()];
        let states = &self.store.attachments().columns()[column as usize].ticks[..];
        let due = &mut self.schedule.scratch.due_ticks;
        due.resize(
            MAX_STRETCH,
            DueTick { place: Row { pool: 0, index: 0 }.part(ACTOR), index: 0, sibling: ACTOR },
        );
        let (mut count, mut due_count) = (0, 0);
        let (mut pool, mut pool_flags) = (u32::MAX, &[][..]);
        for &ScheduleEntry { rank, place, route, .. } in entries {
            let Route::Attached { cell, sibling, .. } = route else { break };
            if rank >= bound || cell.column != column {
                break;
            }
            if place.row.pool != pool {
                (pool, pool_flags) = (place.row.pool, &self.store.pool(place.row).flags[..]);
            }
            // Gaps are unpredictable, so they are skipped without a branch. An actor whose ticks are off needs checks.
            let flags = pool_flags[place.row.index as usize];
            let is_awake = !flags.intersects(RowFlags::DORMANT);
            if is_awake
                & (flags.intersects(RowFlags::NEEDS_TICK_CHECKS)
                    | !states[cell.index as usize].is_always_due())
            {
                break;
            }
            due[due_count] = DueTick { place, index: cell.index, sibling };
            due_count += usize::from(is_awake);
            count += 1;
        }

        let due = std::mem::take(due);
        self.note_ticking(due[..due_count].first().map(|it| it.place));
        let (store, globals) = self.store_mut_and_globals();
        let stop =
            store.tick_attached(column, &due[..due_count], list.time.fixed, list.time.dt, globals);
        let stop = stop.map(|(position, outcome)| (due[position].place, outcome));
        self.schedule.scratch.due_ticks = due;
        let Some((place, outcome)) = stop else { return count };
        self.call_stack.set_running(place);
        self.finish_hook(place.row, place.part, list.time.hook_name(), outcome);
        self.schedule.lists[list.index].entries[range]
            .iter()
            .take_while(|entry| entry.place != place)
            .count()
            + 1
    }

    #[inline(never)]
    fn tick_entry_if_due(&mut self, row: Row, part: Part, time: &TickTime) {
        // An empty row no longer has the entry's component.
        if !self.store.flags(row).intersects(RowFlags::DORMANT)
            && let Some(tick) = self.store.info(row.part(part)).object.hooks.tick_of(time.fixed)
        {
            self.note_ticking(Some(row.part(part)));
            self.tick_if_due(row, part, tick.call, time);
        }
    }

    /// Handles all the entries of a linked actor. They go into the ready queue, and then everything in the queue that
    /// is ready ticks, which includes earlier followers that were waiting for this actor.
    #[inline(never)]
    fn tick_linked_entries(&mut self, pass: &mut TickPass, list: usize, first: usize) -> usize {
        let time = pass.time;
        let entries = &self.schedule.lists[list].entries;
        let order = entries[first].order;
        let end = first + entries[first..].iter().take_while(|entry| entry.order == order).count();
        for entry in &entries[first..end] {
            pass.ready_queue.push(entry.object(), order);
        }
        while let Some(object) = pass.ready_queue.pop_ready(
            &self.schedule.prerequisites_at_frame_start,
            |object| self.has_work(object, time),
            |object| self.is_listed_with_actor(object),
        ) {
            if let Some(place) = self.store.place(object) {
                self.tick_entry_if_due(place.row, place.part, &time);
            }
        }
        end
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
                entry.order == order && (place.part == ACTOR || entry.object() == object)
            };
            let entries = list.entries[index..].iter().take_while(belongs_to_object);
            entries
                .filter_map(|entry| self.store.place(entry.object()))
                .any(|place| self.would_tick(place, time))
        })
    }

    /// Whether the object has this kind of tick and `tick_if_due` would run it. This changes nothing.
    fn would_tick(&self, place: Place, time: TickTime) -> bool {
        self.store.info(place).object.hooks.tick_of(time.fixed).is_some()
            && self.pause_allows_tick(place)
            && self
                .store
                .interval_if_switched_on(place)
                .is_some_and(|interval| time.fixed || interval.is_due(time.span))
    }
}
