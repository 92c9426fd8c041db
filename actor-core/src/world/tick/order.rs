//! Sorting any set of objects into tick order, which is the order in which `broadcast` delivers a message.
//!
//! The tick lists cannot answer this, since they leave out objects that have no tick and those that are new in this
//! frame. So the order is computed from the current settings, by the same rules.

use std::collections::HashSet;

use super::ready_queue::ReadyQueue;
use crate::collections::sort::sort_by_key_pair;
use crate::id::{ACTOR, Target};
use crate::world::World;
use crate::world::storage::flags::RowFlags;
use crate::world::storage::place::{Place, Row};

/// An object, with its position in tick order if there were no links.
#[derive(Clone, Copy)]
pub(crate) struct Ranked {
    /// From the top bit down: its phase, whether it comes after the `parallel` batches, and its actor's spawn order. Then
    /// its part.
    key: (u64, u64),
    pub place: Place,
}

impl World {
    pub(in crate::world) fn ranked(&self, place: Place) -> Ranked {
        let (phase, order) = (self.phase_at(place), self.store.order(place.row));
        let stretch = 2 * phase.index() as u64 + u64::from(self.rank(place.row) != 0);
        Ranked { key: (stretch << 60 | order, place.part.into()), place }
    }

    /// Sorts objects into the order in which they would tick if each of them had a tick.
    pub(in crate::world) fn sort_into_tick_order(&self, objects: &mut Vec<Ranked>) {
        let store = &self.store;
        let links = &self.schedule.prerequisites;
        // A link only ever delays its follower. So if no requested object is on a linked actor, none moves.
        if links.is_empty()
            || !objects.iter().any(|object| links.involves(store.id(object.place.row)))
        {
            sort_by_key_pair(objects, |object| object.key);
            return;
        }
        // A leader delays its followers even if it is not one of the requested objects, so every object of every
        // linked actor takes part.
        let requested: HashSet<_> =
            objects.iter().map(|object| store.target(object.place)).collect();
        for row in
            links.actors().into_iter().filter_map(|id| store.row_unless(id, RowFlags::ABSENT))
        {
            let others =
                store.objects(row).filter(|&place| !requested.contains(&store.target(place)));
            objects.extend(others.map(|place| self.ranked(place)));
        }
        sort_by_key_pair(objects, |object| object.key);
        let places: Vec<Place> = objects.drain(..).map(|object| object.place).collect();
        objects.extend(
            self.apply_prerequisites(&places, &requested)
                .into_iter()
                .map(|place| self.ranked(place)),
        );
    }

    /// Simulates a tick pass over `places`, which are sorted as if there were no links. Returns the `requested` objects
    /// in the order in which the ready queue releases them.
    fn apply_prerequisites(&self, places: &[Place], requested: &HashSet<Target>) -> Vec<Place> {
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
