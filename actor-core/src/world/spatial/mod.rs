//! Keeps world transforms and the broad phase up to date, at a cost that follows what has changed.
//!
//! A hook can move an actor by writing a plain field, so the world cannot see the change itself. Instead, every mutable
//! borrow of an actor marks its row dirty (see [`StoreMut`](super::storage::store_mut::StoreMut)). That drops the
//! cached world transforms of the actor and its descendants, and queues their colliders. Both are recomputed when
//! something next asks for them. So a query is never stale, and an actor that is never borrowed mutably costs nothing.

mod cache;
mod dirty_set;

use std::sync::{Mutex, MutexGuard, PoisonError};

use self::cache::SpatialCache;
use super::World;
use super::collision::broad_phase::{BroadPhase, ContactPair};
use super::collision::channel_usage::ChannelUsage;
use super::hierarchy::tree::Hierarchy;
use super::storage::flags::RowFlags;
use super::storage::place::Row;
use super::storage::runs::Run;
use super::storage::store::Store;
use crate::id::ActorId;
use crate::math::transform::Transform;

/// State that is derived from the actors, and so is in no snapshot or save.
///
/// The mutex lets a query update the cache through `&World`. It is never held while a hook runs.
#[derive(Default)]
pub(crate) struct Spatial(Mutex<SpatialCache>);

impl Spatial {
    #[inline]
    fn get_mut(&mut self) -> &mut SpatialCache {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    fn lock(&self) -> MutexGuard<'_, SpatialCache> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Notes that anything about an actor may be about to change.
    #[inline]
    pub fn mark_dirty(&mut self, row: Row, store: &Store, hierarchy: &Hierarchy) {
        if store.pool(row).tracks_changes {
            self.mark_tracked_row_dirty(row, store, hierarchy);
        }
    }

    fn mark_tracked_row_dirty(&mut self, row: Row, store: &Store, hierarchy: &Hierarchy) {
        let cache = self.get_mut();
        cache.dirty.add_if_collider(row, store);
        if store.flags(row).contains(RowFlags::IN_TREE) {
            cache.invalidate_transforms(store.id(row), store, hierarchy);
        }
    }

    /// As `mark_dirty` for each row, in constant time. No row may be in the hierarchy or have attached components.
    #[inline]
    pub fn mark_plain_run_dirty(&mut self, run: Run, store: &Store) {
        if !store.pool_at(run.pool).layout.colliders.is_empty() {
            self.get_mut().dirty.add_run(run, store);
        }
    }

    pub fn mark_pool_dirty(&mut self, pool: u32, store: &Store, hierarchy: &Hierarchy) {
        if store.pool_at(pool).tracks_changes {
            for row in store.pool_at(pool).all_rows(pool).rows() {
                self.mark_tracked_row_dirty(row, store, hierarchy);
            }
        }
    }

    /// Drops all that is cached, after a restore or a load has replaced the actors. The record of channels stays, so
    /// that no warning is logged twice.
    pub fn reset(&mut self) {
        let channel_usage = std::mem::take(self.channel_usage());
        *self.get_mut() = SpatialCache::all_dirty(channel_usage);
    }

    pub fn remove_actor(&mut self, id: ActorId) {
        self.get_mut().broad_phase.remove_actor(id);
    }

    pub fn world_transform(&self, row: Row, store: &Store, hierarchy: &Hierarchy) -> Transform {
        self.lock().world_transform(row, store, hierarchy)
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

    pub fn channel_usage(&mut self) -> &mut ChannelUsage {
        &mut self.get_mut().broad_phase.channel_usage
    }
}

impl World {
    /// Marks an actor dirty after a change to its flags or links. A change to its fields is marked by `StoreMut`.
    #[inline]
    pub(super) fn mark_dirty(&mut self, row: Row) {
        self.spatial.mark_dirty(row, &self.store, &self.hierarchy);
    }

    /// Brings the broad phase up to date, and runs a query on it.
    pub(super) fn with_broad_phase<R>(&self, query: impl FnOnce(&mut BroadPhase) -> R) -> R {
        let mut cache = self.spatial.lock();
        cache.refresh(&self.store, &self.hierarchy);
        query(&mut cache.broad_phase)
    }

    /// Brings the broad phase up to date, which empties the dirty set, and returns it.
    #[inline]
    pub(super) fn update_broad_phase(&mut self) -> &mut BroadPhase {
        let cache = self.spatial.get_mut();
        cache.refresh(&self.store, &self.hierarchy);
        &mut cache.broad_phase
    }
}
