//! A level: a description of the actors that start together.

use std::fmt;

use crate::error::Error;
use crate::object::traits::{Actor, GameMode};
use crate::object::type_info::ActorInfo;
#[cfg(feature = "serde")]
use crate::world::archetypes::{Archetype, Archetypes, unusable_archetype};
use crate::world::lifecycle::any_spawn::{AnySpawn, SpawnEntry};
use crate::world::lifecycle::spawnable::Spawnable;

/// The initial contents of a level: a name, some actors, and optionally a game mode.
///
/// When it opens, all its actors go through each stage of starting before any goes through the
/// next. So in `begin_play` every peer is there, whatever order they were listed in. A struct with
/// [`#[derive(Level)]`](derive@crate::Level) makes one whose peers the compiler has checked.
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
    pub(crate) expected: Vec<Expected>,
    #[cfg(feature = "serde")]
    pub(crate) archetypes: Archetypes,
    #[cfg(feature = "serde")]
    pub(crate) source: Option<Source>,
    #[cfg(feature = "serde")]
    pub(crate) links: Box<super::links::Links>,
}

/// An actor that a level vouches for, by its type, a tag, or both.
#[derive(Clone)]
pub(crate) struct Expected {
    pub actor: Option<&'static ActorInfo>,
    pub tag: Option<String>,
}

impl Level {
    /// An empty level. The name identifies it when it opens again, so that it does not duplicate the persistent actors
    /// that it declared before.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            mode: None,
            actors: Vec::new(),
            expected: Vec::new(),
            #[cfg(feature = "serde")]
            archetypes: Default::default(),
            #[cfg(feature = "serde")]
            source: None,
            #[cfg(feature = "serde")]
            links: Default::default(),
        }
    }

    /// Sets the game mode: the actor that holds the rules, and begins, ticks and ends last. A level
    /// without one gets an empty one.
    pub fn mode<S: Spawnable<Actor: GameMode>>(mut self, game_mode: S) -> Self {
        #[cfg(feature = "serde")]
        if let Some(source) = &mut self.source {
            source.mode_is_from_file = false;
        }
        #[cfg(feature = "serde")]
        self.links.holders.retain(Option::is_some);
        self.mode = Some(Box::new(game_mode.into_spawn()));
        self
    }

    /// Adds an actor or a controller.
    pub fn actor(mut self, actor: impl Spawnable) -> Self {
        self.actors.push(SpawnEntry { actor: Box::new(actor.into_spawn()), parent_offset: None });
        self
    }

    /// Adds several, in order.
    pub fn actors(self, actors: impl IntoIterator<Item = impl Spawnable>) -> Self {
        actors.into_iter().fold(self, Self::actor)
    }

    /// Vouches to [`check`](Self::check) that an `A` will be there, though the level does not list one. It may be a
    /// persistent actor, or come from a file or a hook. Nothing else changes.
    pub fn expects<A: Actor>(mut self) -> Self {
        self.expected.push(Expected { actor: Some(A::__ACTOR), tag: None });
        self
    }

    /// As [`expects`](Self::expects), for an `A` that has `tag`.
    pub fn expects_tagged<A: Actor>(mut self, tag: &str) -> Self {
        self.expected.push(Expected { actor: Some(A::__ACTOR), tag: Some(tag.to_owned()) });
        self
    }

    /// As [`expects`](Self::expects), for an actor of unknown type that has `tag`.
    pub fn expects_tag(mut self, tag: &str) -> Self {
        self.expected.push(Expected { actor: None, tag: Some(tag.to_owned()) });
        self
    }

    pub(in crate::world) fn try_clone(&self) -> Result<Self, Error> {
        let Self {
            name,
            mode,
            actors,
            expected,
            #[cfg(feature = "serde")]
            archetypes,
            #[cfg(feature = "serde")]
            source,
            #[cfg(feature = "serde")]
            links,
        } = self;
        Ok(Self {
            name: name.clone(),
            mode: mode.as_ref().map(|mode| mode.try_clone()).transpose()?,
            actors: actors.iter().map(SpawnEntry::try_clone).collect::<Result<_, _>>()?,
            expected: expected.clone(),
            #[cfg(feature = "serde")]
            archetypes: archetypes.clone(),
            #[cfg(feature = "serde")]
            source: source.clone(),
            #[cfg(feature = "serde")]
            links: links.clone(),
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

#[cfg(feature = "serde")]
/// Archetypes. These need the feature `serde`.
impl Level {
    /// Makes archetypes known to the world, from before this level's actors start.
    pub fn archetypes(mut self, archetypes: Archetypes) -> Self {
        if let Some(source) = &mut self.source {
            source.added_archetypes.merge(archetypes.clone());
        }
        self.archetypes.merge(archetypes);
        self
    }

    /// Adds a copy of an archetype's actor and children.
    ///
    /// # Errors
    /// As [`World::spawn_archetype`](crate::World::spawn_archetype).
    pub fn archetype(mut self, archetype: &Archetype) -> Result<Self, Error> {
        archetype.append_spawn_entries(&mut self.actors).map_err(unusable_archetype)?;
        Ok(self)
    }
}

/// What a level remembers of the file that it was loaded from, so that the file can be read again.
#[cfg(feature = "serde")]
#[derive(Clone)]
pub(crate) struct Source {
    /// The level's own file, followed by the files that it includes.
    pub files: Vec<std::path::PathBuf>,
    /// Reads the level again.
    pub load: Loader,
    /// How many of the level's first actors came from the file. Code has added the rest.
    pub file_actor_count: usize,
    /// Whether the game mode is still as the file gave it. It is false once code has set one.
    pub mode_is_from_file: bool,
    /// The archetypes that code has added to those of the file.
    pub added_archetypes: Archetypes,
    /// Whether `reload_level` read it.
    pub is_reloaded: bool,
}

#[cfg(feature = "serde")]
pub(crate) type Loader = std::sync::Arc<dyn Fn() -> Result<Level, Error> + Send + Sync>;
