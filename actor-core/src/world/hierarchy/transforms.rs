//! Reading and writing local and world transforms.

use crate::id::{ACTOR, ActorId, ComponentId, Target};
use crate::math::transform::Transform;
use crate::world::World;
use crate::world::storage::flags::RowFlags;
use crate::world::storage::place::{Place, Row};

/// Transforms.
impl World {
    /// The actor's `transform` field, which is relative to its parent if it has one.
    #[inline]
    pub fn transform(&self, id: impl Into<ActorId>) -> Option<&Transform> {
        self.store.transform(self.store.row(id.into())?)
    }

    /// As [`transform`](Self::transform), to change.
    #[inline]
    pub fn transform_mut(&mut self, id: impl Into<ActorId>) -> Option<&mut Transform> {
        let row = self.store.row(id.into())?;
        self.store_mut().transform(row)
    }

    /// Where an actor or component is in the world at this moment, with every parent and a
    /// component's `offset` and `#[mount]` applied. An actor without a transform counts as having the identity.
    pub fn world_transform(&self, target: impl Into<Target>) -> Option<Transform> {
        Some(self.world_transform_at(self.store.place(target.into())?))
    }

    /// Where a component sits on its actor: its `offset`, after those of the siblings that it has been mounted on with
    /// `#[mount]`. For one with neither, it is the identity.
    pub fn component_offset(&self, component: impl Into<ComponentId>) -> Option<Transform> {
        Some(self.store.offset(self.store.place(component.into().into())?).unwrap_or_default())
    }

    /// An actor's own world transform.
    #[inline]
    pub(in crate::world) fn actor_world_transform(&self, row: Row) -> Transform {
        if self.store.flags(row).intersects(RowFlags::IN_TREE) {
            self.spatial.world_transform(row, &self.store, &self.hierarchy)
        } else {
            self.store.transform(row).copied().unwrap_or_default()
        }
    }

    pub(crate) fn world_transform_at(&self, place: Place) -> Transform {
        let (store, actor) = (&self.store, self.actor_world_transform(place.row));
        if place.part == ACTOR {
            return actor;
        }
        store.offset(place).map_or(actor, |offset| actor.compose(&offset))
    }
}
