//! Type-erased spawns, which let a level or an archetype hold actors of many types in one list.

use super::spawn::SpawnMode;
use super::spawnable::{Spawn, SpawnOptions};
use crate::error::Error;
use crate::id::{ActorId, Part};
use crate::object::traits::Actor;
use crate::object::type_info::ActorInfo;
use crate::world::World;
use crate::world::storage::place::Row;

/// A [`Spawn`] whose actor type is erased.
pub(crate) trait AnySpawn: Send + Sync {
    fn info(&self) -> &'static ActorInfo;
    fn try_clone(&self) -> Result<Box<dyn AnySpawn>, Error>;
    fn insert_actor(self: Box<Self>, world: &mut World, spawn_mode: SpawnMode) -> Option<Row>;
    fn options_mut(&mut self) -> &mut SpawnOptions;
    /// One of the actor's component fields.
    fn part(&self, part: Part) -> Option<&dyn std::any::Any>;
    /// The actor and its options.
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

    fn part(&self, part: Part) -> Option<&dyn std::any::Any> {
        self.actor.__part(part)
    }

    fn options_mut(&mut self) -> &mut SpawnOptions {
        self.options.get_or_insert_default()
    }

    fn contents(&self) -> (&dyn std::any::Any, Option<&SpawnOptions>) {
        (&self.actor, self.options.as_deref())
    }
}

/// One of several actors that start together.
pub(crate) struct SpawnEntry {
    pub actor: Box<dyn AnySpawn>,
    /// If the actor's parent is in the same list, how many places earlier it is. A relative position stays valid when
    /// one list is appended to another. Saves call this `under`.
    pub parent_offset: Option<usize>,
}

impl SpawnEntry {
    pub fn try_clone(&self) -> Result<Self, Error> {
        let Self { actor, parent_offset } = self;
        Ok(Self { actor: actor.try_clone()?, parent_offset: *parent_offset })
    }

    /// Stores the actor without starting it. `earlier_ids` has an element for each earlier entry of the list: its id,
    /// or `None` if it was refused.
    pub(in crate::world) fn insert_actor(
        mut self,
        world: &mut World,
        earlier_ids: &[Option<ActorId>],
    ) -> Option<Row> {
        if let Some(offset) = self.parent_offset
            && let Some(parent) = earlier_ids[earlier_ids.len() - offset]
        {
            self.actor.options_mut().parent = Some(parent);
        }
        self.actor.insert_actor(world, SpawnMode::Plain)
    }
}
