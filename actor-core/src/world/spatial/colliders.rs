//! Reads the colliders of dirty rows into the broad phase.

use std::any::TypeId;

use super::cache::SpatialCache;
use super::row_set::RowBlock;
use super::transform_cache::local_transform;
use crate::id::ComponentId;
use crate::math::transform::Transform;
use crate::world::collision::broad_phase::{ColliderKey, ColliderState, ContactPair};
use crate::world::collision::collider::Collider;
use crate::world::hierarchy::tree::Hierarchy;
use crate::world::storage::flags::{ObjectFlags, RowFlags};
use crate::world::storage::place::Row;
use crate::world::storage::store::Store;

impl SpatialCache {
    /// Brings the whole broad phase up to date. Afterwards the cache holds no row.
    #[inline]
    pub fn refresh_colliders(&mut self, store: &Store, hierarchy: &Hierarchy) {
        self.propagate(store, hierarchy);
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
                self.refresh_block(RowBlock::of(row), store, hierarchy);
            }
        }
        self.broad_phase.confirm(contact)
    }

    /// Updates the proxies of some rows of one pool, and removes those of colliders that are not active.
    fn refresh_block(&mut self, block: RowBlock, store: &Store, hierarchy: &Hierarchy) {
        let pool = store.pool_at(block.pool);
        let layout = &*pool.layout;
        for row in block {
            let index = row.index as usize;
            let (flags, actor, order) = (pool.flags[index], pool.ids[index], pool.orders[index]);
            if flags.intersects(RowFlags::VACANT) {
                continue;
            }
            let is_active = !flags.intersects(RowFlags::DORMANT);
            let is_child = flags.intersects(RowFlags::IN_TREE) && hierarchy.parent(actor).is_some();
            let states = &pool.states[pool.states_of(row.index)];
            for &part in &layout.colliders {
                let id = ComponentId { actor, part, owner: layout.name_hash };
                let mut state = None;
                if is_active
                    && !states[part as usize].intersects(ObjectFlags::DISABLED_OR_DETACHED)
                    && let Some((&local, collider)) = pool.column.collider(row.index, part)
                {
                    let transform =
                        if is_child { self.transforms.get(actor, store, hierarchy) } else { local };
                    state = Some(collider_state(transform, collider));
                }
                self.broad_phase.set(ColliderKey { order, id }, state);
            }
            if flags.intersects(RowFlags::ATTACHED) {
                self.refresh_attached(row, is_active, is_child, store, hierarchy);
            }
        }
    }

    /// Does the same for the colliders that were attached to one actor at run time.
    #[inline(never)]
    fn refresh_attached(
        &mut self,
        row: Row,
        is_active: bool,
        is_child: bool,
        store: &Store,
        hierarchy: &Hierarchy,
    ) {
        for attached in store.attached_to(row) {
            if attached.info.object.type_id != TypeId::of::<Collider>() {
                continue;
            }
            let place = row.part(attached.part);
            let mut state = None;
            if is_active
                && !store.state(place).intersects(ObjectFlags::DISABLED_OR_DETACHED)
                && let Some(collider) = store.object::<Collider>(place)
            {
                let transform = if is_child {
                    self.transforms.get(store.id(row), store, hierarchy)
                } else {
                    local_transform(row, store)
                };
                state = Some(collider_state(transform, collider));
            }
            let key = ColliderKey { order: store.order(row), id: store.component_id(place) };
            self.broad_phase.set(key, state);
        }
    }
}

/// Places a collider in the world, given its actor's world transform.
#[inline(always)]
fn collider_state(transform: Transform, collider: &Collider) -> ColliderState<'_> {
    let Collider { ref shape, ref offset, channel, answers } = *collider;
    // Most colliders have no offset, and skipping `compose` for them saves a sine and a cosine.
    let transform =
        if *offset == Transform::IDENTITY { transform } else { transform.compose(offset) };
    ColliderState { shape, transform, offset, channel, answers }
}
