//! The dirty set, and how its marks are passed on to what is derived from the actors.

use super::change_list::ChangeList;
use super::row_set::{RowBlock, RowSet};
use super::transform_cache::{PoolMask, TransformCache};
use crate::id::ActorId;
use crate::world::collision::broad_phase::BroadPhase;
use crate::world::collision::channel_usage::ChannelUsage;
use crate::world::hierarchy::tree::Hierarchy;
use crate::world::storage::flags::RowFlags;
use crate::world::storage::place::Row;
use crate::world::storage::runs::Run;
use crate::world::storage::store::Store;

#[derive(Default)]
pub(super) struct SpatialCache {
    /// The rows that have been marked since `propagate` last ran.
    dirty: RowSet,
    /// Whether every row counts as dirty.
    is_all_dirty: bool,
    pub transforms: TransformCache,
    pub stale: Stale,
    pub broad_phase: BroadPhase,
}

/// For each reader of the marks, the actors that it has yet to read again.
#[derive(Default)]
pub(super) struct Stale {
    pub colliders: RowSet,
    /// The actors of `observed_pools`, for `TransformChanged`.
    pub observed: ChangeList,
    pub observed_pools: PoolMask,
    /// The actors of `written_pools`, for `#[find(refresh)]`.
    pub written: ChangeList,
    pub written_pools: PoolMask,
    /// The actors that may draw, for the culling of still pictures and of interpolated ones.
    pub drawn: [ChangeList; 2],
}

impl Stale {
    #[inline(always)]
    fn insert(&mut self, block: RowBlock, store: &Store) {
        if store.pool_at(block.pool).tracks_changes {
            self.colliders.insert(block);
        }
        self.insert_if_followed(block, store);
    }

    /// Inserts the rows for the readers other than the broad phase.
    #[inline(always)]
    fn insert_if_followed(&mut self, block: RowBlock, store: &Store) {
        let is_drawn = self.drawn[0].is_recording | self.drawn[1].is_recording;
        if is_drawn | PoolMask(self.observed_pools.0 | self.written_pools.0).contains(block.pool) {
            self.insert_ids(block, store);
        }
    }

    #[inline(never)]
    fn insert_ids(&mut self, block: RowBlock, store: &Store) {
        let pool = store.pool_at(block.pool);
        if self.observed_pools.contains(block.pool) {
            for row in block {
                self.observed.insert(pool.ids[row.index as usize]);
            }
        }
        if self.written_pools.contains(block.pool) {
            for row in block {
                self.written.insert(pool.ids[row.index as usize]);
            }
        }
        for drawn in self.drawn.iter_mut().filter(|drawn| drawn.is_recording) {
            for index in block.map(|row| row.index as usize) {
                // An empty row no longer tells whether its actor had attached components.
                const MAY_DRAW: RowFlags = RowFlags::ATTACHED.union(RowFlags::VACANT);
                if pool.layout.draws || pool.flags[index].intersects(MAY_DRAW) {
                    drawn.insert(pool.ids[index]);
                }
            }
        }
    }
}

impl SpatialCache {
    /// Makes an empty cache, which reads every row at its first refresh.
    pub fn all_dirty(channel_usage: ChannelUsage) -> Self {
        let mut cache = Self { is_all_dirty: true, ..Self::default() };
        cache.broad_phase.channel_usage = channel_usage;
        cache
    }

    /// Whether it holds nothing that would be worth keeping.
    pub fn is_empty(&self) -> bool {
        self.is_all_dirty || (self.broad_phase.is_empty() && self.transforms.tracked_pools.0 == 0)
    }

    /// Whether anything is derived from the actors of a pool.
    #[inline(always)]
    pub fn is_tracked(&self, pool: u32, store: &Store) -> bool {
        store.pool_at(pool).tracks_changes | self.transforms.tracked_pools.contains(pool)
    }

    #[inline(never)]
    pub fn mark(&mut self, row: Row) {
        self.dirty.insert(RowBlock::of(row));
    }

    /// Where types are spawned in a mix most runs have one row, which needs no loop.
    #[inline(always)]
    pub fn mark_run(&mut self, run: Run) {
        if run.end - run.start == 1 {
            self.mark(Row { pool: run.pool, index: run.start });
        } else {
            self.mark_long_run(run);
        }
    }

    #[inline(never)]
    fn mark_long_run(&mut self, run: Run) {
        self.dirty.insert_run(run);
    }

    /// Empties the dirty set. Each of its rows becomes stale for every reader, and so do the descendants of those that
    /// have moved. Afterwards the valid entries of `transforms` are correct.
    #[inline]
    pub fn propagate(&mut self, store: &Store, hierarchy: &Hierarchy) {
        if self.has_dirty_rows() {
            self.propagate_dirty(store, hierarchy);
        }
    }

    #[inline]
    pub fn has_dirty_rows(&self) -> bool {
        !self.dirty.is_empty() | self.is_all_dirty
    }

    fn propagate_dirty(&mut self, store: &Store, hierarchy: &Hierarchy) {
        self.propagate_to(store, hierarchy, |cache, block| cache.stale.colliders.insert(block));
    }

    /// As `propagate`, but the dirty rows that may have colliders go to `colliders`, and not to the stale set.
    #[inline(always)]
    pub fn propagate_to(
        &mut self,
        store: &Store,
        hierarchy: &Hierarchy,
        colliders: impl Fn(&mut Self, RowBlock),
    ) {
        if self.is_all_dirty {
            self.mark_all(store);
        }
        while let Some(block) = self.dirty.pop() {
            if store.pool_at(block.pool).tracks_changes {
                colliders(self, block);
            }
            self.stale.insert_if_followed(block, store);
            if !self.transforms.pools.contains(block.pool) {
                continue;
            }
            let flags = &store.pool_at(block.pool).flags;
            for row in block {
                if flags[row.index as usize].intersects(RowFlags::IN_TREE)
                    && self.transforms.has_moved(row, store)
                {
                    self.invalidate_transforms(store.id(row), store, hierarchy);
                }
            }
        }
    }

    #[cold]
    fn mark_all(&mut self, store: &Store) {
        self.is_all_dirty = false;
        for (number, pool) in (0..).zip(store.pools()) {
            if pool.tracks_changes {
                self.mark_run(pool.all_rows(number));
            }
        }
    }

    /// Drops the cached world transforms of `root` and its descendants, and makes the descendants stale.
    pub fn invalidate_transforms(&mut self, root: ActorId, store: &Store, hierarchy: &Hierarchy) {
        self.transforms.invalidate(root, hierarchy, |id| {
            if let Some(row) = store.row(id) {
                self.stale.insert(RowBlock::of(row), store);
            }
        });
    }
}
