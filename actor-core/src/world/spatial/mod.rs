//! Keeps world transforms and the broad phase up to date, at a cost that follows what has changed.
//!
//! A hook can move an actor by writing a plain field, so the world cannot see the change itself. Instead, every mutable
//! borrow of an actor marks its row dirty (see [`StoreMut`](super::storage::store_mut::StoreMut)), which only sets a
//! bit. The rest waits until something asks, and has two stages:
//!
//! 1. *Propagation* empties the dirty set. An actor whose transform differs from the cached one invalidates the cached
//!    world transforms below it. The dirty actors and those descendants become *stale*.
//! 2. Each reader refreshes its own stale actors. The broad phase reads their colliders.
//!
//! So a query is never out of date, and an actor that is never borrowed mutably costs nothing. Nor does a pool from which
//! nothing is derived, since its rows are not marked.

mod cache;
mod colliders;
mod row_set;
mod transform_cache;

use std::sync::{Mutex, MutexGuard, PoisonError};

use self::cache::SpatialCache;
use self::transform_cache::local_transform;
use super::World;
use super::collision::broad_phase::{BroadPhase, ContactPair};
use super::collision::channel_usage::ChannelUsage;
use super::hierarchy::tree::Hierarchy;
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
    #[inline(always)]
    fn get_mut(&mut self) -> &mut SpatialCache {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    fn lock(&self) -> MutexGuard<'_, SpatialCache> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Notes that anything about an actor may be about to change. Which pools are tracked is decided here, and can
    /// change under `&World`, so a caller must not skip this for a pool without `tracks_changes`.
    #[inline(always)]
    pub fn mark_dirty(&mut self, row: Row, store: &Store, _: &Hierarchy) {
        let cache = self.get_mut();
        if !cache.is_last_marked(row) && cache.is_tracked(row.pool, store) {
            cache.mark(row);
        }
    }

    /// As `mark_dirty` for each row, at 64 rows a step.
    #[inline(always)]
    pub fn mark_run_dirty(&mut self, run: Run, store: &Store, _: &Hierarchy) {
        let cache = self.get_mut();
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

    /// Drops all that is cached, after a restore or a load has replaced the actors. The record of channels stays, so
    /// that no warning is logged twice.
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
