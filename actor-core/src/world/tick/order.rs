//! Sorting any set of objects into tick order, which is the order in which `broadcast` delivers a message.
//!
//! The tick lists cannot answer this, since they leave out objects that have no tick and those that are new in this
//! frame. So the order is computed from the current settings, by the same rules.

use std::collections::BTreeSet;

use super::ready_queue::ReadyQueue;
use crate::id::{ACTOR, Target};
use crate::world::World;
use crate::world::storage::flags::RowFlags;
use crate::world::storage::place::{Place, Row};

impl World {
    /// Sorts objects into the order in which they would tick if each of them had a tick.
    pub(in crate::world) fn in_tick_order(&self, mut places: Vec<Place>) -> Vec<Place> {
        let store = &self.store;
        let links = &self.schedule.prerequisites;
        let sort_key = |place: &Place| {
            (self.phase_at(*place), self.rank(place.row), store.order(place.row), place.part)
        };
        if links.is_empty() {
            places.sort_by_cached_key(sort_key);
            return places;
        }

        // A leader delays its followers even if it is not one of the requested objects, so every object of every
        // linked actor takes part.
        let requested: BTreeSet<_> = places.iter().map(|&place| store.target(place)).collect();
        let linked_actors = self.schedule.entry_candidates.iter().filter(|&&id| links.involves(id));
        for row in linked_actors.filter_map(|&id| store.row_unless(id, RowFlags::ABSENT)) {
            places.extend(
                store.objects(row).filter(|&place| !requested.contains(&store.target(place))),
            );
        }
        places.sort_by_cached_key(sort_key);
        self.apply_prerequisites(&places, &requested)
    }

    /// Simulates a tick pass over `places`, which are sorted as if there were no links. Returns the `requested` objects
    /// in the order in which the ready queue releases them.
    fn apply_prerequisites(&self, places: &[Place], requested: &BTreeSet<Target>) -> Vec<Place> {
        let store = &self.store;
        let would_run = |place| {
            self.receives_messages(place)
                && (requested.contains(&store.target(place)) || store.info(place).ticks())
        };
        let has_work = |object| {
            store.place(object).is_some_and(|place| {
                would_run(place)
                    || (place.part == ACTOR
                        && self.objects_in_actor_phase(place.row).any(would_run))
            })
        };
        let same_actor_and_phase =
            |a: &Place, b: &Place| a.row == b.row && self.phase_at(*a) == self.phase_at(*b);
        let shares_actor_phase = |object| {
            store.place(object).is_some_and(|place| {
                !store.flags(place.row).intersects(RowFlags::ABSENT)
                    && same_actor_and_phase(&place, &place.row.part(ACTOR))
            })
        };

        let mut queue = ReadyQueue::default();
        let mut ordered = Vec::new();
        for objects in places.chunk_by(same_actor_and_phase) {
            for &place in objects {
                queue.push(store.target(place), store.order(place.row));
            }
            while let Some(object) =
                queue.pop_ready(&self.schedule.prerequisites, has_work, shares_actor_phase)
            {
                if requested.contains(&object) {
                    ordered.extend(store.place(object));
                }
            }
        }
        ordered
    }

    /// The objects that tick in the same phase as their actor.
    fn objects_in_actor_phase(&self, row: Row) -> impl Iterator<Item = Place> {
        let phase = self.phase_at(row.part(ACTOR));
        self.store.objects(row).filter(move |&place| self.phase_at(place) == phase)
    }
}
