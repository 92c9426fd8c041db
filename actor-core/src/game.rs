//! `Game`, which owns a world and steps it, and its builder.

#[cfg(all(feature = "window", target_family = "wasm"))]
mod browser_panics;
mod feed;
#[cfg(feature = "serde")]
pub(crate) mod persistence;

use std::fmt;

use glam::Vec2;

use crate::error::{Error, ErrorKind};
use crate::input::bindings::Bindings;
use crate::input::mapper::Mapper;
use crate::object::traits::Resource;
use crate::time::Span;
use crate::world::World;
use crate::world::levels::level::Level;
use crate::world::snapshot::Staging;
use crate::world::tick::clock::Clock;
use crate::world::tick::phase::FramePhase;

/// Owns the [`World`] and steps it. Hooks never see the `Game`, so none can step.
///
/// Dropping it ends every actor with [`EndReason::Quit`](crate::EndReason::Quit), unless the thread
/// is panicking.
///
/// ```
/// # use actor_core::prelude::*;
/// let mut game = Game::builder().seed(7).build(Level::new("empty"))?;
/// for _ in 0..60 {
///     game.step(1.0 / 60.0)?;
/// }
/// assert_eq!(game.world().time().elapsed, 1.0);
/// # Ok::<(), Error>(())
/// ```
pub struct Game {
    pub(crate) world: World,
    pub(crate) mapper: Mapper,
    seed: u64,
    /// The types of the resources that the builder was given. Loading a save that lacks one of them keeps it.
    #[cfg(feature = "serde")]
    pub(crate) initial_resources: Vec<std::any::TypeId>,
    /// The first level's archetypes. Loading a save that lacks one of them keeps it.
    #[cfg(feature = "serde")]
    pub(crate) initial_archetypes: crate::world::archetypes::Archetypes,
    #[cfg(feature = "serde")]
    pub(crate) persistence: persistence::Persistence,
    /// Whether the world has quit in a frame that a rollback session may still undo.
    pub(crate) is_quit_unconfirmed: bool,
    /// The memory in which the next `restore` prepares its values. It holds no value of the game's own types.
    pub(crate) staging: Option<Box<Staging>>,
    /// The callback from `observe_phases`.
    observer: Box<dyn FnMut(FramePhase) + Send + Sync>,
}

impl Game {
    /// Opens `level` with the default settings.
    ///
    /// # Errors
    /// As [`GameBuilder::build`].
    pub fn new(level: Level) -> Result<Self, Error> {
        Self::builder().build(level)
    }

    /// The default settings, to change.
    pub fn builder() -> GameBuilder {
        GameBuilder::default()
    }

    /// Runs one frame of `dt` seconds. Once the game has quit, frames are empty.
    ///
    /// # Errors
    /// A `dt` that is negative or not finite is refused, and nothing happens. Otherwise the frame
    /// runs to its end, and the error holds whatever went wrong in it or since the last step.
    ///
    /// # Panics
    /// If a hook does. No actor is lost, and the game can be stepped again.
    pub fn step(&mut self, dt: f32) -> Result<(), Error> {
        let outcome = self.step_world(dt);
        #[cfg(feature = "serde")]
        let outcome = self.run_between_steps(outcome);
        outcome
    }

    /// A step that reaches nothing outside the world, as in a replay or a session.
    pub(crate) fn step_world(&mut self, dt: f32) -> Result<(), Error> {
        #[cfg(feature = "serde")]
        drop(self.persistence.last_load.take());
        self.world.run_step(dt, &mut self.observer)
    }

    /// Has every later step call `ended` as each of its phases ends, for a profiler. It replaces any
    /// observer before it, and the window installs its own.
    pub fn observe_phases(&mut self, ended: impl FnMut(FramePhase) + Send + Sync + 'static) {
        self.observer = Box::new(ended);
    }

    /// The seed that it was built with.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The world.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The world, to change between steps. What is spawned now ticks in the next step, and what is
    /// destroyed now leaves at its end.
    pub fn world_mut(&mut self) -> &mut World {
        self.world.recover_from_panic();
        &mut self.world
    }

    /// The events of type `E` from the last step and the time before it, in order: what was
    /// [emitted](World::emit), and [`ActorSpawned`](crate::ActorSpawned) and
    /// [`ActorDestroyed`](crate::ActorDestroyed).
    pub fn events<E: 'static>(&self) -> impl Iterator<Item = &E> {
        self.world.published_events().iter()
    }

    /// Whether a frame has ended after a call of [`World::quit`]. In a rollback session, that frame must also be
    /// confirmed, so that no rollback can undo it.
    pub fn has_quit(&self) -> bool {
        self.world.has_quit() && !self.is_quit_unconfirmed
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.world.shut_down();
        }
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game").field("world", &self.world).finish_non_exhaustive()
    }
}

/// The settings of a [`Game`].
#[must_use]
pub struct GameBuilder {
    seed: u64,
    fixed_step: f32,
    max_fixed_steps: u32,
    design_size: Vec2,
    pixel_perfect: bool,
    bindings: Bindings,
    resources: Vec<AddResource>,
    #[cfg(feature = "serde")]
    persistence: persistence::Persistence,
}

type AddResource = Box<dyn FnOnce(&mut World) + Send + Sync>;

impl Default for GameBuilder {
    fn default() -> Self {
        Self {
            seed: 0,
            fixed_step: 1.0 / 60.0,
            max_fixed_steps: 16,
            design_size: Vec2::new(800.0, 600.0),
            pixel_perfect: false,
            bindings: Bindings::new(),
            resources: Vec::new(),
            #[cfg(feature = "serde")]
            persistence: Default::default(),
        }
    }
}

impl GameBuilder {
    /// The seed of the world's random numbers. The default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The length of a fixed step in seconds. The default is 1/60.
    pub fn fixed_step(self, seconds: f32) -> Self {
        Self { fixed_step: seconds, ..self }
    }

    /// How many fixed steps one frame may have. Those past it are dropped, so that a slow frame does
    /// not cause a slower one. The default is 16.
    pub fn max_fixed_steps(self, steps: u32) -> Self {
        Self { max_fixed_steps: steps, ..self }
    }

    /// The size of the design field. The default is 800 by 600.
    pub fn design_size(self, width: f32, height: f32) -> Self {
        Self { design_size: Vec2::new(width, height), ..self }
    }

    /// Sets [`Camera::pixel_perfect`](crate::Camera::pixel_perfect), for pixel art on a small design field.
    pub fn pixel_perfect(self, pixel_perfect: bool) -> Self {
        Self { pixel_perfect, ..self }
    }

    /// Which buttons feed which actions. If they are to change during play, give them as a resource instead.
    pub fn bindings(self, bindings: Bindings) -> Self {
        Self { bindings, ..self }
    }

    /// Adds a resource, which is there before any actor.
    pub fn resource(mut self, resource: impl Resource) -> Self {
        self.resources.push(Box::new(|world| world.insert_resource(resource)));
        self
    }

    /// Makes the game and opens `level`.
    ///
    /// # Errors
    /// If the fixed step is under 10 µs or the design size is not positive, or if something went wrong as the level
    /// started, such as a `#[find]` without a match or a hook that returned an error.
    pub fn build(self, level: Level) -> Result<Game, Error> {
        #[cfg(all(feature = "window", target_family = "wasm"))]
        browser_panics::print_to_console();
        let Self {
            seed,
            fixed_step,
            max_fixed_steps,
            design_size,
            pixel_perfect,
            bindings,
            resources,
            #[cfg(feature = "serde")]
            persistence,
        } = self;
        let invalid = |what: String, least: &str| {
            Error::new(ErrorKind::InvalidArgument, format!("{what} must be finite and {least}"))
        };
        let step = Span::from_seconds(fixed_step).filter(|&step| step >= Clock::SHORTEST_STEP);
        let step = step.ok_or_else(|| {
            invalid(format!("the fixed step of {fixed_step} s"), "at least 0.00001")
        })?;
        if !(design_size.is_finite() && design_size.min_element() > 0.0) {
            return Err(invalid(format!("the design size {design_size}"), "above zero"));
        }
        let mut world = World::new(seed, Clock::new(step, max_fixed_steps), design_size);
        world.camera_mut().pixel_perfect = pixel_perfect;
        let mut mapper = Mapper::default();
        mapper.adopt(&bindings, world.input_mut());
        for add_resource in resources {
            add_resource(&mut world);
        }
        let mut game = Game {
            #[cfg(feature = "serde")]
            initial_resources: world.resource_types(),
            #[cfg(feature = "serde")]
            initial_archetypes: level.archetypes.clone(),
            is_quit_unconfirmed: false,
            staging: None,
            #[cfg(feature = "serde")]
            persistence,
            world,
            mapper,
            seed,
            observer: Box::new(|_| {}),
        };
        #[cfg(feature = "serde")]
        game.run_between_steps(Ok(()))?;
        game.mapper_and_input();
        game.world.open_first_level(level);
        game.world.take_errors()?;
        Ok(game)
    }
}

impl fmt::Debug for GameBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GameBuilder")
            .field("seed", &self.seed)
            .field("fixed_step", &self.fixed_step)
            .field("design_size", &self.design_size)
            .finish_non_exhaustive()
    }
}
