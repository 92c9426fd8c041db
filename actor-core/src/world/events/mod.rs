//! Events: the one-way queue from the simulation to whatever presents it. They are in no snapshot or save.

#[cfg(feature = "rollback")]
pub(crate) mod tracing;

use std::any::{Any, TypeId};
use std::panic::Location;

use crate::collections::capacity::clear_after_burst;
use crate::collections::type_map::TypeMap;
use crate::world::World;
use crate::world::lifecycle::messages::{ActorDestroyed, ActorSpawned};

/// The events of one type, double-buffered.
pub(crate) struct Queue<E> {
    /// The events of the last step, which `Game::events` returns.
    published: Vec<E>,
    /// The events that have been emitted since, which the end of the next step publishes.
    pending: Vec<E>,
}

impl<E> Default for Queue<E> {
    fn default() -> Self {
        Self { published: Vec::new(), pending: Vec::new() }
    }
}

/// A [`Queue`] whose event type is erased.
trait AnyQueue: Any + Send + Sync {
    fn publish(&mut self);
    fn clear_published(&mut self);
    #[cfg(feature = "rollback")]
    fn take(
        &mut self,
        pending: bool,
        trace: &tracing::Trace,
        take: &mut dyn FnMut(tracing::TracedEvent),
    );
}

impl<E: Send + Sync + 'static> AnyQueue for Queue<E> {
    fn publish(&mut self) {
        clear_after_burst(&mut self.published, self.pending.len());
        std::mem::swap(&mut self.published, &mut self.pending);
    }

    fn clear_published(&mut self) {
        self.published.clear();
    }

    #[cfg(feature = "rollback")]
    fn take(
        &mut self,
        pending: bool,
        trace: &tracing::Trace,
        take: &mut dyn FnMut(tracing::TracedEvent),
    ) {
        Self::take(self, pending, trace, take);
    }
}

/// One queue for each type of event that has been emitted.
#[derive(Default)]
pub(crate) struct Events {
    /// Every spawn and removal emits an event, so those two queues are found without a search.
    spawned: Queue<ActorSpawned>,
    destroyed: Queue<ActorDestroyed>,
    others: TypeMap<Box<dyn AnyQueue>>,
    #[cfg(feature = "rollback")]
    trace: Option<tracing::Trace>,
}

impl Events {
    #[inline]
    pub fn push<E: Send + Sync + 'static>(&mut self, event: E) {
        self.queue().pending.push(event);
    }

    #[inline]
    fn queue<E: Send + Sync + 'static>(&mut self) -> &mut Queue<E> {
        let type_id = TypeId::of::<E>();
        let queue: &mut dyn Any = if type_id == TypeId::of::<ActorSpawned>() {
            &mut self.spawned
        } else if type_id == TypeId::of::<ActorDestroyed>() {
            &mut self.destroyed
        } else {
            &mut **self.others.entry(type_id).or_insert_with(|| Box::<Queue<E>>::default())
        };
        queue.downcast_mut().expect("a queue is stored under its own type")
    }

    fn queues_mut(&mut self) -> impl Iterator<Item = &mut dyn AnyQueue> {
        let own: [&mut dyn AnyQueue; 2] = [&mut self.spawned, &mut self.destroyed];
        own.into_iter().chain(self.others.values_mut().map(|queue| &mut **queue))
    }

    /// Replaces the published events with the pending ones.
    pub fn publish(&mut self) {
        for queue in self.queues_mut() {
            queue.publish();
        }
    }

    /// Drops all events, both published and pending.
    pub fn discard(&mut self) {
        self.publish();
        self.clear_published();
    }

    /// Drops the published events, and keeps the pending ones.
    pub fn clear_published(&mut self) {
        for queue in self.queues_mut() {
            queue.clear_published();
        }
    }

    pub fn published<E: 'static>(&self) -> &[E] {
        let other = self.others.get(&TypeId::of::<E>()).map(|queue| &**queue as &dyn Any);
        let mut queues = [&self.spawned as &dyn Any, &self.destroyed].into_iter().chain(other);
        queues.find_map(<dyn Any>::downcast_ref::<Queue<E>>).map_or(&[], |queue| &queue.published)
    }
}

/// Events.
impl World {
    /// Queues an event, of any type, for whoever presents the game: a sound to play, a screen to
    /// shake. [`Game::events`](crate::Game::events) shows it after the step, and no hook can.
    #[track_caller]
    pub fn emit<E: Send + Sync + 'static>(&mut self, event: E) {
        self.emit_from(Location::caller(), None, event);
    }

    /// A rollback session tells events apart by the call and the actor, which by default is that of the running hook.
    #[inline]
    pub(crate) fn emit_from<E: Send + Sync + 'static>(
        &mut self,
        _call: &'static Location<'static>,
        _actor: Option<crate::id::ActorId>,
        event: E,
    ) {
        let pending = &mut self.events.queue().pending;
        pending.push(event);
        #[cfg(feature = "rollback")]
        {
            let index = pending.len() - 1;
            if self.events.trace.is_some() {
                self.trace_event(TypeId::of::<E>(), index, _call, _actor);
            }
        }
    }

    pub(crate) fn published_events<E: 'static>(&self) -> &[E] {
        self.events.published()
    }
}
