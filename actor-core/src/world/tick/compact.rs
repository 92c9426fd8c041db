//! Compacting pools at the end of a frame, and keeping the tick lists valid when their rows move.

use crate::world::World;

impl World {
    /// Compacts each pool that has enough empty rows to pay for it. No hook may be running, since rows move.
    pub(super) fn compact(&mut self) {
        for pool_index in 0..self.store.pools().len() as u32 {
            let pool = self.store.pool_at(pool_index);
            let lists = pool.layout.tick_lists.iter().map(|&list| &self.schedule.lists[list]);
            let list_len = || {
                lists.map(|list| list.runs.as_slice().len()).sum::<usize>()
                    + self.schedule.entry_count()
            };
            // Compaction visits every row of the pool, every entry, and every run of the pool's tick lists. Waiting
            // until the empty rows are a fixed fraction of both keeps the amortised cost of a removal constant.
            // A gap interrupts a tick loop, so a type that ticks is compacted sooner.
            let rows_per_gap = if pool.layout.tick_lists.is_empty() { 2 } else { 4 };
            // The lists also hold the runs of other pools' empty rows. The fraction must be well below one pool's share
            // of those, or the lists outgrow every pool's count and none is ever compacted.
            let runs_per_gap = (4 * self.store.pools().len()).max(16);
            if pool.empty_rows == 0
                || pool.empty_rows * rows_per_gap < pool.ids.len()
                || pool.empty_rows * runs_per_gap < list_len()
            {
                continue;
            }
            // The dirty set holds rows, which are about to move. Updating the broad phase empties it.
            self.update_broad_phase();
            let mut compaction = std::mem::take(&mut self.schedule.scratch.compaction);
            self.store.compact(pool_index, &mut compaction);
            let tick_lists = &self.store.pool_at(pool_index).layout.tick_lists;
            self.schedule.renumber(pool_index, tick_lists, &compaction.kept_before);
            self.schedule.scratch.compaction = compaction;
        }
    }
}
