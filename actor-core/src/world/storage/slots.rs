//! The generational slot map that leads from an `ActorId` to the actor's row.

use super::place::Row;
use crate::collections::capacity::reserve_by_quarter;
use crate::collections::clone_fields::clone_fields;
use crate::collections::tracked::TrackedVec;
use crate::id::ActorId;

/// Maps ids to rows. A slot's generation goes up each time that it is reused, so a stale id matches nothing.
#[derive(Debug, Default)]
pub(crate) struct Slots {
    slots: TrackedVec<Slot>,
    /// A stack of the slots that can be reused.
    free: TrackedVec<u32>,
    /// The slots that have used their last generation, in ascending order.
    retired: Vec<u32>,
}

clone_fields!(Slots { slots, free, retired });

#[derive(Clone, Copy, Debug)]
struct Slot {
    generation: u32,
    row: Row,
}

/// The row of a slot that has no actor.
const VACANT: Row = Row { pool: u32::MAX, index: 0 };

impl Slots {
    #[inline]
    pub fn insert(&mut self, row: Row) -> ActorId {
        let slot = self.free.pop().unwrap_or_else(|| {
            reserve_by_quarter(self.slots.edit_header(), 1);
            self.slots.push(Slot { generation: 0, row });
            u32::try_from(self.slots.len() - 1).expect("a world holds at most 2^32 actors")
        });
        let entry = &mut self.slots[slot as usize];
        *entry = Slot { generation: entry.generation + 1, row };
        ActorId { slot, generation: entry.generation }
    }

    #[inline]
    pub fn get(&self, id: ActorId) -> Option<Row> {
        let slot = self.slots.get(id.slot as usize)?;
        (slot.generation == id.generation && slot.row.pool != VACANT.pool).then_some(slot.row)
    }

    /// The actor in a slot, if it has one.
    #[inline]
    pub fn occupant(&self, slot: u32) -> Option<(ActorId, Row)> {
        let &Slot { generation, row } = self.slots.get(slot as usize)?;
        (row.pool != VACANT.pool).then_some((ActorId { slot, generation }, row))
    }

    /// Appends the slots that may differ in `other`, or that only one of the two has.
    pub fn find_changes(&mut self, other: &Self, slots: &mut Vec<u32>) {
        let (own, runs) = self.slots.compare(&other.slots);
        for run in runs {
            slots.extend(run.start as u32..run.end as u32);
        }
        slots.extend(other.slots.len() as u32..own.len() as u32);
    }

    /// The number of slots, which is the most actors that there have been at once.
    #[inline]
    pub fn capacity(&self) -> usize {
        self.slots.len()
    }

    #[inline]
    pub fn relocate(&mut self, id: ActorId, row: Row) {
        self.slots[id.slot as usize].row = row;
    }

    #[inline]
    pub fn remove(&mut self, id: ActorId) {
        self.relocate(id, VACANT);
        // A slot that has used its last generation is retired, or an old id could match again.
        if id.generation < u32::MAX {
            self.free.push(id.slot);
        } else {
            self.retire(id.slot);
        }
    }

    #[cold]
    fn retire(&mut self, slot: u32) {
        self.retired.insert(self.retired.partition_point(|&other| other < slot), slot);
    }
}

#[cfg(feature = "serde")]
impl Slots {
    /// Returns the last id of each slot that has no actor: first the retired slots, and then the free stack from the
    /// bottom up. Claiming them in that order rebuilds the stack. The first `skipped` are left out.
    pub fn vacancies(&self, skipped: usize) -> impl Iterator<Item = ActorId> {
        let Self { slots, free, retired } = self;
        let last_id = |&slot: &u32| ActorId { slot, generation: slots[slot as usize].generation };
        retired.iter().chain(free.iter()).skip(skipped).map(last_id)
    }

    /// How many of the first `vacancies` are known to be the same in `other`.
    #[cfg(feature = "rollback")]
    pub fn shared_vacancies(&mut self, other: &Self) -> usize {
        if self.retired != other.retired {
            return 0;
        }
        // A slot's generation cannot change while the slot stays on the stack.
        let first_change = self.free.compare(&other.free).1.first();
        self.retired.len() + first_change.map_or(other.free.len(), |run| run.start)
    }

    /// Makes a table for loading a save, in which every slot has still to be claimed. Generation 0 marks those.
    pub fn unclaimed(count: usize) -> Self {
        let slots = TrackedVec::new(vec![Slot { generation: 0, row: VACANT }; count]);
        Self { slots, ..Self::default() }
    }

    /// Frees the unclaimed slots, but for those in `reserved`, which is sorted. Their last ids had at most `generation`.
    pub fn free_unclaimed(&mut self, reserved: &[u32], generation: u32) {
        for slot in (0..self.slots.len() as u32).rev() {
            if reserved.binary_search(&slot).is_err() {
                self.claim(ActorId { slot, generation }, None);
            }
        }
    }

    /// Makes `id` the next that `insert` gives. Returns false as `claim` does.
    pub fn offer(&mut self, id: ActorId) -> bool {
        match self.slots.edit(id.slot).get_mut(id.slot as usize) {
            Some(slot) if slot.generation == 0 && id.generation > 0 => {
                slot.generation = id.generation - 1;
                self.free.push(id.slot);
                true
            }
            _ => false,
        }
    }

    /// Gives a slot to a loaded actor, or marks it vacant if `row` is `None`. Returns false if the id is invalid, or if
    /// its slot is out of range or already claimed.
    pub fn claim(&mut self, id: ActorId, row: Option<Row>) -> bool {
        match self.slots.edit(id.slot).get_mut(id.slot as usize) {
            Some(slot) if slot.generation == 0 && id.generation > 0 => {
                *slot = Slot { generation: id.generation, row: row.unwrap_or(VACANT) };
                if row.is_none() {
                    self.remove(id);
                }
                true
            }
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slot_is_retired_before_its_generation_wraps() {
        let row = Row { pool: 0, index: 0 };
        let mut slots = Slots::default();
        let first = slots.insert(row);
        slots.remove(first);
        slots.slots[0].generation = u32::MAX - 1;

        let last = slots.insert(row);
        assert_eq!(last.slot, first.slot);
        slots.remove(last);
        assert_ne!(slots.insert(row).slot, first.slot);
        assert_eq!((slots.get(first), slots.get(last)), (None, None));
    }
}
