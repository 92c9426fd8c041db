//! Whether an object's tick is due, as far as its switches and its interval decide.

use super::attached::Cell;

use super::flags::{ObjectFlags, RowFlags};
use super::interval::TickInterval;
use super::layout::TickHook;
use super::place::Place;
use super::pool::Pool;
use super::runs::Run;
use super::store::Store;
use crate::time::Span;
use crate::world::tick::phase::TickListId;

impl Store {
    /// Returns an object's interval if the switches of the object and its actor all let it tick.
    #[inline(always)]
    pub fn interval_if_switched_on(&self, place: Place) -> Option<TickInterval> {
        let (pool, index) = (self.pool(place.row), place.row.index);
        let states = &pool.states[pool.states_of(index)];
        if pool.flags[index as usize].intersects(RowFlags::DORMANT)
            || states[0].intersects(ObjectFlags::TICK_OFF)
        {
            return None;
        }
        match states.get(place.part as usize) {
            Some(state) if pool.intervals.is_none() => state.can_tick().then(TickInterval::default),
            Some(state) => state.can_tick().then(|| self.interval(place)),
            None => {
                let cell = self.cell(place)?;
                self.attachments.tick_state(cell).can_tick.then(|| self.attachments.interval(cell))
            }
        }
    }

    /// Whether an attached component's tick is certain to be due in a running world. If so, the store remembers where
    /// the component is, for its hook.
    #[inline(always)]
    pub fn reach_attached_tick(&mut self, place: Place, cell: Cell) -> bool {
        // An actor whose ticks are switched off needs checks.
        let is_due =
            !self.flags(place.row).intersects(RowFlags::DORMANT | RowFlags::NEEDS_TICK_CHECKS)
                && self.attachments.tick_state(cell).is_always_due();
        self.attachments.last_ticked = Some((place, cell));
        is_due
    }

    /// Whether an attached component's own switches keep it from ticking.
    #[inline]
    pub fn is_switched_off(&self, cell: Cell) -> bool {
        !self.attachments.tick_state(cell).can_tick
    }

    /// Counts the leading rows of `run` in which no tick of the list is due in a frame of this length, and adds that
    /// frame to their intervals. A row with a flag of `skipped` has no ticks. The world must be running.
    pub fn skip_idle_rows(
        &mut self,
        run: Run,
        skipped: RowFlags,
        list: TickListId,
        frame: Span,
    ) -> u32 {
        // The rows that this writes are known only at the end, and are marked there.
        let pool = &mut self.pools[run.pool as usize];
        let Pool { flags, states, intervals, part_count, layout, .. } = pool.edit_header();
        let hooks = &layout.ticks[list.index()].hooks[..];
        let (width, interval_width) = (*part_count as usize, layout.ticking_parts.len());
        // A `fixed_tick` has no interval.
        let intervals = intervals.as_deref_mut().filter(|_| !list.fixed).unwrap_or_default();
        let (start, end) = (run.start as usize, run.end as usize);
        let mut index = start;
        while index < end {
            if let [hook] = hooks
                && !intervals.is_empty()
            {
                let rows = (flags[index..end].iter())
                    .zip(states[index * width..end * width].chunks_exact(width))
                    .zip(
                        intervals[index * interval_width..end * interval_width]
                            .chunks_exact_mut(interval_width),
                    );
                index += wait_with_one_hook(*hook, rows, skipped, frame);
                if index == end {
                    break;
                }
            }
            if flags[index].intersects(skipped) {
                index += RowFlags::count_leading_with(&flags[index..end], skipped);
                continue;
            }
            let states = &states[index * width..][..width];
            if !states[0].intersects(ObjectFlags::TICK_OFF) {
                let intervals = intervals.get_mut(index * interval_width..).unwrap_or_default();
                if !wait_unless_due(hooks, states, intervals, frame) {
                    break;
                }
            }
            index += 1;
        }
        if !intervals.is_empty() {
            pool.edit_run(run.start..index as u32);
        }
        (index - start) as u32
    }
}

/// Adds a frame to the intervals of one actor's hooks and returns true, unless one of the hooks is due.
#[inline(always)]
fn wait_unless_due(
    hooks: &[TickHook],
    states: &[ObjectFlags],
    intervals: &mut [TickInterval],
    frame: Span,
) -> bool {
    let switched_on = || hooks.iter().filter(|hook| states[hook.part as usize].can_tick());
    for hook in switched_on() {
        if intervals.get(hook.interval as usize).is_none_or(|interval| interval.is_due(frame)) {
            return false;
        }
    }
    for hook in switched_on() {
        intervals[hook.interval as usize].waited += frame;
    }
    true
}

/// The common case of `skip_idle_rows` as a tight loop: counts the leading rows whose one hook is switched on and is not
/// due, and adds the frame to their intervals.
#[inline(always)]
fn wait_with_one_hook<'a>(
    hook: TickHook,
    rows: impl Iterator<Item = ((&'a RowFlags, &'a [ObjectFlags]), &'a mut [TickInterval])>,
    skipped: RowFlags,
    frame: Span,
) -> usize {
    let mut count = 0;
    for ((flags, states), intervals) in rows {
        let interval = &mut intervals[hook.interval as usize];
        let state = states[hook.part as usize] | (states[0] & ObjectFlags::TICK_OFF);
        if flags.intersects(skipped) | !state.can_tick() | interval.is_due(frame) {
            break;
        }
        interval.waited += frame;
        count += 1;
    }
    count
}
