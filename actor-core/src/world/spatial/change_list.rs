//! The actors that may have changed since one reader last looked.

use crate::id::ActorId;

/// A set of actors, kept by id so that it outlives the compaction of their pools. It holds one id for each slot, the
/// latest, which bounds its memory however long the reader stays away.
#[derive(Default)]
pub(super) struct ChangeList {
    /// Whether changes are being recorded. Until they are, anything may have changed.
    pub is_recording: bool,
    /// The generation of the id that each slot has in the set, or 0 if it has none.
    generations: Vec<u32>,
    slots: Vec<u32>,
}

impl ChangeList {
    #[inline]
    pub fn insert(&mut self, id: ActorId) {
        let slot = id.slot as usize;
        if self.generations.len() <= slot {
            self.generations.resize(slot + 1, 0);
        }
        let generation = &mut self.generations[slot];
        if *generation == 0 {
            self.slots.push(id.slot);
        }
        *generation = id.generation.max(*generation);
    }

    /// Empties the set, so that the next `take` says that anything may have changed.
    pub fn stop_recording(&mut self) {
        while let Some(slot) = self.slots.pop() {
            self.generations[slot as usize] = 0;
        }
        self.is_recording = false;
    }

    /// Moves the set into `changed`, and records from now on. Returns false if it was not recording so far.
    pub fn take(&mut self, changed: &mut Vec<ActorId>) -> bool {
        changed.clear();
        changed.extend(self.slots.drain(..).map(|slot| ActorId {
            slot,
            generation: std::mem::take(&mut self.generations[slot as usize]),
        }));
        std::mem::replace(&mut self.is_recording, true)
    }
}
