//! Taking events out of the world along with where they came from, for a rollback session to tell which are new.

use std::any::{Any, TypeId};
use std::panic::Location;

use xxhash_rust::xxh3::xxh3_64;

use super::{Events, Queue};
use crate::assets::cue::Cue;
use crate::id::{ACTOR, ActorId};
use crate::world::World;
use crate::world::lifecycle::messages::{ActorDestroyed, ActorSpawned};
use crate::world::type_registry::{Kind, RegisteredType};

/// What is known of an event besides its frame.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Source {
    pub type_id: TypeId,
    /// The call of `emit`, and the type of the object whose hook made it.
    call: Option<&'static Location<'static>>,
    emitter: Option<TypeId>,
    /// The spawn order of the actor that emitted it, or whose removal it announces.
    pub spawn_order: u64,
    /// A hash of the value, or of the part that says what kind of thing happened, if the type allows one.
    pub value: Option<u64>,
    /// A hash of the actor's fields, if it is so new that a rollback may give it another spawn order.
    pub actor_state: Option<u64>,
}

#[derive(Default)]
pub(super) struct Trace {
    /// Those of the events that have been emitted in this frame, each with the event's index in its queue.
    sources: Vec<(usize, Source)>,
    /// The latest spawn order that no rollback can change.
    last_confirmed_actor: u64,
}

pub(crate) struct TracedEvent {
    pub source: Source,
    value: Box<dyn Any + Send + Sync>,
    publish: fn(&mut Events, Box<dyn Any + Send + Sync>),
}

impl TracedEvent {
    /// Adds it to what `Game::events` returns.
    pub fn publish(self, world: &mut World) {
        (self.publish)(&mut world.events, self.value);
    }
}

impl<E: Send + Sync + 'static> Queue<E> {
    pub(super) fn take(&mut self, pending: bool, trace: &Trace, take: &mut dyn FnMut(TracedEvent)) {
        let type_id = TypeId::of::<E>();
        let mut traced = trace.sources.iter().filter(|it| it.1.type_id == type_id).peekable();
        let events = if pending { &mut self.pending } else { &mut self.published };
        for (index, event) in events.drain(..).enumerate() {
            let unknown = Source {
                type_id,
                call: None,
                emitter: None,
                spawn_order: 0,
                value: None,
                actor_state: None,
            };
            let source = traced.next_if(|it| it.0 == index).map_or(unknown, |it| it.1);
            take(TracedEvent {
                source: Source { value: hash_of(&event), ..source },
                value: Box::new(event),
                publish: |events, event| {
                    events.queue().published.extend(event.downcast::<E>().map(|it| *it))
                },
            });
        }
    }
}

fn hash_of(event: &dyn Any) -> Option<u64> {
    macro_rules! first_of {
        ($($type:ty => $text:expr,)*) => {
            None$(.or_else(|| event.downcast_ref::<$type>().map($text).map(|it| xxh3_64(it.to_string().as_bytes()))))*
        };
        ($($type:ty),*) => { first_of!($($type => |it| it,)*) };
    }
    let stock = first_of! {
        Cue => |cue| cue.sound.map_or("", |sound| sound.name()),
        ActorSpawned => |event| event.type_name,
        ActorDestroyed => |event| event.type_name,
    };
    let plain =
        || first_of!(&str, String, char, bool, u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);
    let message = || RegisteredType::find(Kind::Message, event.type_id())?.hash(event);
    stock.or_else(plain).or_else(message)
}

impl World {
    /// Notes the source of each event that is emitted, until the next `take_events`.
    pub(crate) fn trace_events(&mut self, last_confirmed_actor: u64) {
        self.events.trace = Some(Trace { sources: Vec::new(), last_confirmed_actor });
    }

    pub(super) fn trace_event(
        &mut self,
        type_id: TypeId,
        index: usize,
        location: &'static Location<'static>,
        actor: Option<ActorId>,
    ) {
        let Some(trace) = self.events.trace.as_mut().filter(|_| self.progress.is_in_frame()) else {
            return;
        };
        let store = &self.store;
        let place = self.call_stack.running().map(|it| store.current_row(it.row).part(it.part));
        let emitter = place.map(|it| store.info(it).object.type_id);
        let row = actor.and_then(|id| store.row(id)).or(place.map(|it| it.row));
        let spawn_order = row.map_or(0, |row| store.order(row));
        let actor_state =
            row.filter(|_| spawn_order > trace.last_confirmed_actor).and_then(|row| {
                let actor = store.any_object(row.part(ACTOR))?;
                RegisteredType::find(Kind::Actor, actor.type_id())?.hash(actor)
            });
        trace.sources.push((
            index,
            Source {
                type_id,
                call: Some(location),
                emitter,
                spawn_order,
                value: None,
                actor_state,
            },
        ));
    }

    /// Takes out the events of the last step, or else those that are `pending` for the next. Each type's are in order.
    pub(crate) fn take_events(&mut self, pending: bool, take: &mut dyn FnMut(TracedEvent)) {
        let trace = self.events.trace.take().unwrap_or_default();
        for queue in self.events.queues_mut() {
            queue.take(pending, &trace, take);
        }
    }

    pub(crate) fn clear_published_events(&mut self) {
        self.events.clear_published();
    }
}
