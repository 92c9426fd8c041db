//! The set of rows whose colliders must be read into the broad phase again.
//!
//! Rows are added at every mutable borrow, so adding must be cheap. The set is a list of runs, which may contain
//! duplicates: refreshing a row twice is harmless, and the inline tick loop can add a whole run in constant time. If
//! the list outgrows the number of actors, it is abandoned and every row counts as dirty, which bounds its memory.
//!
//! The collision pass also has to ask whether one particular row is dirty. For that, a row that is added singly is
//! stamped with the current epoch. Clearing the set only advances the epoch, and does not visit the stamps.

use crate::world::storage::flags::RowFlags;
use crate::world::storage::place::Row;
use crate::world::storage::runs::{Run, Runs};
use crate::world::storage::store::Store;

/// The rows whose colliders may differ from their proxies in the broad phase.
#[derive(Default)]
pub(crate) struct DirtySet {
    runs: Runs,
    /// The number of rows in `runs`, including duplicates.
    count: usize,
    /// Whether every row counts as dirty, in which case `runs` is ignored.
    is_all: bool,
    /// The epoch in which each row was last added singly, indexed by pool and then by row.
    added_epochs: Vec<Vec<u8>>,
    /// This goes up each time that the set is cleared. When it wraps, an old stamp can match again, which costs only a
    /// needless refresh.
    epoch: u8,
}

impl DirtySet {
    /// A set in which every row is dirty.
    pub fn all() -> Self {
        Self { is_all: true, ..Self::default() }
    }

    /// Adds one row, unless it cannot have a collider: its type declares none, and it has no attached components.
    #[inline]
    pub fn add_if_collider(&mut self, row: Row, store: &Store) {
        if store.layout(row).colliders.is_empty()
            && !store.flags(row).intersects(RowFlags::ATTACHED)
        {
            return;
        }
        let (pool, index) = (row.pool as usize, row.index as usize);
        if self.added_epochs.get(pool).is_none_or(|rows| rows.len() <= index) {
            // New entries get the previous epoch, which means that they are clean.
            self.added_epochs.resize(store.pools().len().max(self.added_epochs.len()), Vec::new());
            self.added_epochs[pool]
                .resize(store.pool(row).ids.capacity(), self.epoch.wrapping_sub(1));
        }
        self.added_epochs[pool][index] = self.epoch;
        self.add_run(Run::of(row), store);
    }

    /// Adds a run without stamping its rows, so `may_contain` does not see them.
    #[inline]
    pub fn add_run(&mut self, run: Run, store: &Store) {
        if !self.is_all && self.runs.as_slice().last() != Some(&run) {
            self.runs.push(run);
            self.count += (run.end - run.start) as usize;
            self.is_all = self.count > store.slot_count() + 64;
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        !self.is_all && self.count == 0
    }

    /// Whether the row may have been added singly since the set was cleared. Only the inline tick loop adds whole runs,
    /// and it never runs during the collision pass, so there this misses nothing.
    #[inline]
    pub fn may_contain(&self, row: Row) -> bool {
        self.added_epochs.get(row.pool as usize).and_then(|rows| rows.get(row.index as usize))
            == Some(&self.epoch)
    }

    /// Empties the set and returns its rows. Pass the list to `recycle` afterwards.
    pub fn take(&mut self, store: &Store) -> Runs {
        let mut runs = std::mem::take(&mut self.runs);
        if std::mem::take(&mut self.is_all) {
            runs.clear();
            for (number, pool) in (0..).zip(store.pools()) {
                if pool.tracks_changes {
                    runs.push(pool.all_rows(number));
                }
            }
        }
        self.count = 0;
        self.epoch = self.epoch.wrapping_add(1);
        runs
    }

    /// Takes back the list that `take` returned, to reuse its memory.
    pub fn recycle(&mut self, mut runs: Runs) {
        runs.clear();
        self.runs = runs;
    }
}
