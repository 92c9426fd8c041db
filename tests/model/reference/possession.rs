//! Controllers and their pawns.

use actor_core::ErrorKind;

use super::Model;
use crate::interface::{Hook, Kind, Name};

impl Model {
    pub(super) fn pawn_of(&self, controller: Name) -> Option<Name> {
        self.possessions.iter().find(|link| link.0 == controller).map(|link| link.1)
    }

    pub(super) fn controller_of(&self, pawn: Name) -> Option<Name> {
        self.possessions.iter().find(|link| link.1 == pawn).map(|link| link.0)
    }

    /// Changes the links first, and then notifies the pawns. `Possessed` is skipped if an `Unpossessed` handler has
    /// already broken the new link.
    pub(super) fn possess(&mut self, controller: Name, pawn: Name) {
        let link = (controller, pawn);
        if !self.is_undestroyed(controller) || !self.is_undestroyed(pawn) {
            return;
        }
        if self[controller].kind != Kind::Pilot {
            self.errors.push(ErrorKind::InvalidArgument);
            return;
        }
        if self.possessions.contains(&link) {
            return;
        }
        let old_controller = self.controller_of(pawn);
        let old_pawn = self.pawn_of(controller);
        self.possessions.retain(|other| other.0 != controller && other.1 != pawn);
        self.possessions.push(link);
        if let Some(old_controller) = old_controller {
            self.send(pawn, Hook::Unpossessed(old_controller));
        }
        if let Some(old_pawn) = old_pawn {
            self.send(old_pawn, Hook::Unpossessed(controller));
        }
        if self.possessions.contains(&link) {
            self.send(pawn, Hook::Possessed(controller));
        }
    }

    pub(super) fn unpossess(&mut self, controller: Name) {
        if let Some(pawn) = self.pawn_of(controller) {
            self.possessions.retain(|link| link.0 != controller);
            self.send(pawn, Hook::Unpossessed(controller));
        }
    }
}
