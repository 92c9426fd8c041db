//! The hash that peers compare. Its parts are wrapping sums of the hashes of small pieces, so that a piece can be taken out
//! and another put in.
//!
//! Every piece is something that `Game::checksum` covers. The numbers of spawn order are not, since a load changes them, so
//! the order is hashed as the set of pairs of neighbours.

use std::collections::BTreeMap;
use std::num::Wrapping;

use xxhash_rust::xxh3::xxh3_64;

use super::state::{State, Update};
use crate::collections::id_map::IdMap;
use crate::id::ActorId;
use crate::world::save::pieces::DeclaredActors;

type Sum = Wrapping<u64>;

#[derive(Default)]
pub(super) struct PeerHash {
    /// The sum over the actors' records.
    records: Sum,
    /// The sum over each actor, paired with the one before it in spawn order.
    neighbours: Sum,
    /// The sum over the vacant slots, each with its position.
    vacancies: Sum,
    /// The sum over the level entries whose actors exist.
    declared: Sum,
    in_spawn_order: BTreeMap<u64, ActorId>,
    /// The hash of the level entry that each actor was spawned from. Some of the actors may be gone.
    entries: IdMap<ActorId, Sum>,
}

fn hash_numbers<const N: usize>(numbers: [u64; N]) -> Sum {
    Wrapping(xxh3_64(numbers.map(u64::to_le_bytes).as_flattened()))
}

fn hash_record(bytes: &[u8]) -> Sum {
    Wrapping(if bytes.is_empty() { 0 } else { xxh3_64(bytes) })
}

/// The sum over consecutive vacancies, of which the first has the position `start`.
fn hash_vacancies(start: usize, ids: &[ActorId]) -> Sum {
    (start as u64..).zip(ids).map(|(position, id)| hash_numbers([position, id.sort_key()])).sum()
}

impl PeerHash {
    /// Returns the hash of what `update` makes of `state`, which must be the state that was last hashed.
    pub fn update(&mut self, state: &State, update: &Update) -> u64 {
        // The actors that have gone are all taken out first, since another timeline may have reused their spawn order.
        for change in &update.changes {
            let Some(old) = state.records.get(change.slot) else { continue };
            self.records -= hash_record(&old.bytes);
            if let Some((id, order)) = old.actor.filter(|_| old.actor != change.actor) {
                self.in_spawn_order.remove(&order);
                self.neighbours -= self.share_of_neighbours(id, order);
                self.declared -= self.entry_of(id);
            }
        }
        for change in &update.changes {
            self.records += hash_record(&update.actors.bytes()[change.bytes.clone()]);
            if let Some((id, order)) =
                change.actor.filter(|&it| state.actor(change.slot) != Some(it))
            {
                self.neighbours += self.share_of_neighbours(id, order);
                self.declared += self.entry_of(id);
                self.in_spawn_order.insert(order, id);
            }
        }
        if !update.declared.is_copy_of(&state.declared) {
            self.replace_entries(&update.declared);
        }
        let (kept, added) = &update.vacancies;
        self.vacancies -= hash_vacancies(*kept, &state.vacancies[*kept..]);
        self.vacancies += hash_vacancies(*kept, added);

        let outline = xxh3_64(update.outline.bytes());
        hash_numbers([
            outline,
            self.records.0,
            self.neighbours.0,
            self.vacancies.0,
            self.declared.0,
        ])
        .0
    }

    /// What an actor that is not in `in_spawn_order` would add to `neighbours`.
    fn share_of_neighbours(&self, id: ActorId, order: u64) -> Sum {
        let pair =
            |first: ActorId, second: ActorId| hash_numbers([first.sort_key(), second.sort_key()]);
        let before = self.in_spawn_order.range(..order).next_back().map(|(_, &id)| id);
        let after = self.in_spawn_order.range(order..).next().map(|(_, &id)| id);
        // The default id, which no actor has, stands for both ends of the list.
        let (before, after) = (before.unwrap_or_default(), after.unwrap_or_default());
        pair(before, id) + pair(id, after) - pair(before, after)
    }

    fn entry_of(&self, id: ActorId) -> Sum {
        self.entries.get(&id).copied().unwrap_or_default()
    }

    fn replace_entries(&mut self, declared: &DeclaredActors) {
        self.entries.clear();
        for (sublevel, name, actors) in declared.lists() {
            let name = xxh3_64(name.as_bytes());
            for &(id, index) in actors {
                *self.entries.entry(id).or_default() +=
                    hash_numbers([sublevel.0, name, id.sort_key(), index.into()]);
            }
        }
        self.declared = self.in_spawn_order.values().map(|&id| self.entry_of(id)).sum();
    }
}
