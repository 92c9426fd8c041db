//! [`Tracked`]: a table that knows which of its rows differ from those of a copy.

use std::ops::{Deref, Index, IndexMut, Range};

use super::capacity::room_for_copy;
use super::row_stamps::RowStamps;

/// Anything that consists of numbered rows.
pub(crate) trait Table {
    fn row_count(&self) -> usize;
}

/// A table with a [change stamp](super::stamp) for each row.
///
/// It has `Deref` and no `DerefMut`, so code that writes to the table must say which rows it writes. Appending a row counts
/// as writing it. Removing rows from the end does not.
#[derive(Debug, Default)]
pub(crate) struct Tracked<T> {
    table: T,
    stamps: RowStamps,
}

impl<T> Deref for Tracked<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.table
    }
}

impl<T: Table> Tracked<T> {
    pub fn new(table: T) -> Self {
        Self { table, stamps: RowStamps::default() }
    }

    /// Whether `edit` has anything to record. It has not until the table is first compared.
    #[inline(always)]
    pub fn needs_marks(&mut self) -> bool {
        self.stamps.needs_marks()
    }

    /// Borrows the table in order to write one row.
    #[inline(always)]
    pub fn edit(&mut self, row: u32) -> &mut T {
        self.stamps.mark(row as usize);
        &mut self.table
    }

    /// Borrows the table in order to write consecutive rows.
    #[inline(always)]
    pub fn edit_run(&mut self, rows: Range<u32>) -> &mut T {
        self.stamps.mark_run(rows.start as usize..rows.end as usize);
        &mut self.table
    }

    /// Borrows the table in order to write any of its rows.
    #[inline]
    pub fn edit_all(&mut self) -> &mut T {
        self.edit_run(0..u32::MAX)
    }

    /// Borrows the table in order to write the given rows.
    #[inline]
    pub fn edit_each(&mut self, rows: impl Iterator<Item = u32>) -> &mut T {
        if self.stamps.needs_marks() {
            for row in rows {
                self.stamps.mark(row as usize);
            }
        }
        &mut self.table
    }

    /// Borrows the table in order to write what belongs to no row, or a row that the caller marks by another borrow.
    #[inline(always)]
    pub fn edit_header(&mut self) -> &mut T {
        &mut self.table
    }

    /// Returns this table, and the rows of `other` that it lacks or may hold differently, as ascending runs.
    pub fn compare(&mut self, other: &Self) -> (&T, &[Range<usize>]) {
        let lens = [self.table.row_count(), other.row_count()];
        (&self.table, self.stamps.compare(&other.stamps, lens, false))
    }

    /// As `compare`, and from now on this table counts as a copy of `source`. The caller must make it one, by copying those
    /// rows and the header and removing the rows that `source` lacks, or else must discard it.
    pub fn begin_copy(&mut self, source: &Self) -> (&mut T, &[Range<usize>]) {
        let lens = [self.table.row_count(), source.row_count()];
        (&mut self.table, self.stamps.compare(&source.stamps, lens, true))
    }
}

/// Makes `list` a copy of `source`, given the runs in which they differ. A row is `width` elements.
pub(crate) fn copy_runs<T: Clone>(
    list: &mut Vec<T>,
    source: &[T],
    runs: &[Range<usize>],
    width: usize,
) {
    list.truncate(source.len());
    let common = list.len();
    for run in runs {
        let elements = common.min(run.start * width)..common.min(run.end * width);
        list[elements.clone()].clone_from_slice(&source[elements]);
    }
    list.reserve_exact(room_for_copy(source.len(), common, list.capacity()));
    list.extend_from_slice(&source[common..]);
}

/// A `Vec` whose `clone_from` skips the elements that it shares with the source.
pub(crate) type TrackedVec<T> = Tracked<Vec<T>>;

impl<T> Table for Vec<T> {
    #[inline]
    fn row_count(&self) -> usize {
        self.len()
    }
}

impl<T> TrackedVec<T> {
    #[inline]
    pub fn push(&mut self, value: T) {
        self.stamps.mark(self.table.len());
        self.table.push(value);
    }

    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        self.table.pop()
    }

    #[inline]
    pub fn swap_remove(&mut self, index: usize) -> T {
        self.stamps.mark(index);
        self.table.swap_remove(index)
    }

    /// Appends copies of `value` until there are at least `len` elements.
    #[inline]
    pub fn grow_to(&mut self, len: usize, value: T)
    where
        T: Clone,
    {
        if self.table.len() < len {
            self.stamps.mark_run(self.table.len()..len);
            self.table.resize(len, value);
        }
    }
}

impl<T> Index<usize> for TrackedVec<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        &self.table[index]
    }
}

impl<T> IndexMut<usize> for TrackedVec<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut T {
        self.stamps.mark(index);
        &mut self.table[index]
    }
}

impl<T: Clone> Clone for TrackedVec<T> {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        let (list, runs) = self.begin_copy(source);
        copy_runs(list, source, runs, 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::rng::Rng;

    #[test]
    fn a_copy_equals_its_source_whatever_the_history_of_either() {
        let mut rng = Rng::new(3);
        let mut lists: [TrackedVec<u32>; 4] = Default::default();
        for value in 0..20_000 {
            let [to, from] = [(); 2].map(|()| rng.range(0..4_u32) as usize);
            let len = lists[to].len();
            let index = rng.range(0..len as u32 + 1) as usize;
            match rng.range(0..40) {
                0 => lists[to].grow_to(rng.range(0..9000_u32) as usize, value),
                1 => lists[to].edit_header().truncate(index),
                2..5 => {
                    let end = len.min(index + rng.range(0..200_u32) as usize);
                    lists[to].edit_run(index as u32..end as u32)[index..end].fill(value);
                }
                5..10 => lists[to].push(value),
                10..15 => _ = lists[to].pop(),
                15..18 if index < len => _ = lists[to].swap_remove(index),
                18..28 if index < len => lists[to][index] = value,
                _ => {
                    if let Ok([to, from]) = lists.get_disjoint_mut([to, from]) {
                        to.clone_from(from);
                        assert!(**to == **from);
                        assert!(to.compare(from).1.is_empty());
                    }
                }
            }
        }
    }

    #[test]
    fn only_the_rows_that_either_side_has_written_differ() {
        let mut list = Tracked::new(vec![0; 10_000]);
        let mut copy = list.clone();
        list[5000] = 1;
        list.edit_run(60..70);
        list.push(1);
        copy[7] = 1;
        assert_eq!(copy.compare(&list).1, [7..8, 60..70, 5000..5001, 10_000..10_001]);
    }
}
