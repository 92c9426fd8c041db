//! Parents and children.

use actor_core::ErrorKind;

use super::Model;
use crate::interface::{Hook, Name};

impl Model {
    pub(super) fn set_parent(&mut self, child: Name, parent: Name) -> Result<(), ErrorKind> {
        if !self.is_undestroyed(child) || !self.is_undestroyed(parent) {
            return Err(ErrorKind::Stale);
        }
        if std::iter::successors(Some(parent), |&it| self[it].parent).any(|it| it == child) {
            return Err(ErrorKind::Cycle);
        }
        self.reparent(child, Some(parent));
        Ok(())
    }

    /// Changes the parent, runs the hooks of any change in activity, and sends `ParentChanged`.
    pub(super) fn reparent(&mut self, child: Name, new: Option<Name>) {
        let old = self[child].parent;
        if old != new {
            self.edit_and_refresh(|model| {
                model.relink(child, new);
                model[child].is_orphaned_inactive = false;
            });
            self.send(child, Hook::ParentChanged { old, new });
        }
    }

    /// Changes the parent while keeping the world position. No hook runs.
    pub(super) fn relink(&mut self, child: Name, parent: Option<Name>) {
        self[child].x = self.world_x(child) - parent.map_or(0, |parent| self.world_x(parent));
        self[child].parent = parent;
    }
}
