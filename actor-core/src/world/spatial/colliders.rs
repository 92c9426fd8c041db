//! Reads the colliders of dirty rows into the broad phase.

use std::any::TypeId;

use super::cache::SpatialCache;
use super::row_set::RowBlock;
use super::transform_cache::local_transform;
use crate::geometry::compound::PlacedCompound;
use crate::geometry::shape::Geometry;
use crate::id::ComponentId;
use crate::math::transform::Transform;
use crate::world::collision::broad_phase::{ColliderKey, ColliderState, ContactPair};
use crate::world::collision::collider::Collider;
use crate::world::collision::compound_source::compound_of;
use crate::world::hierarchy::tree::Hierarchy;
use crate::world::storage::flags::{ObjectFlags, RowFlags};
use crate::world::storage::place::Row;
use crate::world::storage::pool::Pool;
use crate::world::storage::store::Store;

impl SpatialCache {
    /// Brings the whole broad phase up to date. Afterwards the cache holds no row.
    #[inline]
    pub fn refresh_colliders(&mut self, store: &Store, hierarchy: &Hierarchy) {
        if self.has_dirty_rows() | !self.stale.colliders.is_empty() {
            self.refresh_stale_colliders(store, hierarchy);
        }
    }

    fn refresh_stale_colliders(&mut self, store: &Store, hierarchy: &Hierarchy) {
        // A query from a tick usually finds a few dirty rows, which need not pass through the stale set. The exception
        // is a row that may be a child, since its parent may be among the dirty rows that are still to come.
        self.propagate_to(store, hierarchy, |cache, block| {
            if cache.transforms.pools.contains(block.pool) {
                cache.stale.colliders.insert(block);
            } else {
                cache.refresh_block(block, store, hierarchy);
            }
        });
        while let Some(block) = self.stale.colliders.pop() {
            self.refresh_block(block, store, hierarchy);
        }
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
        self.propagate(store, hierarchy);
        for key in &contact.colliders {
            let row = store.row(key.id.actor)?;
            if self.stale.colliders.remove(row) {
                self.refresh_row(row, store.pool(row), store, hierarchy);
            }
        }
        self.broad_phase.confirm(contact)
    }

    #[inline]
    fn refresh_block(&mut self, block: RowBlock, store: &Store, hierarchy: &Hierarchy) {
        let pool = store.pool_at(block.pool);
        for row in block {
            self.refresh_row(row, pool, store, hierarchy);
        }
    }

    /// Updates the proxies of one actor. The common case is handled here, without a loop: an active actor with one
    /// plain collider, which is an enabled field.
    #[inline(never)]
    fn refresh_row(&mut self, row: Row, pool: &Pool, store: &Store, hierarchy: &Hierarchy) {
        let index = row.index as usize;
        let (flags, actor) = (pool.flags[index], pool.ids[index]);
        if let [part] = pool.layout.colliders[..]
            && !flags.intersects(RowFlags::DORMANT)
            && !pool.layout.has_mounts
            && !(pool.has_attached_colliders && flags.intersects(RowFlags::ATTACHED))
            && is_enabled(pool.states[pool.states_of(row.index).start + part as usize])
            && let Some((local, collider)) = pool.column.collider(row.index, part)
            && !matches!(collider.shape, Geometry::Compound { .. })
        {
            let is_child = flags.intersects(RowFlags::IN_TREE) && hierarchy.parent(actor).is_some();
            let transform =
                if is_child { self.transforms.get(actor, store, hierarchy) } else { *local };
            let id = ComponentId { actor, part, owner: pool.layout.name_hash };
            let key = ColliderKey { order: pool.orders[index], id };
            self.broad_phase.set(key, Some(collider_state(transform, collider, &collider.offset)));
        } else if !flags.intersects(RowFlags::VACANT) {
            self.refresh_any_row(row, store, hierarchy);
        }
    }

    /// The general case of `refresh_row`. It also removes the proxies of colliders that are not active.
    #[inline(never)]
    fn refresh_any_row(&mut self, row: Row, store: &Store, hierarchy: &Hierarchy) {
        let (pool, flags, actor) = (store.pool(row), store.flags(row), store.id(row));
        let has_attached = pool.has_attached_colliders && flags.intersects(RowFlags::ATTACHED);
        let attached = if has_attached { store.attached_to(row) } else { &[] };
        let attached =
            attached.iter().filter(|it| it.info.object.type_id == TypeId::of::<Collider>());
        // It is read only for an active collider, so that an actor without one leaves nothing in the transform cache.
        let mut transform = None;
        let mut refresh = |part| {
            let place = row.part(part);
            let is_active = !flags.intersects(RowFlags::DORMANT) && is_enabled(store.state(place));
            let collider = is_active.then(|| store.object::<Collider>(place)).flatten();
            let mounted = pool.layout.has_mounts.then(|| store.offset(place)).flatten();
            let state = collider.map(|collider| {
                let transform = transform.get_or_insert_with(|| match hierarchy.parent(actor) {
                    Some(_) => self.transforms.get(actor, store, hierarchy),
                    None => local_transform(row, store),
                });
                collider_state(*transform, collider, mounted.as_ref().unwrap_or(&collider.offset))
            });
            let id = ComponentId { actor, part, owner: pool.layout.name_hash };
            let key = ColliderKey { order: store.order(row), id };
            match state {
                Some(
                    state @ ColliderState {
                        shape: &Geometry::Compound { group }, transform, ..
                    },
                ) if let Some(compound) = compound_of(store, row) => {
                    let placed = PlacedCompound { compound, group, transform };
                    self.broad_phase.set_compound(key, state, placed);
                }
                state => self.broad_phase.set(key, state),
            }
        };
        pool.layout.colliders.iter().for_each(|&part| refresh(part));
        attached.for_each(|attached| refresh(attached.part));
    }
}

#[inline]
fn is_enabled(state: ObjectFlags) -> bool {
    !state.intersects(ObjectFlags::DISABLED_OR_DETACHED)
}

/// Places a collider in the world, given its actor's world transform and its own place on that actor.
#[inline(always)]
fn collider_state<'a>(
    transform: Transform,
    collider: &'a Collider,
    offset: &'a Transform,
) -> ColliderState<'a> {
    let Collider { ref shape, offset: _, channel, answers } = *collider;
    // Most colliders have no offset, and skipping `compose` for them saves a sine and a cosine.
    let transform =
        if *offset == Transform::IDENTITY { transform } else { transform.compose(offset) };
    ColliderState { shape, transform, offset, channel, answers }
}
