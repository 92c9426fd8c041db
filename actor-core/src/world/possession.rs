//! Possession: the one-to-one links between controllers and the pawns that they drive.

use crate::collections::clone_fields::clone_fields;
use crate::collections::sparse_set::SparseSet;
use crate::error::{Error, ErrorKind};
use crate::id::{ACTOR, ActorId};
use crate::world::World;
use crate::world::lifecycle::messages::{Possessed, Unpossessed};
use crate::world::messages::Envelope;
use crate::world::storage::flags::RowFlags;
use crate::world::tick::phase::TickPhase;

/// The links between controllers and pawns, both ways.
#[derive(Default)]
pub(crate) struct Possession {
    /// The pawn of each controller.
    pawns: SparseSet<ActorId>,
    /// The controller of each pawn.
    controllers: SparseSet<ActorId>,
}

clone_fields!(Possession { pawns, controllers });

impl Possession {
    /// Appends the slots of the actors whose entries may differ in `other`.
    pub fn find_changes(&mut self, other: &Self, slots: &mut Vec<u32>) {
        self.pawns.find_changes(&other.pawns, slots);
    }

    /// Links two actors, neither of which may have a link in that role.
    fn link(&mut self, controller: ActorId, pawn: ActorId) {
        self.pawns.get_or_insert_with(controller, || pawn);
        self.controllers.get_or_insert_with(pawn, || controller);
    }

    /// Removes a controller's link, and returns the pawn that it had.
    #[inline]
    fn unlink(&mut self, controller: ActorId) -> Option<ActorId> {
        let pawn = self.pawns.remove(controller)?;
        self.controllers.remove(pawn);
        Some(pawn)
    }
}

/// Possession: each controller drives at most one pawn, and each pawn has at most one controller.
impl World {
    /// Gives `pawn` to `controller`, taking it from any other controller. Once the links have
    /// changed, whichever pawns lost a controller get [`Unpossessed`], and then this one gets
    /// [`Possessed`].
    ///
    /// Nothing happens if either is destroyed. If `controller` is no `#[actor(controller)]`, the
    /// step reports that.
    pub fn possess(&mut self, controller: impl Into<ActorId>, pawn: impl Into<ActorId>) {
        let controller = controller.into();
        let pawn = pawn.into();
        let Some(row) = self.store.row_unless(controller, RowFlags::ENDING) else { return };
        if self.store.row_unless(pawn, RowFlags::ENDING).is_none() {
            return;
        }
        if self.store.layout(row).info.phase != TickPhase::Controllers {
            let actor = self.store.describe(row.part(ACTOR));
            let message = format!("{actor} cannot possess a pawn: it needs `#[actor(controller)]`");
            self.errors
                .push(Error::new(ErrorKind::InvalidArgument, message).with_actor(controller));
            return;
        }
        if self.pawn_of(controller) == Some(pawn) {
            return;
        }
        let old_controller = self.controller_of(pawn);
        if let Some(old_controller) = old_controller {
            self.possession.unlink(old_controller);
        }
        let old_pawn = self.possession.unlink(controller);
        self.possession.link(controller, pawn);

        if let Some(old_controller) = old_controller {
            self.send(pawn, Unpossessed { controller: old_controller });
        }
        if let Some(old_pawn) = old_pawn {
            self.send(old_pawn, Unpossessed { controller });
        }
        // A handler of `Unpossessed` may have changed the link again.
        if self.pawn_of(controller) == Some(pawn) {
            self.send(pawn, Possessed { controller });
        }
    }

    /// Makes a controller let go of its pawn, which gets [`Unpossessed`].
    #[inline]
    pub fn unpossess(&mut self, controller: impl Into<ActorId>) {
        let controller = controller.into();
        if let Some(pawn) = self.possession.unlink(controller) {
            self.send(pawn, Unpossessed { controller });
        }
    }

    /// The pawn that a controller has. A destroyed pawn counts until it is removed.
    pub fn pawn_of(&self, controller: impl Into<ActorId>) -> Option<ActorId> {
        self.possession.pawns.get(controller.into()).copied()
    }

    /// The controller that has a pawn.
    #[inline]
    pub fn controller_of(&self, pawn: impl Into<ActorId>) -> Option<ActorId> {
        self.possession.controllers.get(pawn.into()).copied()
    }

    /// Unlinks a pawn that is being removed. It gets `Unpossessed`, although a dying actor gets nothing from `send`.
    pub(super) fn unpossess_dying_pawn(&mut self, pawn: ActorId, controller: ActorId) {
        self.possession.unlink(controller);
        let blocked_by = RowFlags::DEFERRED | RowFlags::INACTIVE;
        let message = Unpossessed { controller };
        self.dispatch(pawn.into(), &Envelope { blocked_by, ..Envelope::new(&message) });
    }
}

#[cfg(feature = "serde")]
mod save {
    use super::Possession;
    use crate::id::ActorId;
    use crate::ron::encode::{Encoder, FormatResult};
    use crate::ron::fields::Fields;
    use crate::world::storage::place::Row;
    use crate::world::storage::store::Store;
    use crate::world::tick::phase::TickPhase;

    impl Possession {
        pub fn save_actor(&self, id: ActorId, out: &mut Encoder<'_>) -> FormatResult {
            // `controllers` is the inverse of `pawns`.
            let Self { pawns, controllers: _ } = self;
            out.field_unless_default("pawn", &pawns.get(id))
        }

        pub fn load_actor(&mut self, row: Row, record: Fields<'_>, store: &Store) -> FormatResult {
            let Some(pawn) = record.read_or_default("pawn")? else { return Ok(()) };
            let node = record.require("pawn")?;
            store.require_row(pawn, node)?;
            let is_controller = store.layout(row).info.phase == TickPhase::Controllers;
            node.ensure(
                is_controller && self.controllers.get(pawn).is_none(),
                "a pawn has one controller at most, which is an `#[actor(controller)]`",
            )?;
            self.link(store.id(row), pawn);
            Ok(())
        }
    }
}
