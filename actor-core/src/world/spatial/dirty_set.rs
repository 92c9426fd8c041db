use crate::world::storage::flags::RowFlags;
use crate::world::storage::runs::{Run, Runs};
use crate::world::storage::slots::Row;
use crate::world::storage::store::Store;

/// The rows whose colliders may differ from the index.
#[derive(Default)]
pub(crate) struct DirtySet {
    runs: Runs,
    /// How many rows are in `runs`, counting each as often as it is there.
    count: usize,
    /// Set in place of `runs` once those would take longer to go through than every row.
    is_all: bool,
    /// By pool and row, the `epoch` in which a row was last added alone.
    added_epochs: Vec<Vec<u8>>,
    /// It goes up whenever the suspects are cleared. Wrapping around only makes for a false alarm.
    epoch: u8,
}

impl DirtySet {
    pub fn all() -> Self {
        Self { is_all: true, ..Self::default() }
    }

    #[inline]
    pub fn add_if_collider(&mut self, row: Row, store: &Store) {
        if store.layout(row).colliders.is_empty()
            && !store.flags(row).intersects(RowFlags::ATTACHED)
        {
            return;
        }
        let (pool, index) = (row.pool as usize, row.index as usize);
        if self.added_epochs.get(pool).is_none_or(|rows| rows.len() <= index) {
            self.added_epochs.resize(store.pools().len().max(self.added_epochs.len()), Vec::new());
            self.added_epochs[pool]
                .resize(store.pool(row).ids.capacity(), self.epoch.wrapping_sub(1));
        }
        self.added_epochs[pool][index] = self.epoch;
        self.add_run(Run::of(row), store);
    }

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

    /// It knows only of the rows that were added alone, which outside the loop of ticks is all of them.
    #[inline]
    pub fn may_contain(&self, row: Row) -> bool {
        self.added_epochs.get(row.pool as usize).and_then(|rows| rows.get(row.index as usize))
            == Some(&self.epoch)
    }

    /// Clears them, and returns them.
    pub fn take(&mut self, store: &Store) -> Runs {
        let mut runs = std::mem::take(&mut self.runs);
        if std::mem::take(&mut self.is_all) {
            runs.clear();
            let watched = (0..).zip(store.pools()).filter(|(_, pool)| pool.tracks_changes);
            watched.for_each(|(number, pool)| runs.push(pool.whole(number)));
        }
        (self.count, self.epoch) = (0, self.epoch.wrapping_add(1));
        runs
    }

    /// Keeps the memory of what `take` returned.
    pub fn recycle(&mut self, mut runs: Runs) {
        runs.clear();
        self.runs = runs;
    }
}
