//! Copying the rows of a column of the game's own values, whose `Clone` or `Drop` may panic.
//!
//! A snapshot clones straight into its columns, and is discarded if that fails. A restore must happen wholly or not at
//! all, so it has three steps: it *stages* clones of the rows that differ, swaps those into the world, and then drops the
//! values that came out. Only the first and the last step run the game's code.

use std::ops::Range;

use crate::collections::erased_vec::ErasedVec;
use crate::error::Error;

/// The operations that are compiled for each type of cell.
pub(crate) trait ValueOps {
    /// Clones `rows` of `cells` over the elements of `to` from `at` on, and appends those that do not fit.
    fn clone_rows(
        &self,
        cells: &ErasedVec,
        rows: Range<usize>,
        to: &mut ErasedVec,
        at: usize,
    ) -> Result<(), Error>;

    /// Exchanges `rows` of `cells` with the elements of `other` from `at` on.
    fn swap_rows(
        &self,
        cells: &mut ErasedVec,
        rows: Range<usize>,
        other: &mut ErasedVec,
        at: usize,
    );
}

/// The values of a restore: first the clones that go into the store, and then the ones that they have replaced.
#[derive(Default)]
pub(crate) struct StagedValues {
    /// A list for each pool.
    pub(super) actors: Vec<ErasedVec>,
    /// A list for each column of attached components.
    pub(super) attached: Vec<ErasedVec>,
    /// The contents of the pools and columns that the restored world does not have.
    pub(super) surplus: Vec<ErasedVec>,
}

impl StagedValues {
    /// Drops the values, and keeps the memory of the lists that the next restore will use.
    pub fn clear(&mut self) {
        self.actors.iter_mut().for_each(ErasedVec::clear);
        self.attached.iter_mut().for_each(ErasedVec::clear);
        self.surplus.clear();
    }
}

/// The column that is being copied.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub cells: &'a ErasedVec,
    pub ops: &'a dyn ValueOps,
}

impl Source<'_> {
    /// Clones `runs` into the empty list `lists[number]`, which is added if it is the next one. `None` stands for all rows.
    pub fn stage(
        self,
        runs: Option<&[Range<usize>]>,
        lists: &mut Vec<ErasedVec>,
        number: usize,
    ) -> Result<(), Error> {
        if lists.len() == number {
            lists.push(self.cells.empty());
        }
        let (staged, all) = (&mut lists[number], 0..self.cells.len());
        let runs = runs.unwrap_or(std::slice::from_ref(&all));
        staged.adopt_type(self.cells);
        staged.reserve_for_copy(runs.iter().map(Range::len).sum());
        for run in runs.iter().filter(|run| !run.is_empty()) {
            self.ops.clone_rows(self.cells, run.clone(), staged, staged.len())?;
        }
        Ok(())
    }

    /// Makes `copy` equal to this column, given the runs in which they differ.
    ///
    /// If those have been `staged`, this cannot fail, and it leaves the values that it replaces there.
    pub fn copy_to(
        self,
        copy: &mut ErasedVec,
        runs: &[Range<usize>],
        staged: Option<&mut ErasedVec>,
    ) -> Result<(), Error> {
        if let Some(staged) = staged {
            self.swap_in(copy, runs, staged);
            return Ok(());
        }
        copy.adopt_type(self.cells);
        copy.truncate(copy.len().min(self.cells.len()));
        copy.reserve_for_copy(self.cells.len());
        for run in runs {
            self.ops.clone_rows(self.cells, run.clone(), copy, run.start)?;
        }
        Ok(())
    }

    fn swap_in(self, copy: &mut ErasedVec, runs: &[Range<usize>], staged: &mut ErasedVec) {
        // This includes the case in which `copy` has another type, since it then shares no row.
        if staged.len() == self.cells.len() {
            return std::mem::swap(copy, staged);
        }
        let mut swapped = 0;
        for run in runs {
            let rows = run.start.min(copy.len())..run.end.min(copy.len());
            self.ops.swap_rows(copy, rows.clone(), staged, swapped);
            swapped += rows.len();
        }
        staged.move_tail(swapped, copy);
        copy.move_tail(self.cells.len(), staged);
    }
}
