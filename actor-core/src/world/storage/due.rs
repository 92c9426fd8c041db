//! Whether an object's tick is due, as far as its switches and its interval decide.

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
                let attached = self.attachments.find(pool.ids[index as usize], place.part)?;
                attached.state.can_tick().then(|| self.attachments.interval(attached.cell))
            }
        }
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
        let Pool { flags, states, intervals, part_count, layout, .. } =
            &mut self.pools[run.pool as usize];
        let hooks = &layout.ticks[list.index()].hooks[..];
        let (width, interval_width) = (*part_count as usize, layout.ticking_parts.len());
        // A `fixed_tick` has no interval.
        let intervals = intervals.as_deref_mut().filter(|_| !list.fixed).unwrap_or_default();
        let (start, end) = (run.start as usize, run.end as usize);
        let mut index = start;
        while index < end {
            if flags[index].intersects(skipped) {
                index += RowFlags::count_leading_with(&flags[index..end], skipped);
                continue;
            }
            let states = &states[index * width..][..width];
            if !states[0].intersects(ObjectFlags::TICK_OFF) {
                let intervals = intervals.get_mut(index * interval_width..).unwrap_or_default();
                let is_idle = match hooks {
                    // The common case needs no loops.
                    [hook] => wait_unless_due(&[*hook], states, intervals, frame),
                    _ => wait_unless_due(hooks, states, intervals, frame),
                };
                if !is_idle {
                    break;
                }
            }
            index += 1;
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
