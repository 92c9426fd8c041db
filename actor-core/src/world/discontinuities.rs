//! Teleports and camera cuts: the jumps that the picture must not be interpolated across.
//!
//! Each is a counter that `draw` copies into its list, and that `DrawList::blend` compares. No hook can read them, so
//! they are in neither saves nor checksums.

use crate::collections::clone_fields::clone_fields;
use crate::collections::sparse_set::SparseSet;
use crate::draw::tracking::Cuts;
use crate::id::ActorId;
use crate::world::World;

#[derive(Default)]
pub(super) struct Discontinuities {
    pub cuts: Cuts,
    teleports: SparseSet<u32>,
}

clone_fields!(Discontinuities { cuts, teleports });

impl Discontinuities {
    pub fn teleports_of(&self, id: ActorId) -> u32 {
        self.teleports.get(id).copied().unwrap_or_default()
    }

    /// Appends the slots of the actors whose entries may differ in `other`.
    pub fn find_changes(&mut self, other: &Self, slots: &mut Vec<u32>) {
        self.teleports.find_changes(&other.teleports, slots);
    }

    /// The state of a scene that replaces this one.
    pub fn next_scene(&self) -> Self {
        let cuts = Cuts { scene: self.cuts.scene.wrapping_add(1), camera: 0 };
        Self { cuts, ..Self::default() }
    }

    #[inline]
    pub fn forget(&mut self, id: ActorId) {
        self.teleports.remove(id);
    }
}

/// Teleports and cuts. They change only the picture, and only under a [fixed clock](crate::FrameClock::fixed).
impl World {
    /// Marks this step's move of an actor as a teleport, so that it and its descendants are not seen on the way. A
    /// camera that follows one of them without smoothing is cut too.
    ///
    /// ```
    /// # use actor_core::prelude::*;
    /// #[derive(Actor)]
    /// struct Runner { transform: Transform }
    ///
    /// #[behavior]
    /// impl Runner {
    ///     fn tick(this: &mut Live<Self>) {
    ///         if this.transform.position.x > 800.0 {
    ///             this.transform.position.x = 0.0;
    ///             this.world.reset_interpolation(this.id());
    ///         }
    ///     }
    /// }
    /// ```
    pub fn reset_interpolation(&mut self, actor: impl Into<ActorId>) {
        let actor = actor.into();
        if self.store.row(actor).is_none() {
            return;
        }
        let followed = self.camera.target.filter(|_| self.camera.smoothing <= 0.0);
        let mut cuts_camera = false;
        self.hierarchy.walk(actor, |id| {
            let teleports = self.discontinuities.teleports.get_or_default(id);
            *teleports = teleports.wrapping_add(1);
            // View culling retains the count along with the actor's drawing.
            if let Some(row) = self.store.row(id) {
                self.spatial.mark_dirty(row, &self.store, &self.hierarchy);
            }
            cuts_camera |= followed.is_some_and(|followed| followed.actor == id);
            true
        });
        if cuts_camera {
            self.reset_camera_interpolation();
        }
    }

    /// Marks this step's move of the camera as a cut, so that what lies between the two views is not seen.
    pub fn reset_camera_interpolation(&mut self) {
        let cuts = &mut self.discontinuities.cuts;
        cuts.camera = cuts.camera.wrapping_add(1);
    }
}
