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
use crate::collections::erased_vec::ErasedVec;
use crate::collections::tracked::{Table, Tracked, copy_runs};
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
    /// Whether one of these actors may have a collider, so that its changes must reach the broad phase.
    pub tracks_changes: bool,
    /// Whether a collider has been attached to one of them at run time.
    pub has_attached_colliders: bool,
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
            has_attached_colliders: false,
            may_ignore_pause: layout
                .initial_states
                .iter()
                .any(|s| s.intersects(ObjectFlags::IGNORES_PAUSE)),
            layout,
        }
    }

    /// Returns a new, empty pool of the same type.
    pub fn empty(&self) -> Self {
        Self::new(Arc::clone(&self.layout), self.column.empty(), self.main)
    }

    #[inline]
    pub fn len(&self) -> u32 {
        self.ids.len() as u32
    }

    /// Appends a row to every array but `column`. Its objects get the type's initial states, or its started ones if
    /// `flags` says that the actor has started.
    #[inline(always)]
    pub fn push(&mut self, id: ActorId, flags: RowFlags, order: u64) {
        if self.ids.len() == self.ids.capacity() {
            self.grow();
        }
        self.ids.push(id);
        self.flags.push(flags);
        self.orders.push(order);
        let Layout { initial_states, started_states, initial_intervals, .. } = &*self.layout;
        // There are so few states that a loop is faster than the `memcpy` call of `extend_from_slice`.
        for &state in
            if flags.contains(RowFlags::STARTED) { started_states } else { initial_states }
        {
            self.states.push(state);
        }
        if let Some(intervals) = &mut self.intervals {
            intervals.extend_from_slice(initial_intervals);
        }
    }

    #[cold]
    fn grow(&mut self) {
        reserve_by_quarter(&mut self.ids, 1);
        reserve_by_quarter(&mut self.flags, 1);
        reserve_by_quarter(&mut self.orders, 1);
        reserve_by_quarter(&mut self.states, self.layout.parts.len());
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
}

impl Table for Pool {
    fn row_count(&self) -> usize {
        self.ids.len()
    }
}

impl Tracked<Pool> {
    /// Makes this pool a copy of `source`, and returns whether the rows were copied. `staged` is as for
    /// [`Column::copy_from`].
    ///
    /// If the actor type cannot be cloned, this pool is left empty. That is an error only if `source` still has an
    /// actor. If all of its rows are gaps, the result is `Ok(false)`.
    pub fn copy_from(
        &mut self,
        source: &Self,
        staged: Option<&mut ErasedVec>,
    ) -> Result<bool, Error> {
        let Pool {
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
            has_attached_colliders,
            may_ignore_pause,
            layout,
        } = &**source;
        if !ids.is_empty() && *empty_rows == ids.len() && column.check_clone().is_err() {
            *self = Self::new(source.empty());
            return Ok(false);
        }
        let (pool, runs) = self.begin_copy(source);
        pool.column.copy_from(column, runs, staged)?;
        copy_runs(&mut pool.ids, ids, runs, 1);
        copy_runs(&mut pool.flags, flags, runs, 1);
        copy_runs(&mut pool.orders, orders, runs, 1);
        copy_runs(&mut pool.states, states, runs, *part_count as usize);
        match (&mut pool.intervals, intervals) {
            (Some(own), Some(intervals)) => {
                copy_runs(own, intervals, runs, layout.ticking_parts.len())
            }
            (own, _) => own.clone_from(intervals),
        }
        pool.part_count = *part_count;
        pool.first_living = *first_living;
        pool.layout.clone_from(layout);
        pool.empty_rows = *empty_rows;
        pool.main = *main;
        pool.tracks_changes = *tracks_changes;
        pool.has_attached_colliders = *has_attached_colliders;
        pool.may_ignore_pause = *may_ignore_pause;
        Ok(true)
    }

    /// Removes the empty rows, keeps the others in order, and updates their slots. `pool` is this pool's own number.
    pub fn compact(
        &mut self,
        pool: u32,
        slots: &mut Slots,
        Compaction { kept_before, kept_rows }: &mut Compaction,
    ) {
        let first_gap = RowFlags::count_leading_without(&self.flags, RowFlags::VACANT);
        let Pool {
            column,
            ids,
            flags,
            orders,
            states,
            intervals,
            layout,
            first_living,
            empty_rows,
            ..
        } = self.edit_run(first_gap as u32..self.len());
        // The loop is branchless, because gaps are unpredictable: it lists every row, and advances `kept` only past
        // those that stay.
        kept_before.resize(flags.len() + 1, 0);
        kept_rows.resize(flags.len(), 0);
        let mut kept = 0;
        for ((index, flags), before) in (0..).zip(flags.iter()).zip(kept_before.iter_mut()) {
            *before = kept as u32;
            kept_rows[kept] = index;
            kept += usize::from(!flags.intersects(RowFlags::VACANT));
        }
        kept_before[flags.len()] = kept as u32;
        let kept_rows = &kept_rows[..kept];

        column.compact(first_gap, &kept_rows[first_gap..]);
        let len = ids.len();
        let (flags_slice, orders_slice) = (&mut flags[..len], &mut orders[..len]);
        for (new, &old) in kept_rows.iter().enumerate().skip(first_gap) {
            let (id, old) = (ids[old as usize], old as usize);
            ids[new] = id;
            flags_slice[new] = flags_slice[old];
            orders_slice[new] = orders_slice[old];
            slots.relocate(id, Row { pool, index: new as u32 });
        }
        ids.truncate(kept);
        flags.truncate(kept);
        orders.truncate(kept);
        gather_rows(states, layout.parts.len(), first_gap, kept_rows);
        if let Some(intervals) = intervals {
            gather_rows(intervals, layout.ticking_parts.len(), first_gap, kept_rows);
        }
        *empty_rows = 0;
        *first_living = 0;
    }
}

/// How a compaction has moved a pool's rows. The caller keeps it, for its memory.
#[derive(Default)]
pub(crate) struct Compaction {
    /// Entry `i` is how many of the first `i` rows were kept, which maps old rows to new ones.
    pub kept_before: Vec<u32>,
    /// The old index of each row that was kept.
    kept_rows: Vec<u32>,
}

/// Keeps the rows `kept_rows` of a table that is `width` wide. Those before `first_moved` are in place already.
fn gather_rows<T: Copy>(table: &mut Vec<T>, width: usize, first_moved: usize, kept_rows: &[u32]) {
    let cells = table.as_mut_slice();
    // The rows are so narrow that a loop for each column is faster than a copy for each row. No two columns overlap.
    for column in 0..width {
        for (new, &old) in kept_rows.iter().enumerate().skip(first_moved) {
            cells[new * width + column] = cells[old as usize * width + column];
        }
    }
    table.truncate(kept_rows.len() * width);
}
