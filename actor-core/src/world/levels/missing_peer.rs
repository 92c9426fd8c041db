//! What becomes of a level in which a required `#[find]` has no match.
//!
//! The actor is left with a dead handle, and its `begin_play` is likely to index the world by it and panic. Where the
//! level's author is waiting for the error, that hook must not run.

use super::state::{Levels, OnMissingPeer};
use crate::world::World;
use crate::world::lifecycle::start::Stage;
use crate::world::storage::flags::{ObjectFlags, RowFlags};
use crate::world::storage::place::Row;

impl Levels {
    /// The stages up to `Find` run in any case, so that every missing peer is reported at once.
    #[inline]
    pub fn allows(&self, stage: Stage) -> bool {
        self.on_missing_peer != OnMissingPeer::Aborted
            || matches!(stage, Stage::Create | Stage::Find)
    }
}

impl World {
    /// Called once the error about an actor's field has been recorded.
    pub(in crate::world) fn handle_missing_peer(&mut self, row: Row) {
        match self.levels.on_missing_peer {
            OnMissingPeer::Continue => return,
            OnMissingPeer::Abort | OnMissingPeer::Aborted => {
                self.levels.on_missing_peer = OnMissingPeer::Aborted
            }
            #[cfg(feature = "serde")]
            OnMissingPeer::HoldBack => {}
        }
        self.hold_back(row);
    }

    /// Keeps an actor from running until the level next closes. It is not destroyed, because other actors may have found
    /// it already.
    fn hold_back(&mut self, row: Row) {
        let id = self.store.id(row);
        // With the stages marked as done, its objects are never initialized, and so never begin play.
        self.store.set_flags(row, RowFlags::EVERY_STAGE, true);
        self.levels.pending_level_changed.retain(|object| object.actor != id);
        // A survivor has begun play already, and must not be told that it is being switched off.
        for place in Vec::from_iter(self.store.objects(row)) {
            self.store.set_state(place, ObjectFlags::NOTIFIED_ENABLED, false);
        }
        self.set_persistent(id, false);
        self.clear_parent(id);
        self.set_active(id, false);
    }
}
