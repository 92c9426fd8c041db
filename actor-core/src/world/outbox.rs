//! [`Outbox`]: the command buffer through which a `&mut self` hook acts on the world.

use std::any::{Any, TypeId};
use std::collections::VecDeque;
use std::fmt;

use crate::collections::type_map::TypeMap;
use crate::id::{ActorId, Recipient, Target};
use crate::object::traits::{Actor, Message};
use crate::world::World;
use crate::world::lifecycle::spawnable::{Spawn, Spawnable};

/// Lets a `&mut self` hook know who it is, and send, spawn and destroy. Take it as `out: &mut Outbox`.
///
/// What is put in it is carried out in order as soon as the hook returns, before any other hook runs, just as if a hook
/// in the `this` form had ended with those calls. For the ticks of a `parallel` type it is carried out after the batch,
/// in spawn order. A tick that leaves it empty stays in its type's fast loop.
///
/// ```
/// use actor_core::{Outbox, prelude::*};
///
/// #[derive(Actor, Default)]
/// struct Smoke { transform: Transform }
///
/// #[derive(Actor)]
/// struct Bomb { transform: Transform, fuse: f32 }
///
/// #[behavior]
/// impl Bomb {
///     fn tick(&mut self, out: &mut Outbox, dt: f32) {
///         self.fuse -= dt;
///         if self.fuse <= 0.0 {
///             out.spawn(Smoke::default().at(self.transform.position));
///             out.destroy(out.id());
///         }
///     }
/// }
///
/// let bomb = Bomb { transform: Transform::IDENTITY, fuse: 1.0 };
/// let mut game = Game::new(Level::new("quarry").actor(bomb))?;
/// game.step(1.0)?;
/// assert!(game.world().find::<Smoke>().is_some() && game.world().find::<Bomb>().is_none());
/// # Ok::<(), Error>(())
/// ```
///
/// Its methods return nothing. A hook that needs the new actor's handle, a timer's id or the effect of a message takes
/// [`this`](crate::Live) instead.
pub struct Outbox {
    target: Target,
    /// Whether `order` has an entry. It is set inline, which shows the optimiser that a tick loop ends after any command.
    is_used: bool,
    /// For each command in turn, the index of the queue that holds it.
    order: Vec<u32>,
    /// A queue for each type of command, so that none has to be boxed.
    queues: Vec<Box<dyn Queue>>,
    queue_numbers: TypeMap<u32>,
}

/// A call that waits to be made.
trait Command: FnOnce(&mut World) + Send + Sync + 'static {}

impl<F: FnOnce(&mut World) + Send + Sync + 'static> Command for F {}

trait Queue: Any + Send + Sync {
    fn run_next(&mut self, world: &mut World);
}

impl<F: Command> Queue for VecDeque<F> {
    fn run_next(&mut self, world: &mut World) {
        if let Some(command) = self.pop_front() {
            command(world);
        }
    }
}

impl Outbox {
    /// The id of this actor, or of the actor that this component is on.
    #[inline]
    pub fn id(&self) -> ActorId {
        self.target.actor
    }

    /// The actor or component whose hook this is.
    #[inline]
    pub fn target(&self) -> Target {
        self.target
    }

    /// As [`World::send`].
    #[inline]
    pub fn send<M: Message>(&mut self, target: impl Recipient, message: M) {
        self.push(sender(target.into(), message));
    }

    /// As [`World::broadcast`].
    #[inline]
    pub fn broadcast<M: Message>(&mut self, message: M) {
        self.push(move |world: &mut World| world.broadcast(message));
    }

    /// As [`World::publish`], with this object as the source.
    #[inline]
    pub fn publish<M: Message>(&mut self, message: M) {
        let source = self.target;
        self.push(move |world: &mut World| world.publish(source, message));
    }

    /// As [`World::emit`].
    #[inline]
    #[track_caller]
    pub fn emit<E: Send + Sync + 'static>(&mut self, event: E) {
        let (call, actor) = (std::panic::Location::caller(), self.id());
        self.push(move |world: &mut World| world.emit_from(call, Some(actor), event));
    }

    /// As [`World::spawn`].
    #[inline]
    pub fn spawn<S: Spawnable>(&mut self, actor: S) {
        self.push(spawner(actor.into_spawn()));
    }

    /// As [`World::destroy`].
    #[inline]
    pub fn destroy(&mut self, id: impl Into<ActorId>) {
        self.push(destroyer(id.into()));
    }

    /// As [`World::destroy_later`].
    #[inline]
    pub fn destroy_later(&mut self, id: impl Into<ActorId>) {
        self.push(late_destroyer(id.into()));
    }

    /// As [`World::after`].
    #[inline]
    pub fn after<M: Message>(&mut self, seconds: f32, target: impl Recipient, message: M) {
        self.push(timer_setter(seconds, target.into(), message));
    }

    pub(crate) fn new() -> Self {
        let (target, order, queues, queue_numbers) = Default::default();
        Self { target, is_used: false, order, queues, queue_numbers }
    }

    #[inline(always)]
    pub(crate) fn set_target(&mut self, target: Target) {
        self.target = target;
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        !self.is_used
    }

    /// Adds the commands of `other` after these.
    #[cfg(feature = "rayon")]
    pub(crate) fn append(&mut self, mut other: Self) {
        if !other.is_empty() {
            self.push(move |world: &mut World| other.run(world));
        }
    }

    #[inline(always)]
    fn push(&mut self, command: impl Command) {
        self.enqueue(command);
        self.is_used = true;
    }

    /// This is kept out of line, so that a tick which seldom writes to the outbox stays small.
    #[inline(never)]
    fn enqueue<F: Command>(&mut self, command: F) {
        let number = self.queue_number(TypeId::of::<F>(), || Box::<VecDeque<F>>::default());
        let queue = (&mut *self.queues[number] as &mut dyn Any).downcast_mut::<VecDeque<F>>();
        queue.expect("a queue is stored under its own type").push_back(command);
        self.order.push(number as u32);
    }

    fn queue_number(&mut self, command: TypeId, new_queue: fn() -> Box<dyn Queue>) -> usize {
        let number = self.queue_numbers.entry(command).or_insert_with(|| {
            self.queues.push(new_queue());
            self.queues.len() as u32 - 1
        });
        *number as usize
    }

    fn run(&mut self, world: &mut World) {
        self.is_used = false;
        for number in self.order.drain(..) {
            self.queues[number as usize].run_next(world);
        }
    }
}

// A closure's type depends on every type parameter of the function around it. These have none for the caller's kind of
// handle, which need not be `'static`, and so there is one queue for each type of payload.

fn sender<M: Message>(target: Target, message: M) -> impl Command {
    move |world: &mut World| world.send(target, message)
}

fn spawner<A: Actor>(spawn: Spawn<A>) -> impl Command {
    move |world: &mut World| _ = world.spawn(spawn)
}

fn destroyer(id: ActorId) -> impl Command {
    move |world: &mut World| world.destroy(id)
}

fn late_destroyer(id: ActorId) -> impl Command {
    move |world: &mut World| world.destroy_later(id)
}

fn timer_setter<M: Message>(seconds: f32, target: Target, message: M) -> impl Command {
    move |world: &mut World| _ = world.after(seconds, target, message)
}

impl fmt::Debug for Outbox {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Outbox")
            .field("target", &self.target)
            .field("commands", &self.order.len())
            .finish()
    }
}

/// The world's outboxes. They are empty between hooks, and so are in no snapshot or save.
pub(crate) struct Outboxes {
    /// The one that a hook gets. A hook that takes it can run no other hook, so one is enough.
    pub current: Outbox,
    /// Whether a `parallel` batch is ticking, whose commands wait for its end.
    pub is_held: bool,
    /// The outboxes for the hooks that the commands of `current` run, one for each level of nesting.
    nested: Vec<Outbox>,
}

impl Default for Outboxes {
    fn default() -> Self {
        Self { current: Outbox::new(), is_held: false, nested: Vec::new() }
    }
}

impl Outboxes {
    /// Drops the commands of a hook that has panicked.
    pub fn discard(&mut self) {
        self.is_held = false;
        if !self.current.is_empty() {
            self.current = Outbox::new();
        }
    }
}

impl World {
    /// Carries out what the last hook, or the last batch, has put in the outbox.
    pub(super) fn deliver_outbox(&mut self) {
        if self.outboxes.is_held || self.outboxes.current.is_empty() {
            return;
        }
        let nested = self.outboxes.nested.pop().unwrap_or_else(Outbox::new);
        let mut outbox = std::mem::replace(&mut self.outboxes.current, nested);
        outbox.run(self);
        self.outboxes.nested.push(std::mem::replace(&mut self.outboxes.current, outbox));
    }
}
