//! The checksum's encoding in pieces, so that a rollback session can encode only those that have changed.
//!
//! The pieces are a record for each actor, and the *outline*: all the rest, with a gap for each [`Section`].

use super::write::Section;
use crate::id::ActorId;
use crate::ron::digest::{self, Recorder};
use crate::ron::encode::FormatResult;
use crate::ron::error::FormatError;
use crate::world::World;
pub(crate) use crate::world::levels::declared::DeclaredActors;
use crate::world::storage::store::Store;

/// The groups that are open around an actor's fields: the world, its list of actors, and the actor's own record.
const ACTOR_DEPTH: usize = 3;

/// The bytes before, between and after the three sections.
pub(crate) type Outline = [Vec<u8>; 4];

impl World {
    /// Fills `slots` with the slots whose actor's record, or lack of one, may differ in `other`. Some may be listed twice.
    pub(crate) fn find_changed_records(&mut self, other: &Self, slots: &mut Vec<u32>) {
        self.find_changed_slots(other, slots);
        self.transform_observers.find_changes(&other.transform_observers, slots);
        other.watchers.find_lost_watchers([&self.store, &other.store], slots);
    }

    /// Records the fields of the actor in a slot, if there is one, and returns its id and its number in spawn order.
    pub(crate) fn record_actor(
        &self,
        slot: u32,
        recorder: &mut Recorder,
    ) -> Result<Option<(ActorId, u64)>, FormatError> {
        let Some((id, row)) = self.store.in_slot(slot) else { return Ok(None) };
        recorder.record(ACTOR_DEPTH, |out| self.write_actor(row, out))?;
        Ok(Some((id, self.store.order(row))))
    }

    /// Records the outline, with a gap where each section belongs.
    pub(crate) fn record_outline(&self, recorder: &mut Recorder) -> FormatResult {
        recorder
            .record(0, |out| self.write_outline(&self.input, &|_| true, &|_, out| out.gap(), out))
    }

    /// Returns how many of the first vacant slots of `other` are known to be the same here, and the rest of them.
    pub(crate) fn compare_vacancies(&mut self, other: &Self) -> (usize, Vec<ActorId>) {
        let shared = self.store.shared_vacancies(&other.store);
        (shared, other.store.vacancies(shared).collect())
    }

    pub(crate) fn declared_actors(&self) -> &DeclaredActors {
        self.levels.declared()
    }
}

/// Returns the checksum of the world that these pieces came from. The `actors` are in spawn order, and `exists` tells
/// whether an id is that of one of them.
pub(crate) fn checksum_of_pieces<'a>(
    outline: &Outline,
    actors: impl Iterator<Item = &'a [u8]>,
    exists: &dyn Fn(ActorId) -> bool,
    vacancies: &Vec<ActorId>,
    declared: &DeclaredActors,
) -> Result<u64, FormatError> {
    digest::of_value(|out| {
        out.encoded(&outline[Section::Actors as usize])?;
        out.records("actors", actors, |out, fields| out.encoded(fields))?;
        out.encoded(&outline[Section::Vacancies as usize])?;
        Store::save_vacancies(vacancies, out)?;
        out.encoded(&outline[Section::Declared as usize])?;
        declared.save(exists, out)?;
        out.encoded(&outline[3])
    })
}
