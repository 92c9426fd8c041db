//! The world, and everything that hooks can reach.
//!
//! `World` is a struct of subjects. Each subject is a module here that owns its state, its methods on `World`, and how
//! that state is saved, loaded and cleared of a removed actor. `docs/architecture.md` has a map of them, and the
//! invariants that they keep.

// Rustdoc lists the methods of `World` in the order of the modules, so those that a game needs first are first. The blank
// lines keep rustfmt from sorting them.
pub(crate) mod lifecycle;
pub(crate) mod lookup;
mod messages;

mod timers;

mod globals;
pub(crate) mod resources;

pub(crate) mod collision;
mod hierarchy;
pub(crate) mod levels;
mod tags;
pub(crate) mod tick;

mod questions;
pub(crate) mod sequences;
mod subscriptions;

pub(crate) mod events;
mod possession;

#[cfg(feature = "serde")]
pub(crate) mod archetypes;
mod call_stack;
mod capture;
mod changes;
mod culling;
mod discontinuities;
mod draw;
mod hooks;
#[cfg(feature = "inspector")]
pub(crate) mod inspect;
pub(crate) mod outbox;
#[cfg(feature = "serde")]
pub(crate) mod save;
pub(crate) mod snapshot;
mod spatial;
pub(crate) mod storage;
#[cfg(feature = "serde")]
#[allow(missing_docs, reason = "public only for generated code")]
pub(crate) mod type_registry;
mod typos;
mod warnings;

use std::fmt;

use glam::Vec2;

use self::storage::store::Store;
use self::storage::store_mut::StoreMut;
use self::tick::clock::Clock;
use crate::draw::camera::Camera;
use crate::error::Error;
use crate::input::Input;
use crate::math::rng::Rng;
use crate::object::hook_param::fetch::{Frame, Globals};

/// Every actor, and all else that the game's future depends on.
///
/// A hook in the `this` form reaches it as `this.world`, and other code through
/// [`Game::world`](crate::Game::world). It is always whole: nothing is checked out while a hook
/// runs, so any call may touch any actor, the caller too.
///
/// A stale handle gives `None`, `false` or nothing; only `world[handle]` panics. A call that
/// cannot return its error leaves it for [`Game::step`](crate::Game::step) to report.
///
/// | To | Start at |
/// |---|---|
/// | Add and remove actors | [`spawn`](Self::spawn), [`destroy`](Self::destroy), [`attach`](Self::attach) |
/// | Reach one, or many | [`get`](Self::get), [`component`](Self::component), [`find`](Self::find), [`iter`](Self::iter), [`tagged`](Self::tagged) |
/// | Tell one something, now or later | [`send`](Self::send), [`after`](Self::after), [`publish`](Self::publish) |
/// | Read input, time and chance | [`input`](Self::input), [`time`](Self::time), [`random`](Self::random), [`resource`](Self::resource) |
/// | Search space | [`raycast`](Self::raycast), [`query`](Self::query) |
/// | Change level, or pause | [`open`](Self::open), [`set_paused`](Self::set_paused) |
///
/// The manual has the [order of a frame](crate::manual::lifecycle#a-frame) and the [idioms of borrowing](crate::manual::borrowing).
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
    store: Store,
    hierarchy: hierarchy::tree::Hierarchy,
    transform_observers: hierarchy::transform_changed::TransformObservers,
    tags: tags::table::Tags,
    possession: possession::Possession,
    watchers: lifecycle::watchers::Watchers,
    instigators: lifecycle::instigators::Instigators,
    subscriptions: subscriptions::table::Subscriptions,
    ending_later: lifecycle::end_later::EndingLater,
    flush_queue: lifecycle::destroy::FlushQueue,
    timers: timers::table::Timers,
    sequences: sequences::table::Sequences,
    schedule: tick::schedule::Schedule,
    pause: tick::pause::Pause,
    collision: collision::pass::CollisionPass,
    levels: levels::state::Levels,
    #[cfg(feature = "serde")]
    archetypes: archetypes::Archetypes,
    resources: resources::Resources,
    clock: Clock,
    input: Input,
    capture: capture::Capture,
    rng: Rng,
    camera: Camera,
    discontinuities: discontinuities::Discontinuities,

    /// Caches that are derived from the fields above.
    spatial: spatial::Spatial,
    refresher: lookup::refresher::Refresher,
    attachment_rules: lifecycle::attachment_rules::AttachmentRules,
    /// Whether a frame is running, and the calls that are running hooks within it.
    progress: tick::step::Progress,
    call_stack: call_stack::CallStack,
    outboxes: outbox::Outboxes,
    receiver_lists: messages::ReceiverLists,
    #[cfg(feature = "serde")]
    pending_load: save::read::PendingLoad,
    /// The output of a step. No hook can read it.
    events: events::Events,
    errors: Vec<Error>,
}

impl World {
    pub(crate) fn new(seed: u64, clock: Clock, design_size: Vec2) -> Self {
        Self {
            store: Default::default(),
            hierarchy: Default::default(),
            transform_observers: Default::default(),
            tags: Default::default(),
            possession: Default::default(),
            watchers: Default::default(),
            instigators: Default::default(),
            subscriptions: Default::default(),
            ending_later: Default::default(),
            flush_queue: Default::default(),
            timers: Default::default(),
            sequences: Default::default(),
            schedule: Default::default(),
            pause: Default::default(),
            collision: Default::default(),
            levels: Default::default(),
            #[cfg(feature = "serde")]
            archetypes: Default::default(),
            resources: Default::default(),
            clock: clock.with_current_reading(),
            input: Input::default(),
            capture: Default::default(),
            rng: Rng::new(seed),
            camera: Camera::new(design_size),
            discontinuities: Default::default(),
            spatial: Default::default(),
            refresher: Default::default(),
            attachment_rules: Default::default(),
            progress: Default::default(),
            call_stack: Default::default(),
            outboxes: Default::default(),
            receiver_lists: Default::default(),
            #[cfg(feature = "serde")]
            pending_load: Default::default(),
            events: Default::default(),
            errors: Vec::new(),
        }
    }

    /// An empty world with the same settings.
    pub(crate) fn blank(&self) -> Self {
        Self::new(0, self.clock.clone(), self.camera.design_size())
    }

    #[inline(always)]
    pub(crate) fn store(&self) -> &Store {
        &self.store
    }

    /// The way to borrow an actor or a component mutably.
    #[inline(always)]
    pub(crate) fn store_mut(&mut self) -> StoreMut<'_> {
        StoreMut::new(&mut self.store, &mut self.spatial, &self.hierarchy)
    }

    /// As `store_mut`, along with all else that a `&mut self` hook can take at the same time.
    #[inline(always)]
    pub(crate) fn store_mut_and_globals(&mut self) -> (StoreMut<'_>, Globals<'_>) {
        let frame = Frame { input: &self.input, time: self.clock.time() };
        let globals = Globals {
            frame,
            resources: self.resources.borrow_all(),
            outbox: &mut self.outboxes.current,
        };
        (StoreMut::new(&mut self.store, &mut self.spatial, &self.hierarchy), globals)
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
