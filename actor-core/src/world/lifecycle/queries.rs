//! Asking where an actor or an object is in its life.

use super::status::Status;
use crate::id::{ActorId, Target};
use crate::world::World;
use crate::world::storage::flags::{ObjectFlags, RowFlags};

/// Status.
impl World {
    /// Where the actor is in its life.
    pub fn status(&self, id: impl Into<ActorId>) -> Status {
        match self.store.row(id.into()).map(|row| self.store.flags(row)) {
            None => Status::Gone,
            Some(flags) if flags.intersects(RowFlags::DYING) => Status::Dying,
            Some(flags) if flags.intersects(RowFlags::DEFERRED) => Status::Deferred,
            Some(_) => Status::Alive,
        }
    }

    /// Whether the actor is in the world: not deferred, destroyed or gone.
    #[inline]
    pub fn is_alive(&self, id: impl Into<ActorId>) -> bool {
        self.store.row_unless(id.into(), RowFlags::ABSENT).is_some()
    }

    /// Whether the object has begun play. That is so from the start of its `begin_play` until it
    /// leaves.
    pub fn has_begun_play(&self, target: impl Into<Target>) -> bool {
        self.has_state(target.into(), ObjectFlags::BEGUN)
    }

    pub(in crate::world) fn has_state(&self, target: Target, bits: ObjectFlags) -> bool {
        self.store.place(target).is_some_and(|place| self.store.state(place).intersects(bits))
    }

    /// Whether the object exists and has none of these flags.
    pub(in crate::world) fn lacks_state(&self, target: Target, bits: ObjectFlags) -> bool {
        self.store.place(target).is_some() && !self.has_state(target, bits)
    }
}
