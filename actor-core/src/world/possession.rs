use crate::collections::sparse_set::SparseSet;
use crate::error::{Error, ErrorKind};
use crate::id::{ACTOR, ActorId};
use crate::object::wiring::rules::Phase;
use crate::world::World;
use crate::world::lifecycle::messages::{Possessed, Unpossessed};
use crate::world::messages::Envelope;
use crate::world::storage::flags::RowFlags;

/// The links between controllers and pawns, both ways.
#[derive(Clone, Default)]
pub(crate) struct Possession {
    pub(crate) pawns: SparseSet<ActorId>,
    pub(crate) controllers: SparseSet<ActorId>,
}

impl Possession {
    /// Returns the pawn that the controller had.
    #[inline]
    fn unlink(&mut self, controller: ActorId) -> Option<ActorId> {
        self.pawns.remove(controller).inspect(|&pawn| _ = self.controllers.remove(pawn))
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
        let (controller, pawn) = (controller.into(), pawn.into());
        let [Some(row), Some(_)] =
            [controller, pawn].map(|id| self.store.row_unless(id, RowFlags::ENDING))
        else {
            return;
        };
        if self.store.layout(row).info.phase != Phase::Controllers {
            let actor = self.store.describe(row.part(ACTOR));
            let message = format!("{actor} cannot possess a pawn: it needs `#[actor(controller)]`");
            return self
                .errors
                .push(Error::new(ErrorKind::InvalidArgument, message).about(controller));
        }
        if self.pawn_of(controller) == Some(pawn) {
            return;
        }
        let rival = self.controller_of(pawn).inspect(|&rival| _ = self.possession.unlink(rival));
        let old_pawn = self.possession.unlink(controller);
        self.possession.pawns.get_or_insert_with(controller, || pawn);
        self.possession.controllers.get_or_insert_with(pawn, || controller);

        if let Some(rival) = rival {
            self.send(pawn, Unpossessed { controller: rival });
        }
        if let Some(old_pawn) = old_pawn {
            self.send(old_pawn, Unpossessed { controller });
        }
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

    /// The pawn that a controller has. A destroyed pawn counts until it leaves.
    pub fn pawn_of(&self, controller: impl Into<ActorId>) -> Option<ActorId> {
        self.possession.pawns.get(controller.into()).copied()
    }

    /// The controller that has a pawn.
    #[inline]
    pub fn controller_of(&self, pawn: impl Into<ActorId>) -> Option<ActorId> {
        self.possession.controllers.get(pawn.into()).copied()
    }

    /// Takes a leaving pawn from its controller. It is told, though it is dying.
    pub(crate) fn release_leaving(&mut self, pawn: ActorId, controller: ActorId) {
        self.possession.unlink(controller);
        let unless = RowFlags::DEFERRED | RowFlags::INACTIVE;
        self.dispatch(
            pawn.into(),
            &Envelope { unless, ..Envelope::new(&Unpossessed { controller }) },
        );
    }
}
