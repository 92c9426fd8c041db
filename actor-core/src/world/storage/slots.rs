//! The generational slot map that leads from an `ActorId` to the actor's row.

use super::place::Row;
use crate::collections::capacity::reserve_by_quarter;
use crate::id::ActorId;

/// Maps ids to rows. A slot's generation goes up each time that it is reused, so a stale id matches nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Slots {
    slots: Vec<Slot>,
    /// A stack of the slots that can be reused.
    free: Vec<u32>,
}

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
            reserve_by_quarter(&mut self.slots, 1);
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

    pub fn copy_from(&mut self, source: &Self) {
        let Self { slots, free } = source;
        self.slots.clone_from(slots);
        self.free.clone_from(free);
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
        }
    }
}

#[cfg(feature = "serde")]
impl Slots {
    /// Returns the last id of each slot that has no actor: first the retired slots, and then the free stack from the
    /// bottom up. Claiming them in that order rebuilds the stack.
    pub fn vacancies(&self) -> impl Iterator<Item = ActorId> {
        let Self { slots, free } = self;
        let is_retired = |&Slot { generation, row }: &Slot| row == VACANT && generation == u32::MAX;
        let retired =
            (0..).zip(slots).filter(move |(_, slot)| is_retired(slot)).map(|(number, _)| number);
        let last_id = |slot| ActorId { slot, generation: slots[slot as usize].generation };
        retired.chain(free.iter().copied()).map(last_id)
    }

    /// Makes a table for loading a save, in which every slot has still to be claimed. Generation 0 marks those.
    pub fn unclaimed(count: usize) -> Self {
        Self { slots: vec![Slot { generation: 0, row: VACANT }; count], free: Vec::new() }
    }

    /// Gives a slot to a loaded actor, or marks it vacant if `row` is `None`. Returns false if the id is invalid, or if
    /// its slot is out of range or already claimed.
    pub fn claim(&mut self, id: ActorId, row: Option<Row>) -> bool {
        match self.slots.get_mut(id.slot as usize) {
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
