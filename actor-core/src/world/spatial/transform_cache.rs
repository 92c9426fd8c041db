//! The cached world transforms of actors in the hierarchy.

use crate::collections::sparse_set::SparseSet;
use crate::id::ActorId;
use crate::math::transform::Transform;
use crate::world::hierarchy::tree::Hierarchy;
use crate::world::storage::place::Row;
use crate::world::storage::store::Store;

/// World transforms, computed on demand. If an actor's entry is valid, so are those of all its ancestors.
///
/// The cache is also how a parent's move reaches whatever depends on its descendants: whoever keeps something that is
/// derived from a child's world transform reads it from here, and is told when the entry is invalidated.
#[derive(Default)]
pub(super) struct TransformCache {
    entries: SparseSet<Entry>,
    /// The pools whose actors may have an entry.
    pub pools: PoolMask,
    /// Those and any others whose rows must be marked dirty, apart from the ones that have colliders.
    pub tracked_pools: PoolMask,
    /// Scratch space for the ancestors that have to be computed.
    stack: Vec<ActorId>,
}

struct Entry {
    /// The actor's own transform when `world` was computed. Comparing it tells a move from any other mutable borrow.
    local: Transform,
    world: Transform,
    is_valid: bool,
    /// Whether a child may have a valid entry. If not, invalidation need not look at the children.
    has_valid_child: bool,
}

/// A set of pools that can be tested in one instruction. Pools whose numbers differ by a multiple of 64 share a bit, so
/// it may hold pools that were never added.
#[derive(Clone, Copy, Default)]
pub(super) struct PoolMask(pub u64);

impl PoolMask {
    pub const ALL: Self = Self(u64::MAX);

    #[inline(always)]
    pub fn contains(self, pool: u32) -> bool {
        self.0 >> (pool % 64) & 1 != 0
    }

    /// Adds a row's pool, and the one that a deferred actor will move to.
    #[inline]
    pub fn insert(&mut self, row: Row, store: &Store) {
        self.0 |= 1 << (row.pool % 64) | 1 << (store.pool(row).main.unwrap_or(row.pool) % 64);
    }
}

/// An actor's own transform. One without a transform counts as having the identity.
#[inline]
pub(super) fn local_transform(row: Row, store: &Store) -> Transform {
    store.transform(row).copied().unwrap_or_default()
}

impl TransformCache {
    /// Returns the world transform of an actor in the hierarchy. It climbs to the nearest valid entry, and composes and
    /// caches the transforms on the way back down.
    pub fn get(&mut self, id: ActorId, store: &Store, hierarchy: &Hierarchy) -> Transform {
        if let Some(entry) = self.entries.get(id).filter(|entry| entry.is_valid) {
            return entry.world;
        }
        let (mut current, mut above) = (id, None);
        while let Some(parent) = hierarchy.parent(current) {
            if let Some(entry) = self.entries.get_mut(parent).filter(|entry| entry.is_valid) {
                entry.has_valid_child = true;
                above = Some(entry.world);
                break;
            }
            self.stack.push(std::mem::replace(&mut current, parent));
        }
        loop {
            let row = store.row(current).expect("an actor leaves the hierarchy before the store");
            let local = local_transform(row, store);
            let world = above.map_or(local, |above| above.compose(&local));
            let below = self.stack.pop();
            let entry = Entry { local, world, is_valid: true, has_valid_child: below.is_some() };
            match self.entries.get_mut(current) {
                Some(old) => *old = entry,
                None => self.add(row, entry, store),
            }
            let Some(below) = below else { return world };
            current = below;
            above = Some(world);
        }
    }

    #[inline(never)]
    fn add(&mut self, row: Row, entry: Entry, store: &Store) {
        self.pools.insert(row, store);
        self.tracked_pools.insert(row, store);
        self.entries.get_or_insert_with(store.id(row), || entry);
    }

    /// Whether the actor has a valid entry, and its own transform has changed since.
    #[inline]
    pub fn has_moved(&self, row: Row, store: &Store) -> bool {
        self.entries.get(store.id(row)).is_some_and(|entry| {
            entry.is_valid && !entry.local.is_identical(&local_transform(row, store))
        })
    }

    /// Invalidates the entries of `root` and its descendants, and passes each such descendant to `moved`.
    ///
    /// The walk stops at an entry that is not valid, because then none below it is. That keeps repeated invalidation of
    /// a large tree linear in total.
    pub fn invalidate(
        &mut self,
        root: ActorId,
        hierarchy: &Hierarchy,
        mut moved: impl FnMut(ActorId),
    ) {
        hierarchy.walk(root, |id| {
            let Some(entry) = self.entries.get_mut(id).filter(|entry| entry.is_valid) else {
                return false;
            };
            entry.is_valid = false;
            if id != root {
                moved(id);
            }
            entry.has_valid_child
        });
    }

    /// Drops the entry of an actor that has left the hierarchy.
    pub fn remove(&mut self, id: ActorId) {
        self.entries.remove(id);
    }
}
