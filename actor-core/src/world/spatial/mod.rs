//! Keeps world transforms and the broad phase up to date, at a cost that follows what has changed.
//!
//! A hook can move an actor by writing a plain field, so the world cannot see the change itself. Instead, every mutable
//! borrow of an actor marks its row dirty (see [`StoreMut`](super::storage::store_mut::StoreMut)), which only sets a
//! bit. The rest waits until something asks, and has two stages:
//!
//! 1. *Propagation* empties the dirty set. An actor whose transform differs from the cached one invalidates the cached
//!    world transforms below it. The dirty actors and those descendants become *stale*.
//! 2. Each reader refreshes its own stale actors. The broad phase reads their colliders, view culling measures
//!    what they draw, the observers of `TransformChanged` compare their transforms, and `#[find(refresh)]` reads its fields.
//!
//! So a query is never out of date, and an actor that is never borrowed mutably costs nothing. Nor does a pool from which
//! nothing is derived, since its rows are not marked.

mod cache;
mod change_list;
mod colliders;
mod restore;
mod row_set;
mod transform_cache;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError, TryLockError};

use self::cache::SpatialCache;
use self::transform_cache::{PoolMask, local_transform};
use super::World;
use super::collision::broad_phase::{BroadPhase, ContactPair};
use super::collision::channel_usage::ChannelUsage;
use super::culling::cache::CullingCache;
use super::hierarchy::tree::Hierarchy;
use super::storage::flags::RowFlags;
use super::storage::place::Row;
use super::storage::runs::Run;
use super::storage::store::Store;
use crate::id::ActorId;
use crate::math::transform::Transform;

/// State that is derived from the actors, and so is in no snapshot or save.
#[derive(Default)]
pub(crate) struct Spatial {
    /// The mutex lets a query update the cache through `&World`. It is never held while a hook runs.
    cache: Mutex<SpatialCache>,
    /// The `mark_key` of a row that needs no further mark, here or in its pool, or zero. A hook marks its own actor again
    /// and again.
    last_marked: AtomicU64,
    /// For still pictures and for interpolated ones. These are held while `draw` hooks run, so no one waits for them.
    culling: [Mutex<CullingCache>; 2],
}

/// A row as one number, which is never zero.
#[inline(always)]
fn mark_key(row: Row) -> u64 {
    !(u64::from(row.index) << 32 | u64::from(row.pool))
}

impl Spatial {
    /// The cache, for marking only.
    #[inline(always)]
    fn marks(&mut self) -> &mut SpatialCache {
        self.cache.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    /// The cache, for any use. That may clear a mark or start to track a pool, so the last mark stops counting.
    #[inline(always)]
    fn get_mut(&mut self) -> &mut SpatialCache {
        *self.last_marked.get_mut() = 0;
        self.marks()
    }

    fn lock(&self) -> MutexGuard<'_, SpatialCache> {
        self.forget_last_mark();
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes the next borrow of any actor mark it. Comparing the store with another clears the marks in its pools, so this
    /// must be called for both worlds first.
    pub fn forget_last_mark(&self) {
        self.last_marked.store(0, Ordering::Relaxed);
    }

    /// Returns false if a row is the last that was marked. Otherwise the caller must mark it, here and in its pool.
    #[inline(always)]
    pub fn needs_mark(&mut self, row: Row) -> bool {
        let last_marked = self.last_marked.get_mut();
        if *last_marked == mark_key(row) {
            return false;
        }
        *last_marked = mark_key(row);
        true
    }

    /// Notes that anything about an actor may be about to change. Which pools are tracked is decided here, and can
    /// change under `&World`, so a caller must not skip this for a pool without `tracks_changes`.
    #[inline(always)]
    pub fn mark_dirty(&mut self, row: Row, store: &Store, _: &Hierarchy) {
        let cache = self.marks();
        if cache.is_tracked(row.pool, store) {
            cache.mark(row);
        }
    }

    /// Whether marking a row of this pool has any effect at present.
    #[inline(always)]
    pub fn is_tracked(&mut self, pool: u32, store: &Store) -> bool {
        self.marks().is_tracked(pool, store)
    }

    /// As `mark_dirty` for each row, at 64 rows a step.
    #[inline(always)]
    pub fn mark_run_dirty(&mut self, run: Run, store: &Store, _: &Hierarchy) {
        let cache = self.marks();
        if cache.is_tracked(run.pool, store) {
            cache.mark_run(run);
        }
    }

    pub fn mark_pool_dirty(&mut self, pool: u32, store: &Store, hierarchy: &Hierarchy) {
        self.mark_run_dirty(store.pool_at(pool).all_rows(pool), store, hierarchy);
    }

    /// Notes that an actor has a new parent or none, which may move all that is under it.
    pub fn mark_reparented(&mut self, row: Row, store: &Store, hierarchy: &Hierarchy) {
        self.mark_dirty(row, store, hierarchy);
        self.get_mut().invalidate_transforms(store.id(row), store, hierarchy);
    }

    /// Drops the cached world transform of an actor that has left the hierarchy.
    pub fn forget_transform(&mut self, id: ActorId) {
        self.get_mut().transforms.remove(id);
    }

    /// Drops all that is cached, after the actors have been replaced. What belongs to the running game and not to one state
    /// of it stays: the record of channels, so that no warning is logged twice, and the culling caches, which have the
    /// drawings that the next picture is interpolated from.
    pub fn reset(&mut self) {
        let channel_usage = std::mem::take(self.channel_usage());
        *self.get_mut() = SpatialCache::all_dirty(channel_usage);
    }

    pub fn remove_actor(&mut self, id: ActorId) {
        self.get_mut().broad_phase.remove_actor(id);
    }

    /// Returns the world transform of an actor in the hierarchy.
    ///
    /// Near the root it is composed afresh, which is quicker than taking the lock and leaves nothing to keep up to date.
    pub fn world_transform(&self, row: Row, store: &Store, hierarchy: &Hierarchy) -> Transform {
        let local =
            |id| store.row(id).map_or(Transform::IDENTITY, |row| local_transform(row, store));
        let (id, own) = (store.id(row), local_transform(row, store));
        let Some(parent) = hierarchy.parent(id) else { return own };
        let Some(grandparent) = hierarchy.parent(parent) else {
            return local(parent).compose(&own);
        };
        if hierarchy.parent(grandparent).is_none() {
            return local(grandparent).compose(&local(parent)).compose(&own);
        }
        let mut cache = self.lock();
        cache.propagate(store, hierarchy);
        cache.transforms.get(id, store, hierarchy)
    }

    /// Tests a pair of the collision pass again, since an earlier handler may have moved either collider.
    #[inline]
    pub fn confirm(
        &mut self,
        contact: &ContactPair,
        store: &Store,
        hierarchy: &Hierarchy,
    ) -> Option<ContactPair> {
        self.get_mut().confirm(contact, store, hierarchy)
    }

    /// Makes `take_observed_changes` report this actor the next time that it may have moved. It must be called again
    /// after each such report.
    pub fn observe(&mut self, row: Row, store: &Store, hierarchy: &Hierarchy) {
        let cache = self.get_mut();
        cache.stale.observed_pools.insert(row, store);
        cache.transforms.tracked_pools.insert(row, store);
        if store.flags(row).intersects(RowFlags::IN_TREE) {
            cache.propagate(store, hierarchy);
            cache.transforms.get(store.id(row), store, hierarchy);
        }
    }

    /// Fills `changed` with the observed actors that may have moved since the last call, and perhaps others. Returns
    /// false if that is not known, as at the first call and after a restore.
    pub fn take_observed_changes(
        &mut self,
        changed: &mut Vec<ActorId>,
        store: &Store,
        hierarchy: &Hierarchy,
    ) -> bool {
        let cache = self.get_mut();
        cache.propagate(store, hierarchy);
        cache.stale.observed.take(changed)
    }

    /// Makes `take_written` report the actors of this row's pool.
    pub fn track_writes(&mut self, row: Row, store: &Store) {
        let cache = self.get_mut();
        cache.stale.written_pools.insert(row, store);
        cache.transforms.tracked_pools.insert(row, store);
    }

    /// Fills `written` with the tracked actors that have been borrowed mutably since the last call, and perhaps others.
    pub fn take_written(
        &mut self,
        written: &mut Vec<ActorId>,
        store: &Store,
        hierarchy: &Hierarchy,
    ) {
        let cache = self.get_mut();
        cache.propagate(store, hierarchy);
        cache.stale.written.take(written);
    }

    /// As `take_observed_changes`, for the actors that may draw. A move of an ancestor is reported only after `follow_ancestors`.
    pub fn take_drawn_changes(
        &self,
        is_blended: bool,
        changed: &mut Vec<ActorId>,
        store: &Store,
        hierarchy: &Hierarchy,
    ) -> bool {
        let mut cache = self.lock();
        cache.propagate(store, hierarchy);
        // A component that draws can be attached to any actor.
        cache.transforms.tracked_pools = PoolMask::ALL;
        cache.stale.drawn[usize::from(is_blended)].take(changed)
    }

    /// Makes an actor in the hierarchy become stale when an ancestor next moves.
    pub fn follow_ancestors(&self, id: ActorId, store: &Store, hierarchy: &Hierarchy) {
        let mut cache = self.lock();
        cache.propagate(store, hierarchy);
        cache.transforms.get(id, store, hierarchy);
    }

    /// Returns one of the culling caches, unless it is in use. One that a panic left half updated is emptied.
    pub fn try_lock_culling(&self, is_blended: bool) -> Option<MutexGuard<'_, CullingCache>> {
        let mutex = &self.culling[usize::from(is_blended)];
        match mutex.try_lock() {
            Ok(cache) => Some(cache),
            Err(TryLockError::WouldBlock) => None,
            Err(TryLockError::Poisoned(error)) => {
                let mut cache = error.into_inner();
                *cache = CullingCache::default();
                mutex.clear_poison();
                Some(cache)
            }
        }
    }

    /// The broad phase as it is, without a refresh.
    #[inline]
    pub fn broad_phase(&mut self) -> &mut BroadPhase {
        &mut self.get_mut().broad_phase
    }

    pub fn channel_usage(&mut self) -> &mut ChannelUsage {
        &mut self.get_mut().broad_phase.channel_usage
    }
}

impl World {
    /// Marks an actor dirty after a change to its flags or links. A change to its fields is marked by `StoreMut`.
    #[inline]
    pub(super) fn mark_dirty(&mut self, row: Row) {
        // The change may be what has made the pool tracked, so an earlier mark of the row does not count.
        let cache = self.spatial.marks();
        if cache.is_tracked(row.pool, &self.store) {
            cache.mark(row);
        }
    }

    /// Brings the broad phase up to date, and runs a query on it.
    pub(super) fn with_broad_phase<R>(&self, query: impl FnOnce(&mut BroadPhase) -> R) -> R {
        let mut cache = self.spatial.lock();
        cache.refresh_colliders(&self.store, &self.hierarchy);
        query(&mut cache.broad_phase)
    }

    /// Brings the broad phase up to date, which empties the dirty set, and returns it.
    #[inline]
    pub(super) fn update_broad_phase(&mut self) -> &mut BroadPhase {
        let cache = self.spatial.get_mut();
        cache.refresh_colliders(&self.store, &self.hierarchy);
        &mut cache.broad_phase
    }
}
