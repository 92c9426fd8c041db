//! The world, and everything that hooks can reach.
//!
//! Hooks name `World` and `World` runs hooks, so the modules in here are the crate's one cycle.
//! Each adds its own methods to `World`.

mod call_stack;
pub(crate) mod collision;
mod draw;
mod events;
mod globals;
mod hierarchy;
pub(crate) mod levels;
pub(crate) mod lifecycle;
pub(crate) mod lookup;
mod messages;
mod possession;
mod resources;
#[cfg(feature = "serde")]
pub(crate) mod save;
mod snapshot;
mod spatial;
pub(crate) mod states;
pub(crate) mod storage;
pub(crate) mod tags;
pub(crate) mod tick;
mod timers;
#[cfg(feature = "serde")]
#[allow(missing_docs, reason = "public only for generated code")]
pub(crate) mod type_registry;
mod typos;

use std::fmt;
use std::sync::Mutex;

use glam::Vec2;

use self::events::Events;
use self::hierarchy::tree::Hierarchy;
use self::tags::table::Tags;
use self::timers::queue::Timers;

use self::states::WorldState;
use self::tick::clock::Clock;
use crate::draw::camera::Camera;
use crate::error::Error;
use crate::input::Input;
use crate::math::rng::Rng;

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
    pub(crate) store: storage::store::Store,
    hierarchy: Hierarchy,
    tags: Tags,
    timers: Timers<timers::TimerPayload>,
    schedule: tick::schedule::Schedule,
    possession: possession::Possession,
    destroy_queue: lifecycle::destroy::DestroyQueue,
    levels: levels::transition::Levels,
    pass: collision::pass::Pass,
    transform_observers: hierarchy::transform_changed::TransformObservers,
    /// Derived from the rest, and brought up to date by whoever asks. The lock lets that be done
    /// through `&self`; it is never held while a hook runs.
    spatial: Mutex<spatial::SpatialCache>,

    clock: Clock,
    pub(crate) input: Input,
    rng: Rng,
    camera: Camera,
    resources: resources::Resources,
    events: Events,
    #[cfg(feature = "serde")]
    archetypes: levels::archetypes::Archetypes,

    /// It follows `requested_state` between frames.
    active_state: WorldState,
    requested_state: WorldState,
    progress: tick::step::Progress,
    call_stack: call_stack::CallStack,
    errors: Vec<Error>,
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
            destroy_queue: Default::default(),
            levels: Default::default(),
            pass: Default::default(),
            transform_observers: Default::default(),
            spatial: Default::default(),
            clock,
            input: Input::default(),
            rng: Rng::new(seed),
            camera: Camera::new(design_size),
            resources: Default::default(),
            events: Default::default(),
            #[cfg(feature = "serde")]
            archetypes: Default::default(),
            active_state: WorldState::Running,
            requested_state: WorldState::Running,
            progress: Default::default(),
            call_stack: Default::default(),
            errors: Vec::new(),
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
