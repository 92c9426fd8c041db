use std::fmt;

use crate::error::Error;
use crate::id::ActorId;
use crate::object::traits::{Actor, GameMode};
use crate::object::type_info::ActorInfo;
use crate::world::World;
use crate::world::lifecycle::spawn::{Spawn, SpawnMode, SpawnOptions, Spawnable};
use crate::world::storage::slots::Row;

/// A description of a start: a name, some actors, and perhaps a game mode.
///
/// When it opens, all its actors go through each stage of starting before any goes through the
/// next. So in `begin_play` every peer is there, whatever order they were listed in.
///
/// ```
/// # use actor_core::prelude::*;
/// #[derive(Actor, Default)]
/// struct Pin { transform: Transform }
///
/// #[derive(Actor, Default)]
/// #[actor(game_mode)]
/// struct Bowling { score: u32 }
///
/// fn alley() -> Level {
///     let pins = (0..10).map(|i| Pin::default().at(vec2(i as f32 * 20.0, 0.0)));
///     Level::new("alley").mode(Bowling::default()).actors(pins)
/// }
///
/// assert_eq!(Game::new(alley())?.world().actors().len(), 10);
/// # Ok::<(), Error>(())
/// ```
#[must_use = "give it to `Game::new`, `World::open` or `World::stream_in`"]
pub struct Level {
    pub(crate) name: String,
    pub(crate) mode: Option<Box<dyn AnySpawn>>,
    pub(crate) actors: Vec<SpawnEntry>,
    #[cfg(feature = "serde")]
    pub(crate) archetypes: crate::world::levels::archetypes::Archetypes,
    #[cfg(feature = "serde")]
    pub(crate) source: Option<crate::world::levels::reload::Source>,
}

/// One of several actors that start together.
pub(crate) struct SpawnEntry {
    pub actor: Box<dyn AnySpawn>,
    /// How many places earlier in the list its parent is, if it is there.
    pub under: Option<usize>,
}

impl SpawnEntry {
    pub fn try_clone(&self) -> Result<Self, Error> {
        Ok(Self { actor: self.actor.try_clone()?, under: self.under })
    }

    /// `earlier` has the id of each that comes before it.
    pub(crate) fn insert_actor(
        mut self,
        world: &mut World,
        earlier: &[Option<ActorId>],
    ) -> Option<Row> {
        if let Some(parent) = self.under.and_then(|under| earlier[earlier.len() - under]) {
            self.actor.options_mut().parent = Some(parent);
        }
        self.actor.insert_actor(world, SpawnMode::Plain)
    }
}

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

impl Level {
    /// An empty level. The name is how a persistent actor knows the level that declared it.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            mode: None,
            actors: Vec::new(),
            #[cfg(feature = "serde")]
            archetypes: Default::default(),
            #[cfg(feature = "serde")]
            source: None,
        }
    }

    /// Sets the game mode: the actor that holds the rules, and begins, ticks and ends last. A level
    /// without one gets an empty one.
    pub fn mode<S: Spawnable<Actor: GameMode>>(mut self, game_mode: S) -> Self {
        #[cfg(feature = "serde")]
        self.source.iter_mut().for_each(|source| source.has_own_mode = false);
        self.mode = Some(Box::new(game_mode.into_spawn()));
        self
    }

    /// Adds an actor or a controller.
    pub fn actor(mut self, actor: impl Spawnable) -> Self {
        self.actors.push(SpawnEntry { actor: Box::new(actor.into_spawn()), under: None });
        self
    }

    /// Adds several, in order.
    pub fn actors(self, actors: impl IntoIterator<Item = impl Spawnable>) -> Self {
        actors.into_iter().fold(self, Self::actor)
    }

    pub(crate) fn try_clone(&self) -> Result<Self, Error> {
        let mode = self.mode.as_ref().map(|mode| mode.try_clone()).transpose()?;
        let actors = self.actors.iter().map(SpawnEntry::try_clone).collect::<Result<_, _>>()?;
        Ok(Self {
            name: self.name.clone(),
            mode,
            actors,
            #[cfg(feature = "serde")]
            archetypes: self.archetypes.clone(),
            #[cfg(feature = "serde")]
            source: self.source.clone(),
        })
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Level")
            .field("name", &self.name)
            .field("mode", &self.mode.as_ref().map(|mode| mode.info().object.name))
            .field("actors", &self.actors.len())
            .finish()
    }
}
