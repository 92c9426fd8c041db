//! The pool that holds all the actors of one type.

use std::sync::Arc;

use super::column::Column;
use super::flags::{ObjectFlags, RowFlags};
use super::interval::TickInterval;
use super::layout::Layout;
use super::place::Row;
use super::runs::Run;
use super::slots::Slots;
use crate::collections::capacity::reserve_by_quarter;
use crate::error::Error;
use crate::id::ActorId;

/// The actors of one type, in spawn order. The world's data about them is in parallel arrays (a structure of arrays),
/// so that a tick loop reads nothing but the actors.
pub(crate) struct Pool {
    pub column: Column,
    pub ids: Vec<ActorId>,
    pub flags: Vec<RowFlags>,
    /// Each actor's number in the spawn order of the whole world.
    pub orders: Vec<u64>,
    /// The state of each declared object, row by row, with `layout.parts.len()` entries for each row.
    pub states: Vec<ObjectFlags>,
    /// The tick intervals, row by row, with an entry for each of `layout.ticking_parts`. It is `None` until an actor
    /// of the pool has had an interval.
    pub intervals: Option<Vec<TickInterval>>,
    /// The length of `layout.parts`, which is read too often to go through that pointer.
    pub part_count: u32,
    /// No row before this one holds a living actor. Searches for the first actor start here.
    pub first_living: u32,
    /// The number of empty rows that are waiting for compaction.
    pub empty_rows: usize,
    /// If this pool holds a type's deferred actors, the number of that type's main pool.
    pub main: Option<u32>,
    /// Whether mutable borrows must be marked dirty, because changing one of these actors may move a collider or a
    /// child.
    pub tracks_changes: bool,
    /// Whether one of these actors may tick while the world is not running.
    pub may_ignore_pause: bool,
    pub layout: Arc<Layout>,
}

impl Pool {
    pub fn new(layout: Arc<Layout>, column: Column, main: Option<u32>) -> Self {
        Self {
            column,
            main,
            ids: Vec::new(),
            flags: Vec::new(),
            orders: Vec::new(),
            states: Vec::new(),
            intervals: layout
                .initial_intervals
                .iter()
                .any(|interval| interval.is_set())
                .then(Vec::new),
            part_count: layout.parts.len() as u32,
            first_living: 0,
            empty_rows: 0,
            tracks_changes: !layout.colliders.is_empty(),
            may_ignore_pause: layout
                .initial_states
                .iter()
                .any(|s| s.intersects(ObjectFlags::IGNORES_PAUSE)),
            layout,
        }
    }

    #[inline]
    pub fn len(&self) -> u32 {
        self.ids.len() as u32
    }

    /// Appends a row to every array but `column`, with the initial states of the type.
    #[inline]
    pub fn push(&mut self, id: ActorId, flags: RowFlags, order: u64) {
        if self.ids.len() == self.ids.capacity() {
            reserve_by_quarter(&mut self.ids, 1);
            reserve_by_quarter(&mut self.flags, 1);
            reserve_by_quarter(&mut self.orders, 1);
            reserve_by_quarter(&mut self.states, self.layout.parts.len());
        }
        self.ids.push(id);
        self.flags.push(flags);
        self.orders.push(order);
        // There are so few states that a loop is faster than the `memcpy` call of `extend_from_slice`.
        for &state in &self.layout.initial_states {
            self.states.push(state);
        }
        if let Some(intervals) = &mut self.intervals {
            intervals.extend_from_slice(&self.layout.initial_intervals);
        }
    }

    /// The run of all the rows. `pool` is this pool's own number.
    pub fn all_rows(&self, pool: u32) -> Run {
        Run { pool, start: 0, end: self.len() }
    }

    /// The range of `states` that belongs to a row.
    #[inline]
    pub fn states_of(&self, index: u32) -> std::ops::Range<usize> {
        let width = self.part_count as usize;
        index as usize * width..(index as usize + 1) * width
    }

    /// The range of `intervals` that belongs to a row.
    #[inline]
    pub fn intervals_of(&self, index: u32) -> std::ops::Range<usize> {
        let width = self.layout.ticking_parts.len();
        index as usize * width..(index as usize + 1) * width
    }

    /// The intervals of every row, which are created if the pool has had none.
    pub fn intervals_mut(&mut self) -> &mut [TickInterval] {
        self.intervals.get_or_insert_with(|| self.layout.initial_intervals.repeat(self.ids.len()))
    }

    /// Moves `first_living` past the rows that have been destroyed.
    #[inline]
    pub fn skip_destroyed_rows(&mut self) {
        while self
            .flags
            .get(self.first_living as usize)
            .is_some_and(|flags| flags.intersects(RowFlags::ENDING))
        {
            self.first_living += 1;
        }
    }

    /// Makes this pool a copy of `source`, and returns whether the rows were copied.
    ///
    /// If the actor type cannot be cloned, this pool is left empty. That is an error only if `source` still has an
    /// actor. If all of its rows are gaps, the result is `Ok(false)`.
    pub fn copy_from(&mut self, source: &Self) -> Result<bool, Error> {
        let Self {
            column,
            ids,
            flags,
            orders,
            states,
            intervals,
            part_count,
            first_living,
            empty_rows,
            main,
            tracks_changes,
            may_ignore_pause,
            layout,
        } = source;
        if let Err(error) = column.copy_to(&mut self.column) {
            *self = Self::new(Arc::clone(layout), column.empty(), *main);
            return if *empty_rows == ids.len() { Ok(false) } else { Err(error) };
        }
        self.ids.clone_from(ids);
        self.flags.clone_from(flags);
        self.orders.clone_from(orders);
        self.states.clone_from(states);
        self.intervals.clone_from(intervals);
        self.part_count = *part_count;
        self.first_living = *first_living;
        self.layout.clone_from(layout);
        self.empty_rows = *empty_rows;
        self.main = *main;
        self.tracks_changes = *tracks_changes;
        self.may_ignore_pause = *may_ignore_pause;
        Ok(true)
    }

    /// Removes the empty rows, keeps the others in order, and updates their slots. `pool` is this pool's own number.
    /// `kept_before[i]` is set to how many of the first `i` rows were kept, which maps old rows to new ones.
    pub fn compact(&mut self, pool: u32, slots: &mut Slots, kept_before: &mut Vec<u32>) {
        let Self { column, ids, flags, orders, states, intervals, layout, .. } = self;
        let width = layout.parts.len();
        let first_gap =
            flags.iter().take_while(|flags| !flags.intersects(RowFlags::VACANT)).count();
        column.compact(first_gap, flags);
        if let Some(intervals) = intervals {
            let mut rows = flags
                .iter()
                .flat_map(|&flags| std::iter::repeat_n(flags, layout.ticking_parts.len()));
            intervals
                .retain(|_| rows.next().is_some_and(|flags| !flags.intersects(RowFlags::VACANT)));
        }
        kept_before.clear();
        kept_before.extend(0..=ids.len() as u32);
        let mut kept = first_gap;
        // The loop is branchless, because gaps are unpredictable: it copies every row, and advances `kept` only past
        // those that stay.
        for index in first_gap..ids.len() {
            ids[kept] = ids[index];
            flags[kept] = flags[index];
            orders[kept] = orders[index];
            for part in 0..width {
                states[kept * width + part] = states[index * width + part];
            }
            kept += usize::from(!flags[index].intersects(RowFlags::VACANT));
            kept_before[index + 1] = kept as u32;
        }
        ids.truncate(kept);
        flags.truncate(kept);
        orders.truncate(kept);
        states.truncate(kept * width);
        for (&id, index) in ids[first_gap..].iter().zip(first_gap as u32..) {
            slots.relocate(id, Row { pool, index });
        }
        self.empty_rows = 0;
        self.first_living = 0;
    }
}
