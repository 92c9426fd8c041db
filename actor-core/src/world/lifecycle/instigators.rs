//! Instigators: who is to blame for an actor.

use crate::collections::clone_fields::clone_fields;
use crate::collections::sparse_set::SparseSet;
use crate::id::ActorId;
use crate::world::World;

#[derive(Default)]
pub(crate) struct Instigators(SparseSet<ActorId>);

clone_fields!(Instigators { 0 });

impl Instigators {
    /// Appends the slots of the actors whose entries may differ in `other`.
    pub fn find_changes(&mut self, other: &Self, slots: &mut Vec<u32>) {
        self.0.find_changes(&other.0, slots);
    }

    pub fn record(&mut self, id: ActorId, cause: ActorId) {
        let instigator = self.0.get(cause).copied().unwrap_or(cause);
        if instigator != ActorId::default() {
            self.0.get_or_insert_with(id, || instigator);
        }
    }

    #[inline]
    pub fn forget(&mut self, id: ActorId) {
        self.0.remove(id);
    }
}

/// Instigators.
impl World {
    /// Who is to blame for an actor, if it was spawned with [`instigated_by`](crate::Spawn::instigated_by). That one may
    /// have gone since.
    ///
    /// ```
    /// # use actor_core::prelude::*;
    /// # #[derive(Actor, Default)] struct Hero { transform: Transform }
    /// # #[derive(Actor, Default)] struct Grenade { transform: Transform }
    /// # #[derive(Actor, Default)] struct Shard { transform: Transform }
    /// # let mut game = Game::new(Level::new("trench"))?;
    /// # let world = game.world_mut();
    /// let hero = world.spawn(Hero::default());
    /// let grenade = world.spawn(Grenade::default().at(vec2(9.0, 0.0)).instigated_by(hero));
    /// let shard = world.spawn(Shard::default().into_spawn().instigated_by(grenade));
    /// assert_eq!(world.instigator(shard), Some(hero.id()));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn instigator(&self, id: impl Into<ActorId>) -> Option<ActorId> {
        self.instigators.0.get(id.into()).copied()
    }
}

#[cfg(feature = "serde")]
mod save {
    use super::Instigators;
    use crate::id::ActorId;
    use crate::ron::encode::{Encoder, FormatResult};
    use crate::ron::fields::Fields;

    impl Instigators {
        pub fn save_actor(&self, id: ActorId, out: &mut Encoder<'_>) -> FormatResult {
            out.field_unless_default("instigator", &self.0.get(id).copied())
        }

        pub fn load_actor(&mut self, id: ActorId, record: Fields<'_>) -> FormatResult {
            if let Some(instigator) = record.read_or_default("instigator")? {
                self.0.get_or_insert_with(id, || instigator);
            }
            Ok(())
        }
    }
}
