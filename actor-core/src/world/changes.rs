//! Finding the actors in which two worlds differ, from the change stamps of their tables.

use crate::collections::sort::sort_by_key;
use crate::world::World;

impl World {
    /// Fills `slots`, in ascending order, with the slot of each actor that only one of the two worlds has, or about which
    /// they may hold anything different. It takes time in proportion to their number, and changes nothing but stamps.
    pub(super) fn find_changed_slots(&mut self, other: &Self, slots: &mut Vec<u32>) {
        // There is no `..`, so a new field does not compile until it is handled here. It must be compared if it affects an
        // actor's colliders, its drawing or what `write_actor` writes.
        let Self {
            store,
            hierarchy,
            tags,
            possession,
            watchers,
            instigators,
            schedule,
            discontinuities,
            spatial,
            // Only a checksum depends on it, and `find_changed_records` compares it.
            transform_observers: _,
            // These are copied and written whole.
            subscriptions: _,
            ending_later: _,
            flush_queue: _,
            timers: _,
            sequences: _,
            pause: _,
            collision: _,
            levels: _,
            #[cfg(feature = "serde")]
                archetypes: _,
            resources: _,
            clock: _,
            input: _,
            capture: _,
            rng: _,
            camera: _,
            progress: _,
            call_stack: _,
            #[cfg(feature = "serde")]
                pending_load: _,
            // These are in no copy.
            refresher: _,
            attachment_rules: _,
            outboxes: _,
            receiver_lists: _,
            events: _,
            errors: _,
        } = self;
        spatial.forget_last_mark();
        other.spatial.forget_last_mark();
        slots.clear();
        store.find_changes(&other.store, slots);
        hierarchy.find_changes(&other.hierarchy, slots);
        tags.find_changes(&other.tags, slots);
        possession.find_changes(&other.possession, slots);
        watchers.find_changes(&other.watchers, slots);
        instigators.find_changes(&other.instigators, slots);
        schedule.find_changes(&other.schedule, slots);
        discontinuities.find_changes(&other.discontinuities, slots);
        if !slots.is_sorted() {
            sort_by_key(slots, |&slot| slot.into());
        }
        slots.dedup();
    }
}
