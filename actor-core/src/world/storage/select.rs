//! Visiting, in spawn order, the actors that have a certain kind of object.
//!
//! Each pool is in spawn order already, so this is a k-way merge, with a binary heap of one cursor for each pool that
//! has a match. It yields runs of rows, which are long wherever actors of one type were spawned together.

use smallvec::SmallVec;

use super::attached::column::AttachedColumn;
use super::flags::RowFlags;
use super::layout::Layout;
use super::place::Row;
use super::runs::Run;
use super::store::Store;
use crate::object::type_info::ObjectInfo;

/// An iterator over the runs of the selected rows. They may hold any flags, so the caller must skip what is absent.
///
/// It allocates only if more types match than its inline lists hold.
pub(crate) struct Selection<'s> {
    store: &'s Store,
    /// A min-heap by `order`.
    heap: SmallVec<[Cursor; 96]>,
    /// The types of attached component that match.
    columns: SmallVec<[&'s AttachedColumn; 16]>,
}

/// The next row of one pool.
#[derive(Clone, Copy)]
struct Cursor {
    /// That row's number in spawn order.
    order: u64,
    index: u32,
    pool: u32,
    /// Whether every row of the pool is selected. If not, those with one of the attached components are.
    is_whole: bool,
}

impl Store {
    /// Selects every actor of the types that pass `whole_pool`, and every other that has an attached component which
    /// passes `attached`.
    pub fn select(
        &self,
        whole_pool: impl Fn(&Layout) -> bool,
        attached: impl Fn(&ObjectInfo) -> bool,
    ) -> Selection<'_> {
        self.select_dyn(&whole_pool, &attached)
    }

    /// This is not generic, so that it is compiled only once.
    fn select_dyn(
        &self,
        whole_pool: &dyn Fn(&Layout) -> bool,
        attached: &dyn Fn(&ObjectInfo) -> bool,
    ) -> Selection<'_> {
        let columns = self.attachments.columns().iter().map(|column| &**column);
        let columns =
            columns.filter(|column| !column.is_empty() && attached(column.info.object)).collect();
        let mut selection = Selection { store: self, heap: SmallVec::new(), columns };
        for (number, pool) in (0..).zip(self.pools()) {
            if pool.first_living < pool.len() {
                let first = Cursor {
                    order: 0,
                    index: pool.first_living,
                    pool: number,
                    is_whole: whole_pool(&pool.layout),
                };
                selection.heap.extend(selection.seek(first));
            }
        }
        // A sorted list is a valid heap.
        selection.heap.sort_unstable_by_key(|cursor| cursor.order);
        selection
    }
}

impl Selection<'_> {
    /// Whether an attached component matches.
    #[inline]
    pub fn has_attached(&self) -> bool {
        !self.columns.is_empty()
    }

    /// The selected rows that have none of the flags in `unless`.
    #[inline]
    pub fn rows_unless(self, unless: RowFlags) -> impl Iterator<Item = Row> {
        let store = self.store;
        self.flat_map(Run::rows).filter(move |&row| !store.flags(row).intersects(unless))
    }

    /// Moves a cursor to the first selected row at or after its index.
    #[inline]
    fn seek(&self, mut cursor: Cursor) -> Option<Cursor> {
        let orders = &self.store.pool_at(cursor.pool).orders;
        if !cursor.is_whole {
            let mut first = orders.len() as u32;
            for rows in self.columns.iter().filter_map(|column| column.rows_in(cursor.pool)) {
                first = rows.first_in(cursor.index, first).unwrap_or(first);
            }
            cursor.index = first;
        }
        cursor.order = *orders.get(cursor.index as usize)?;
        Some(cursor)
    }

    /// Puts `cursor` in the place of the heap's root, and sifts it down.
    #[inline]
    fn replace_root(&mut self, cursor: Cursor) {
        let heap = self.heap.as_mut_slice();
        let mut hole = 0;
        while 2 * hole + 1 < heap.len() {
            let (left, right) = (2 * hole + 1, (2 * hole + 2).min(heap.len() - 1));
            // Which child is less is unpredictable, so it is chosen without a branch.
            let child = left + usize::from(heap[right].order < heap[left].order);
            if cursor.order < heap[child].order {
                break;
            }
            heap[hole] = heap[child];
            hole = child;
        }
        heap[hole] = cursor;
    }
}

impl Iterator for Selection<'_> {
    type Item = Run;

    #[inline]
    fn next(&mut self) -> Option<Run> {
        let (&cursor, others) = self.heap.split_first()?;
        let mut run = Run { pool: cursor.pool, start: cursor.index, end: cursor.index + 1 };
        // The run goes on up to the next row of any other pool, which is one of the root's two children.
        let limit = others.iter().take(2).map(|other| other.order).min().unwrap_or(u64::MAX);
        if !cursor.is_whole {
            let orders = &self.store.pool_at(run.pool).orders;
            while orders.get(run.end as usize).is_some_and(|&order| order < limit)
                && self
                    .columns
                    .iter()
                    .any(|column| column.has_row(Row { pool: run.pool, index: run.end }))
            {
                run.end += 1;
            }
        } else {
            run.end += self.store.count_before(
                Run { start: run.end, end: self.store.pool_at(run.pool).len(), ..run },
                limit,
            );
        }
        match self.seek(Cursor { index: run.end, ..cursor }) {
            Some(next) => self.replace_root(next),
            None => {
                let last = self.heap.pop()?;
                if !self.heap.is_empty() {
                    self.replace_root(last);
                }
            }
        }
        Some(run)
    }
}

impl Store {
    /// How many of a run's rows come before `order` in spawn order. It is an exponential search, so a small answer
    /// is found at once however long the run is.
    #[inline]
    pub fn count_before(&self, run: Run, order: u64) -> u32 {
        let orders = &self.pool_at(run.pool).orders[run.start as usize..run.end as usize];
        match orders {
            [first, ..] if *first >= order => return 0,
            [_, second, ..] if *second >= order => return 1,
            _ => {}
        }
        let (mut known, mut step) = (0, 1);
        while orders.get(known + step - 1).is_some_and(|&other| other < order) {
            known += step;
            step *= 2;
        }
        let unknown = &orders[known..orders.len().min(known + step - 1)];
        (known + unknown.partition_point(|&other| other < order)) as u32
    }
}
