//! The world, and everything that hooks can reach.
//!
//! Hooks name `World` and `World` runs hooks, so the modules in here are the crate's one cycle.
//! Each adds its own methods to `World`.

pub(crate) mod access;
mod copying;
mod drawing;
pub(crate) mod frame;
pub(crate) mod levels;
pub(crate) mod lifecycle;
pub(crate) mod model;
#[cfg(feature = "serde")]
pub(crate) mod saving;
pub(crate) mod signals;
pub(crate) mod space;
pub(crate) mod storage;

use std::fmt;
use std::sync::Mutex;

use glam::Vec2;

use crate::tables::events::Events;
use crate::tables::hierarchy::Hierarchy;
use crate::tables::tags::Tags;
use crate::tables::timers::Timers;

use crate::tables::clock::Clock;
use crate::values::camera::Camera;
use crate::values::error::Error;
use crate::values::input::Input;
use crate::values::rng::Rng;
use crate::values::states::WorldState;

/// Every actor, and all else that the game's future depends on.
///
/// A hook in the `this` form reaches it as `this.world`, and other code through
/// [`Game::world`](crate::Game::world). It is always whole: nothing is checked out while a hook
/// runs, so any call may touch any actor, the caller too.
///
/// A stale handle gives `None`, `false` or nothing; only `world[handle]` panics. A call that
/// cannot return its error leaves it for [`Game::step`](crate::Game::step) to report.
///
/// ```
/// # use actor_core::prelude::*;
/// #[derive(Actor, Default)]
/// struct Coin { transform: Transform, value: u32 }
///
/// let mut game = Game::new(Level::new("vault"))?;
/// let world = game.world_mut();
/// let coin = world.spawn(Coin::default().at(vec2(5.0, 0.0)).tagged("loot.gold"));
/// world[coin].value = 10;
/// assert_eq!(world.tagged("loot"), [coin]);
/// assert_eq!(world.iter::<Coin>().map(|(_, coin)| coin.value).sum::<u32>(), 10);
/// # Ok::<(), Error>(())
/// ```
pub struct World {
    store: storage::store::Store,
    hierarchy: Hierarchy,
    tags: Tags,
    timers: Timers<signals::timers::Letter>,
    schedule: frame::schedule::Schedule,
    possession: signals::possession::Possession,
    departures: lifecycle::ending::Departures,
    levels: levels::changing::Levels,
    pass: space::pass::Pass,
    transforms_seen: space::changes::Seen,
    /// Derived from the rest, and brought up to date by whoever asks. The lock lets that be done
    /// through `&self`; it is never held while a hook runs.
    spatial: Mutex<space::spatial::Spatial>,

    clock: Clock,
    input: Input,
    rng: Rng,
    camera: Camera,
    resources: storage::resources::Resources,
    events: Events,
    #[cfg(feature = "serde")]
    archetypes: levels::archetypes::Archetypes,

    /// It follows `asked_state` between frames.
    state_in_force: WorldState,
    asked_state: WorldState,
    progress: frame::step::Progress,
    guard: signals::guard::Guard,
    faults: Vec<Error>,
}

impl World {
    /// An empty world with the same settings.
    pub(crate) fn blank(&self) -> Self {
        Self::new(0, self.clock.clone(), self.camera.design_size())
    }

    pub(crate) fn new(seed: u64, clock: Clock, design_size: Vec2) -> Self {
        Self {
            store: Default::default(),
            hierarchy: Default::default(),
            tags: Default::default(),
            timers: Default::default(),
            schedule: Default::default(),
            possession: Default::default(),
            departures: Default::default(),
            levels: Default::default(),
            pass: Default::default(),
            transforms_seen: Default::default(),
            spatial: Default::default(),
            clock,
            input: Input::default(),
            rng: Rng::new(seed),
            camera: Camera::new(design_size),
            resources: Default::default(),
            events: Default::default(),
            #[cfg(feature = "serde")]
            archetypes: Default::default(),
            state_in_force: WorldState::Running,
            asked_state: WorldState::Running,
            progress: Default::default(),
            guard: Default::default(),
            faults: Vec::new(),
        }
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("level", &self.level_name())
            .field("state", &self.state())
            .field("time", &self.time())
            .field("actors", &self.actors().len())
            .finish_non_exhaustive()
    }
}
