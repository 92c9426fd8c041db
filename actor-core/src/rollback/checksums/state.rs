//! One frame's world as the pieces of its checksum, and the steps that lead to the next frame and back.

use std::ops::Range;

use super::delta;
use crate::collections::sort::sort_by_key;
use crate::id::ActorId;
use crate::ron::digest::Recorder;
use crate::ron::encode::FormatResult;
use crate::world::World;
use crate::world::save::pieces::{DeclaredActors, Outline, checksum_of_pieces};

#[derive(Clone, Default)]
pub(super) struct State {
    pub outline: Outline,
    /// Indexed by slot.
    pub records: Vec<Record>,
    pub vacancies: Vec<ActorId>,
    pub declared: DeclaredActors,
}

#[derive(Clone, Default)]
pub(super) struct Record {
    /// The id and the spawn order of the actor in the slot, if there is one.
    pub actor: Option<(ActorId, u64)>,
    pub bytes: Vec<u8>,
}

/// What the next frame replaces in a [`State`].
#[derive(Default)]
pub(super) struct Update {
    slots: Vec<u32>,
    /// There is at most one for each slot.
    pub changes: Vec<Change>,
    /// The bytes of the changed actors, one after another.
    pub actors: Recorder,
    pub outline: Recorder,
    /// How many of the first vacancies stay, and the ones that follow them.
    pub vacancies: (usize, Vec<ActorId>),
    pub declared: DeclaredActors,
}

/// A new [`Record`], with its bytes as a range of `Update::actors`.
pub(super) struct Change {
    pub slot: usize,
    pub actor: Option<(ActorId, u64)>,
    pub bytes: Range<usize>,
}

/// What leads from a [`State`] back to the one before.
pub(super) struct Undo {
    /// A delta for each part of the outline. Then, for each record that has changed, its slot, its actor's generation (or
    /// zero) and spawn order, and a delta.
    log: Box<[u8]>,
    /// As in [`Update`].
    vacancies: (usize, Vec<ActorId>),
    declared: DeclaredActors,
}

impl Update {
    /// Encodes what may differ between `previous` and `world`, and also the first `unknown_slots`.
    pub fn encode(
        &mut self,
        world: &World,
        previous: &mut World,
        unknown_slots: usize,
    ) -> FormatResult {
        // The first frame, or a new level, may have left far more memory than a frame needs.
        if self.changes.capacity() > 4 * self.changes.len() + 4096 {
            *self = Self::default();
        }
        // This comes first, since it fails in a world that is not between frames.
        self.outline.clear();
        world.record_outline(&mut self.outline)?;

        previous.find_changed_records(world, &mut self.slots);
        self.slots.extend(0..unknown_slots as u32);
        if !self.slots.is_sorted() {
            sort_by_key(&mut self.slots, |&slot| slot.into());
        }
        self.slots.dedup();
        self.changes.clear();
        self.actors.clear();
        for &slot in &self.slots {
            let start = self.actors.bytes().len();
            let actor = world.record_actor(slot, &mut self.actors)?;
            let bytes = start..self.actors.bytes().len();
            self.changes.push(Change { slot: slot as usize, actor, bytes });
        }
        self.vacancies = previous.compare_vacancies(world);
        self.declared = world.declared_actors().clone();
        Ok(())
    }
}

impl State {
    /// Goes on to the next frame, and returns the way back.
    pub fn apply(&mut self, update: &mut Update) -> Undo {
        let mut log = Vec::with_capacity(64 + 48 * update.changes.len());
        for (old, new) in self.outline.iter_mut().zip(update.outline.parts()) {
            delta::write(old, new, &mut log);
            new.clone_into(old);
        }
        for change in &update.changes {
            if self.records.len() <= change.slot {
                self.records.resize_with(change.slot + 1, Record::default);
            }
            let Record { actor, bytes } = &mut self.records[change.slot];
            let new = &update.actors.bytes()[change.bytes.clone()];
            if *actor == change.actor && bytes == new {
                continue;
            }
            let (generation, order) = actor.map_or((0, 0), |(id, order)| (id.generation, order));
            for number in [change.slot as u64, generation.into(), order] {
                delta::write_number(number, &mut log);
            }
            delta::write(bytes, new, &mut log);
            *actor = change.actor;
            new.clone_into(bytes);
        }
        let (kept, added) = &mut update.vacancies;
        let removed = self.vacancies.drain(*kept..).collect();
        self.vacancies.append(added);
        Undo {
            log: log.into(),
            vacancies: (*kept, removed),
            declared: std::mem::replace(&mut self.declared, update.declared.clone()),
        }
    }

    /// Goes back to the frame before.
    pub fn undo(&mut self, Undo { log, vacancies: (kept, removed), declared }: &Undo) {
        let log = &mut &log[..];
        for part in &mut self.outline {
            delta::apply(log, part);
        }
        while !log.is_empty() {
            let [slot, generation, order] = [(); 3].map(|()| delta::read_number(log));
            let id = ActorId { slot: slot as u32, generation: generation as u32 };
            let record = &mut self.records[slot as usize];
            record.actor = (generation > 0).then_some((id, order));
            delta::apply(log, &mut record.bytes);
        }
        self.vacancies.truncate(*kept);
        self.vacancies.extend_from_slice(removed);
        self.declared.clone_from(declared);
    }

    /// The id and the spawn order of the actor in a slot, if there is one.
    pub fn actor(&self, slot: usize) -> Option<(ActorId, u64)> {
        self.records.get(slot)?.actor
    }

    /// Returns what `Game::checksum` gave for this frame.
    pub fn checksum(&self) -> u64 {
        let mut actors = Vec::from_iter(self.records.iter().filter_map(|record| record.actor));
        sort_by_key(&mut actors, |&(_, order)| order);
        let records = actors.iter().map(|(id, _)| &self.records[id.slot as usize].bytes[..]);
        let exists = |id: ActorId| self.actor(id.slot as usize).is_some_and(|(it, _)| it == id);
        checksum_of_pieces(&self.outline, records, &exists, &self.vacancies, &self.declared)
            .expect("only a type of the game's can fail to be written")
    }
}
