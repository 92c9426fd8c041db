//! [`GameBuilder`]: the settings that a game starts with.

use std::fmt;

use glam::Vec2;

use super::Game;
#[cfg(all(feature = "window", target_family = "wasm"))]
use super::browser_panics;
#[cfg(feature = "serde")]
use super::persistence;
use crate::error::{Error, ErrorKind};
use crate::input::bindings::Bindings;
use crate::input::mapper::Mapper;
use crate::object::traits::Resource;
use crate::time::Span;
use crate::world::World;
use crate::world::levels::level::Level;
use crate::world::tick::clock::Clock;

/// Starting.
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
    pub(super) resources: Vec<AddResource>,
    #[cfg(feature = "serde")]
    pub(super) persistence: persistence::Persistence,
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

    /// Which buttons feed which actions. If the player is to change them, give them to `setting` instead, which makes them a resource.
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
            recording: Default::default(),
            #[cfg(feature = "serde")]
            persistence,
            world,
            mapper,
            seed,
            observer: Box::new(|_| {}),
        };
        #[cfg(feature = "serde")]
        game.run_between_steps(Ok(()), persistence::Caller::Game)?;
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
