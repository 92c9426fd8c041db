//! [`SparseSet`]: a map keyed by actor id, for data that only some actors have.

use super::clone_fields::clone_fields;
use super::tracked::TrackedVec;
use crate::id::ActorId;

/// A sparse set: a dense list of values, and an index into it by actor slot. Lookup, insertion and removal take
/// constant time, and an empty set allocates nothing.
///
/// The order of iteration depends on past insertions and removals, so callers must sort whatever users can observe.
#[derive(Debug)]
pub(crate) struct SparseSet<T> {
    /// The index into `entries` for each slot. It may be stale, so it counts only if that entry has the same actor id.
    positions: TrackedVec<u32>,
    entries: TrackedVec<(ActorId, T)>,
}

clone_fields!(SparseSet<T> { positions, entries });

impl<T> Default for SparseSet<T> {
    fn default() -> Self {
        Self { positions: TrackedVec::default(), entries: TrackedVec::default() }
    }
}

impl<T> SparseSet<T> {
    #[inline]
    fn position(&self, id: ActorId) -> Option<usize> {
        let position = *self.positions.get(id.slot as usize)? as usize;
        (self.entries.get(position)?.0 == id).then_some(position)
    }

    #[inline]
    pub fn get(&self, id: ActorId) -> Option<&T> {
        self.position(id).map(|position| &self.entries[position].1)
    }

    #[inline]
    pub fn get_mut(&mut self, id: ActorId) -> Option<&mut T> {
        self.position(id).map(|position| &mut self.entries[position].1)
    }

    pub fn get_or_insert_with(&mut self, id: ActorId, make: impl FnOnce() -> T) -> &mut T {
        let position = self.position(id).unwrap_or_else(|| {
            let slot = id.slot as usize;
            self.positions.grow_to(slot + 1, u32::MAX);
            self.positions[slot] = self.entries.len() as u32;
            self.entries.push((id, make()));
            self.entries.len() - 1
        });
        &mut self.entries[position].1
    }

    pub fn get_or_default(&mut self, id: ActorId) -> &mut T
    where
        T: Default,
    {
        self.get_or_insert_with(id, T::default)
    }

    #[inline]
    pub fn remove(&mut self, id: ActorId) -> Option<T> {
        let position = self.position(id)?;
        let (_, value) = self.entries.swap_remove(position);
        if let Some((moved, _)) = self.entries.get(position) {
            self.positions[moved.slot as usize] = position as u32;
        }
        Some(value)
    }

    /// Appends the slots of the actors whose entries may differ in `other`.
    pub fn find_changes(&mut self, other: &Self, slots: &mut Vec<u32>) {
        let (own, runs) = self.entries.compare(&other.entries);
        for run in runs {
            for position in run.clone() {
                slots.push(other.entries[position].0.slot);
                if let Some((id, _)) = own.get(position) {
                    slots.push(id.slot);
                }
            }
        }
        for (id, _) in own.get(other.entries.len()..).unwrap_or_default() {
            slots.push(id.slot);
        }
    }

    #[cfg_attr(not(feature = "serde"), allow(dead_code))]
    pub fn iter(&self) -> impl Iterator<Item = (ActorId, &T)> {
        self.entries.iter().map(|(id, value)| (*id, value))
    }
}
