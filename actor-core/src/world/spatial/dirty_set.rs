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
    is_everyone: bool,
    /// By pool and row, the `round` in which a row was last added alone.
    added_in: Vec<Vec<u8>>,
    /// It goes up whenever the suspects are cleared. Wrapping around only makes for a false alarm.
    round: u8,
}

impl DirtySet {
    pub fn everyone() -> Self {
        Self { is_everyone: true, ..Self::default() }
    }

    #[inline]
    pub fn add_if_collider(&mut self, row: Row, store: &Store) {
        if store.layout(row).colliders.is_empty()
            && !store.flags(row).intersects(RowFlags::ATTACHED)
        {
            return;
        }
        let (pool, index) = (row.pool as usize, row.index as usize);
        if self.added_in.get(pool).is_none_or(|rows| rows.len() <= index) {
            self.added_in.resize(store.pools().len().max(self.added_in.len()), Vec::new());
            self.added_in[pool].resize(store.pool(row).ids.capacity(), self.round.wrapping_sub(1));
        }
        self.added_in[pool][index] = self.round;
        self.add_run(Run::of(row), store);
    }

    #[inline]
    pub fn add_run(&mut self, run: Run, store: &Store) {
        if !self.is_everyone && self.runs.as_slice().last() != Some(&run) {
            self.runs.push(run);
            self.count += (run.end - run.start) as usize;
            self.is_everyone = self.count > store.slot_count() + 64;
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        !self.is_everyone && self.count == 0
    }

    /// It knows only of the rows that were added alone, which outside the loop of ticks is all of them.
    #[inline]
    pub fn may_hold(&self, row: Row) -> bool {
        self.added_in.get(row.pool as usize).and_then(|rows| rows.get(row.index as usize))
            == Some(&self.round)
    }

    /// Clears them, and returns them.
    pub fn take(&mut self, store: &Store) -> Runs {
        let mut runs = std::mem::take(&mut self.runs);
        if std::mem::take(&mut self.is_everyone) {
            runs.clear();
            let watched = (0..).zip(store.pools()).filter(|(_, pool)| pool.tracks_changes);
            watched.for_each(|(number, pool)| runs.push(pool.whole(number)));
        }
        (self.count, self.round) = (0, self.round.wrapping_add(1));
        runs
    }

    /// Keeps the memory of what `take` returned.
    pub fn give_back(&mut self, mut runs: Runs) {
        runs.clear();
        self.runs = runs;
    }
}
