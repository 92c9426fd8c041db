//! Keeping the caches across a restore. The actors that differ in the restored world are treated as if they had been
//! changed, spawned or removed, and what is cached for the others stays.

use super::cache::SpatialCache;
use crate::id::ActorId;
use crate::world::World;
use crate::world::storage::flags::RowFlags;
use crate::world::storage::place::Row;

impl World {
    /// Removes from the caches what will not hold once this world is a copy of `source`. It fills `stale` with the slots
    /// that `mark_restored` must be given then.
    pub(in crate::world) fn prepare_caches_for(&mut self, source: &Self, stale: &mut Vec<u32>) {
        if self.spatial.get_mut().is_empty() {
            stale.clear();
            return self.spatial.reset();
        }
        // The dirty set holds rows, which are about to mean something else. Updating the broad phase empties it.
        self.update_broad_phase();
        self.find_changed_slots(source, stale);

        let Self { spatial, store, hierarchy, collision, .. } = self;
        let SpatialCache { transforms, broad_phase, .. } = spatial.get_mut();
        collision.return_sleepers(broad_phase);
        for index in 0..stale.len() {
            let Some((id, row)) = store.in_slot(stale[index]) else { continue };
            // Another timeline may have given the same id to another actor.
            let is_same = |new: &Row| {
                new.pool == row.pool
                    && source.store.order(*new) == store.order(row)
                    && source.store.layout(*new).info.object.type_id
                        == store.layout(row).info.object.type_id
            };
            let restored = source.store.row(id).filter(is_same);
            // A refresh visits only the colliders that the actor has, so it would not remove one that was attached.
            if restored.is_none() || store.flags(row).intersects(RowFlags::ATTACHED) {
                broad_phase.remove_actor(id);
            }
            let keeps_place = restored.is_some()
                && source.hierarchy.contains(id)
                && source.hierarchy.parent(id) == hierarchy.parent(id);
            if !keeps_place && hierarchy.contains(id) {
                transforms.invalidate(id, hierarchy, |descendant| stale.push(descendant.slot));
                transforms.remove(id);
            }
        }
        broad_phase.forget_history();
    }

    /// Marks the actors in these slots dirty, after a restore.
    pub(in crate::world) fn mark_restored(&mut self, slots: &[u32]) {
        let cache = self.spatial.get_mut();
        cache.stale.observed.stop_recording();
        cache.stale.written.stop_recording();
        for &slot in slots {
            for drawn in cache.stale.drawn.iter_mut().filter(|drawn| drawn.is_recording) {
                // View culling looks at whichever actor has the slot.
                drawn.insert(ActorId { slot, generation: 1 });
            }
            if let Some((id, row)) = self.store.in_slot(slot)
                && cache.is_tracked(row.pool, &self.store)
            {
                cache.mark(row);
                cache.broad_phase.reclassify(id);
            }
        }
    }
}
