//! The cached world transforms and the broad phase, and how dirty rows are read back into them.

use std::any::TypeId;

use super::dirty_set::DirtySet;
use crate::collections::sparse_set::SparseSet;
use crate::id::{ActorId, ComponentId};
use crate::math::transform::Transform;
use crate::world::collision::broad_phase::{BroadPhase, ColliderKey, ColliderState, ContactPair};
use crate::world::collision::channel_usage::ChannelUsage;
use crate::world::collision::collider::Collider;
use crate::world::hierarchy::tree::Hierarchy;
use crate::world::storage::flags::{ObjectFlags, RowFlags};
use crate::world::storage::place::Row;
use crate::world::storage::runs::Run;
use crate::world::storage::store::Store;

#[derive(Default)]
pub(super) struct SpatialCache {
    pub broad_phase: BroadPhase,
    pub dirty: DirtySet,
    /// The cached world transforms of actors in the hierarchy. If an actor has an entry, so do all of its ancestors.
    world_transforms: SparseSet<Transform>,
    /// Scratch space for walking the hierarchy.
    stack: Vec<ActorId>,
}

impl SpatialCache {
    /// Makes an empty cache, which reads every row at its first refresh.
    pub fn all_dirty(channel_usage: ChannelUsage) -> Self {
        let mut cache = Self { dirty: DirtySet::all(), ..Self::default() };
        cache.broad_phase.channel_usage = channel_usage;
        cache
    }

    /// Returns an actor's world transform. An actor without a transform counts as having the identity.
    pub fn world_transform(&mut self, row: Row, store: &Store, hierarchy: &Hierarchy) -> Transform {
        let local = |row| store.transform(row).copied().unwrap_or_default();
        if !store.flags(row).intersects(RowFlags::IN_TREE) {
            return local(row);
        }
        // Climb to the nearest cached ancestor, and then compose and cache the transforms on the way back down.
        self.stack.clear();
        let mut above = None;
        for id in hierarchy.self_and_ancestors(store.id(row)) {
            above = self.world_transforms.get(id).copied();
            if above.is_some() {
                break;
            }
            self.stack.push(id);
        }
        while let Some(id) = self.stack.pop() {
            let local = store.row(id).map(local).unwrap_or_default();
            let transform = above.map_or(local, |above| above.compose(&local));
            above = Some(*self.world_transforms.get_or_insert_with(id, || transform));
        }
        above.unwrap_or_default()
    }

    /// Drops the cached world transforms of `root` and its descendants, and marks their colliders dirty.
    ///
    /// The walk stops at an actor that has no cached transform, because then none of its descendants has one. That
    /// keeps repeated invalidation of a large tree linear in total.
    pub fn invalidate_transforms(&mut self, root: ActorId, store: &Store, hierarchy: &Hierarchy) {
        hierarchy.walk(root, &mut self.stack, |id| {
            if self.world_transforms.remove(id).is_none() {
                return false;
            }
            let Some(row) = store.row(id) else { return false };
            self.dirty.add_if_collider(row, store);
            true
        });
    }

    /// Reads the colliders of every dirty row into the broad phase.
    #[inline]
    pub fn refresh(&mut self, store: &Store, hierarchy: &Hierarchy) {
        if !self.dirty.is_empty() {
            self.refresh_dirty(store, hierarchy);
        }
    }

    fn refresh_dirty(&mut self, store: &Store, hierarchy: &Hierarchy) {
        let runs = self.dirty.take(store);
        for &run in runs.as_slice() {
            self.refresh_run(run, store, hierarchy);
        }
        self.dirty.recycle(runs);
    }

    /// Returns a pair of the collision pass as it is now, or `None` if it is no longer in contact. Handlers dirty
    /// nearly every actor that gets a message, so this refreshes only the pair's two actors and leaves the other dirty
    /// rows for later.
    #[inline]
    pub fn confirm(
        &mut self,
        contact: &ContactPair,
        store: &Store,
        hierarchy: &Hierarchy,
    ) -> Option<ContactPair> {
        for key in contact.colliders {
            let row = store.row(key.id.actor)?;
            if self.dirty.may_contain(row) {
                self.refresh_run(Run::of(row), store, hierarchy);
            }
        }
        self.broad_phase.confirm(contact)
    }

    /// Refreshes the colliders of a run. A row that is active, outside the hierarchy and without attached components is
    /// read straight from its pool. Any other goes through `refresh_row`.
    #[inline]
    fn refresh_run(&mut self, run: Run, store: &Store, hierarchy: &Hierarchy) {
        const NEEDS_SLOW_PATH: RowFlags =
            RowFlags::DORMANT.union(RowFlags::IN_TREE).union(RowFlags::ATTACHED);
        let pool = store.pool_at(run.pool);
        for row in run.rows() {
            let index = row.index as usize;
            if pool.flags[index].intersects(NEEDS_SLOW_PATH) {
                self.refresh_row(row, store, hierarchy);
                continue;
            }
            let states = &pool.states[pool.states_of(row.index)];
            for &part in &pool.layout.colliders {
                let id = ComponentId { actor: pool.ids[index], part, owner: pool.layout.name_hash };
                let found = pool.column.collider(row.index, part);
                let found = found.filter(|_| {
                    !states[part as usize].intersects(ObjectFlags::DISABLED_OR_DETACHED)
                });
                self.broad_phase
                    .set(ColliderKey { order: pool.orders[index], id }, found.map(collider_state));
            }
        }
    }

    /// Refreshes the colliders of any one row, and removes those that are not active from the broad phase.
    fn refresh_row(&mut self, row: Row, store: &Store, hierarchy: &Hierarchy) {
        let (flags, order) = (store.flags(row), store.order(row));
        if flags.intersects(RowFlags::VACANT) {
            return;
        }
        let transform = (!flags.intersects(RowFlags::DORMANT))
            .then(|| self.world_transform(row, store, hierarchy));
        let mut refresh = |part| {
            let place = row.part(part);
            let transform = transform
                .filter(|_| !store.state(place).intersects(ObjectFlags::DISABLED_OR_DETACHED));
            let state = transform.as_ref().zip(store.object::<Collider>(place));
            let key = ColliderKey { order, id: store.component_id(place) };
            self.broad_phase.set(key, state.map(collider_state));
        };
        for &part in &store.layout(row).colliders {
            refresh(part);
        }
        if flags.intersects(RowFlags::ATTACHED) {
            for attached in store.attached_to(row) {
                if attached.info.object.type_id == TypeId::of::<Collider>() {
                    refresh(attached.part);
                }
            }
        }
    }
}

/// Places a collider in the world, given its actor's world transform.
#[inline(always)]
fn collider_state<'a>((transform, collider): (&Transform, &'a Collider)) -> ColliderState<'a> {
    let Collider { ref shape, ref offset, channel, answers } = *collider;
    // Most colliders have no offset, and skipping `compose` for them saves a sine and a cosine.
    let transform =
        if *offset == Transform::IDENTITY { *transform } else { transform.compose(offset) };
    ColliderState { shape, transform, channel, answers }
}
