//! All the attached components of one type.

use std::any::Any;

use smallvec::SmallVec;

use super::boxed::{BoxedComponent, ComponentOps};
use crate::collections::bit_set::BitSet;
use crate::collections::erased_vec::ErasedVec;
use crate::collections::tracked::{Table, Tracked, TrackedVec, copy_runs};
use crate::error::Error;
use crate::id::ActorId;
use crate::object::attached_tick::{AttachedContext, DueTick};
use crate::object::type_info::{ComponentInfo, Outcome, Wire};
use crate::world::storage::interval::TickInterval;
use crate::world::storage::place::Row;
use crate::world::storage::values::Source;

/// The siblings that met a component's requirements when it was attached.
pub(crate) type Wires = SmallVec<[Wire; 1]>;

/// What the tick pass first needs to know about an attached component, so that it need not search the actor's list.
#[derive(Clone, Copy)]
pub(crate) struct TickState {
    /// A copy of `ObjectFlags::can_tick`.
    pub can_tick: bool,
    /// Whether the component has ever had a tick interval.
    pub may_wait: bool,
}

impl TickState {
    /// Whether the component's own settings let it tick in every frame.
    #[inline]
    pub fn is_always_due(&self) -> bool {
        self.can_tick & !self.may_wait
    }
}

/// A slab of components, in no particular order. A component keeps its index until it is dropped.
pub(crate) struct AttachedColumn {
    pub info: &'static ComponentInfo,
    ops: &'static dyn ComponentOps,
    /// An `Option<C>` for each index.
    cells: ErasedVec,
    /// The slot of each component's actor.
    owners: Vec<u32>,
    /// These three are kept here, by index, so that an actor's list stays small.
    pub(super) wires: Vec<Wires>,
    pub ticks: Vec<TickState>,
    pub(super) intervals: Vec<TickInterval>,
    /// The indices of the empty cells.
    free: TrackedVec<u32>,
    /// For each pool, the rows that have a component of this type. Rows are in spawn order, so this lets an enumeration
    /// visit those actors in order, and no others.
    rows: Vec<BitSet>,
}

impl AttachedColumn {
    /// An empty column for the type of `component`.
    pub(super) fn for_type_of(component: &BoxedComponent) -> Self {
        Self::new(component.info, component.ops, component.cell.empty())
    }

    pub(super) fn empty(&self) -> Self {
        Self::new(self.info, self.ops, self.cells.empty())
    }

    fn new(info: &'static ComponentInfo, ops: &'static dyn ComponentOps, cells: ErasedVec) -> Self {
        let (owners, wires, ticks, intervals, free, rows) = Default::default();
        Self { info, ops, cells, owners, wires, ticks, intervals, free, rows }
    }

    /// The index that `insert` will use.
    pub(super) fn next_index(&self) -> u32 {
        self.free.last().copied().unwrap_or(self.cells.len() as u32)
    }

    /// Stores a component of an actor, and returns its index.
    pub(super) fn insert(
        &mut self,
        (id, row): (ActorId, Row),
        component: BoxedComponent,
        wires: Wires,
        can_tick: bool,
    ) -> u32 {
        let interval = TickInterval::initial(&self.info.object.defaults);
        let tick = TickState { can_tick, may_wait: interval.is_set() };
        let index = if let Some(index) = self.free.pop() {
            self.owners[index as usize] = id.slot;
            self.wires[index as usize] = wires;
            self.ticks[index as usize] = tick;
            self.intervals[index as usize] = interval;
            index
        } else {
            self.owners.push(id.slot);
            self.wires.push(wires);
            self.ticks.push(tick);
            self.intervals.push(interval);
            self.cells.len() as u32
        };
        component.move_to(&mut self.cells, index);
        self.add_row(row);
        index
    }

    /// Frees an index, and then drops its component, which may panic.
    pub(super) fn drop_cell(&mut self, index: u32) {
        self.free.push(index);
        self.ops.drop_cell(&mut self.cells, index);
    }

    #[inline]
    pub(super) fn get<C: 'static>(&self, index: u32) -> Option<&C> {
        self.cells.get::<Option<C>>(index)?.as_ref()
    }

    #[inline]
    pub(super) fn get_mut<C: 'static>(&mut self, index: u32) -> Option<&mut C> {
        self.cells.get_mut::<Option<C>>(index)?.as_mut()
    }

    #[inline]
    pub(super) fn get_any(&self, index: u32) -> Option<&dyn Any> {
        self.ops.get(&self.cells, index)
    }

    #[inline]
    pub(super) fn get_any_mut(&mut self, index: u32) -> Option<&mut dyn Any> {
        self.ops.get_mut(&mut self.cells, index)
    }

    /// Passes the components at `indices` to `take`, as disjoint borrows. The indices must be strictly ascending.
    pub(super) fn borrow_cells<'a>(
        &'a mut self,
        indices: &mut dyn Iterator<Item = u32>,
        take: &mut dyn FnMut(&'a mut dyn Any),
    ) {
        self.ops.borrow_cells(&mut self.cells, indices, take);
    }

    /// Runs the loop of [`tick_attached`](crate::object::attached_tick::tick_attached).
    pub(in crate::world::storage) fn tick(
        &mut self,
        due: &[DueTick],
        context: &mut AttachedContext<'_>,
    ) -> Option<(usize, Outcome)> {
        self.ops.tick(&mut self.cells, due, context)
    }

    /// Whether no actor has a component of this type.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.free.len() == self.cells.len()
    }

    /// The rows of a pool that have a component of this type, including one that was detached in this frame.
    #[inline]
    pub fn rows_in(&self, pool: u32) -> Option<&BitSet> {
        self.rows.get(pool as usize)
    }

    #[inline]
    pub fn has_row(&self, row: Row) -> bool {
        self.rows_in(row.pool).is_some_and(|rows| rows.contains(row.index))
    }

    pub(super) fn add_row(&mut self, row: Row) {
        if self.rows.len() <= row.pool as usize {
            self.rows.resize_with(row.pool as usize + 1, BitSet::default);
        }
        self.rows[row.pool as usize].insert(row.index);
    }

    pub(super) fn remove_row(&mut self, row: Row) {
        self.rows[row.pool as usize].remove(row.index);
    }

    /// Follows the compaction of a pool.
    pub(super) fn renumber(&mut self, pool: u32, kept_before: &[u32]) {
        if let Some(rows) = self.rows.get_mut(pool as usize) {
            rows.lower(kept_before);
        }
    }

    pub(super) fn as_source(&self) -> Source<'_> {
        Source { cells: &self.cells, ops: self.ops }
    }

    /// Removes all the components, and returns them. The column is then good only to be dropped.
    pub(super) fn take_cells(&mut self) -> ErasedVec {
        let empty = self.cells.empty();
        std::mem::replace(&mut self.cells, empty)
    }
}

impl Table for AttachedColumn {
    fn row_count(&self) -> usize {
        self.owners.len()
    }
}

impl Tracked<AttachedColumn> {
    /// Appends the slots of the actors whose components in `other` may differ from those here.
    pub(super) fn find_changes(&mut self, other: &Self, slots: &mut Vec<u32>) {
        for run in self.compare(other).1 {
            for index in run.clone() {
                if other.get_any(index as u32).is_some() {
                    slots.push(other.owners[index]);
                }
            }
        }
    }

    /// Makes this column a copy of `source`. `staged` is as for [`Source::copy_to`].
    pub(super) fn copy_from(
        &mut self,
        source: &Self,
        staged: Option<&mut ErasedVec>,
    ) -> Result<(), Error> {
        let AttachedColumn { info, ops, cells: _, owners, wires, ticks, intervals, free, rows } =
            &**source;
        let (column, runs) = self.begin_copy(source);
        column.info = info;
        column.ops = *ops;
        copy_runs(&mut column.owners, owners, runs, 1);
        copy_runs(&mut column.wires, wires, runs, 1);
        copy_runs(&mut column.ticks, ticks, runs, 1);
        copy_runs(&mut column.intervals, intervals, runs, 1);
        column.free.clone_from(free);
        column.rows.clone_from(rows);
        source.as_source().copy_to(&mut column.cells, runs, staged)
    }
}
