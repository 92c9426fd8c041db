//! Spawning actors whose types are not known to the caller, as levels and archetypes hold them.

use super::spawn::SpawnMode;
use super::spawnable::{Spawn, SpawnOptions};
use crate::error::Error;
use crate::id::ActorId;
use crate::object::traits::Actor;
use crate::object::type_info::ActorInfo;
use crate::world::World;
use crate::world::storage::slots::Row;

/// A [`Spawn`] of a type that the caller does not know.
pub(crate) trait AnySpawn: Send + Sync {
    fn info(&self) -> &'static ActorInfo;
    fn try_clone(&self) -> Result<Box<dyn AnySpawn>, Error>;
    fn insert_actor(self: Box<Self>, world: &mut World, spawn_mode: SpawnMode) -> Option<Row>;
    fn options_mut(&mut self) -> &mut SpawnOptions;
    #[cfg(feature = "serde")]
    fn contents(&self) -> (&dyn std::any::Any, Option<&SpawnOptions>);
}

impl<A: Actor> AnySpawn for Spawn<A> {
    fn info(&self) -> &'static ActorInfo {
        A::__ACTOR
    }

    fn try_clone(&self) -> Result<Box<dyn AnySpawn>, Error> {
        Ok(Box::new(Self::try_clone(self)?))
    }

    fn insert_actor(self: Box<Self>, world: &mut World, spawn_mode: SpawnMode) -> Option<Row> {
        world.insert_actor(*self, spawn_mode)
    }

    fn options_mut(&mut self) -> &mut SpawnOptions {
        self.options.get_or_insert_default()
    }

    #[cfg(feature = "serde")]
    fn contents(&self) -> (&dyn std::any::Any, Option<&SpawnOptions>) {
        (&self.actor, self.options.as_deref())
    }
}

/// One of several actors that start together.
pub(crate) struct SpawnEntry {
    pub actor: Box<dyn AnySpawn>,
    /// How many places earlier in the list its parent is, if it is there.
    pub parent_offset: Option<usize>,
}

impl SpawnEntry {
    pub fn try_clone(&self) -> Result<Self, Error> {
        Ok(Self { actor: self.actor.try_clone()?, parent_offset: self.parent_offset })
    }

    /// `earlier` has the id of each that comes before it.
    pub(in crate::world) fn insert_actor(
        mut self,
        world: &mut World,
        earlier: &[Option<ActorId>],
    ) -> Option<Row> {
        if let Some(parent) =
            self.parent_offset.and_then(|parent_offset| earlier[earlier.len() - parent_offset])
        {
            self.actor.options_mut().parent = Some(parent);
        }
        self.actor.insert_actor(world, SpawnMode::Plain)
    }
}
