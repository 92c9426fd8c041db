//! Positions in the store. They borrow nothing, and are valid until the flush at the end of the frame, when pools may
//! be compacted. Only a deferred actor moves before that, in `finish_spawning`.

use crate::id::Part;

/// Where an actor is stored: its pool's number, and its index in that pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Row {
    pub(crate) pool: u32,
    pub(crate) index: u32,
}

impl Row {
    /// The place of one of this actor's objects.
    #[inline]
    pub fn part(self, part: Part) -> Place {
        Place { row: self, part }
    }
}

/// Where an object is stored: its actor's row, and its part number within that actor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub(crate) row: Row,
    pub(crate) part: Part,
}
