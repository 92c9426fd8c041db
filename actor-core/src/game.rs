//! `Game`, which owns a world and steps it.

#[cfg(all(feature = "window", target_family = "wasm"))]
mod browser_panics;
pub(crate) mod builder;
mod feed;
#[cfg(feature = "serde")]
pub(crate) mod persistence;
#[cfg(feature = "serde")]
mod save_options;

use std::fmt;

use crate::error::Error;
use crate::input::mapper::Mapper;
use crate::world::World;
use crate::world::snapshot::Staging;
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
    pub(crate) recording: Recording,
    /// The callback from `observe_phases`.
    observer: Box<dyn FnMut(FramePhase) + Send + Sync>,
}

/// What a timeline needs to hear of.
#[derive(Default)]
pub(crate) struct Recording {
    /// Counts the changes that input cannot reproduce: `world_mut`, restores and loads.
    pub outside_changes: u64,
    pub before_step: Option<BeforeStep>,
}

type BeforeStep = Box<dyn Fn(&Game, f32) + Send + Sync>;

impl Game {
    /// Runs one frame of `dt` seconds. Once the game has quit, frames are empty.
    ///
    /// # Errors
    /// A `dt` that is negative or not finite is refused, and nothing happens. Otherwise the frame
    /// runs to its end, and the error holds whatever went wrong in it or since the last step.
    ///
    /// # Panics
    /// If a hook does. No actor is lost, and the game can be stepped again.
    pub fn step(&mut self, dt: f32) -> Result<(), Error> {
        self.note_step(dt);
        let outcome = self.step_world(dt);
        #[cfg(feature = "serde")]
        let outcome = self.run_between_steps(outcome, persistence::Caller::Game);
        outcome
    }

    /// A step that reaches nothing outside the world, as in a replay or a session.
    pub(crate) fn step_world(&mut self, dt: f32) -> Result<(), Error> {
        #[cfg(feature = "serde")]
        drop(self.persistence.last_load.take());
        self.world.run_step(dt, &mut self.observer)
    }

    pub(crate) fn note_step(&self, dt: f32) {
        if let Some(record) = &self.recording.before_step {
            record(self, dt);
        }
    }

    pub(crate) fn note_outside_change(&mut self) {
        self.recording.outside_changes += 1;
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
        self.note_outside_change();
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
