//! What the inspector learns during a step: the time that each type's ticks take, and the messages that one actor gets.
//!
//! It is kept by the thread and not in the world, since a restore or a load replaces that.

use std::cell::{Cell, RefCell};

use crate::id::ActorId;
use crate::object::type_info::Handler;
use crate::world::World;
use crate::world::storage::place::Place;
use crate::world::type_registry::{Kind, RegisteredType};

pub(crate) struct Profiler {
    /// Gives the time in seconds.
    pub clock: fn() -> f64,
    pub watched: Option<ActorId>,
    pub messages: Vec<Received>,
    /// The seconds that each type's ticks have taken, with all that they called.
    pub seconds: Vec<(&'static str, f64)>,
    /// The type that is ticking, as an index in `seconds`, and since when.
    ticking: Option<(usize, f64)>,
}

pub(crate) struct Received {
    /// The level's own count of frames.
    pub frame: u64,
    pub receiver: &'static str,
    /// The message's type, and its value if that has serde's traits.
    pub text: String,
}

thread_local! {
    static IS_ON: Cell<bool> = const { Cell::new(false) };
    static PROFILER: RefCell<Option<Profiler>> = const { RefCell::new(None) };
}

impl Profiler {
    pub fn new(clock: fn() -> f64, watched: Option<ActorId>) -> Self {
        Self { clock, watched, messages: Vec::new(), seconds: Vec::new(), ticking: None }
    }

    /// Makes it this thread's, and returns the one before.
    pub fn replace(profiler: Option<Self>) -> Option<Self> {
        IS_ON.set(profiler.is_some());
        PROFILER.replace(profiler)
    }

    #[cold]
    fn charge(name: Option<&'static str>) {
        PROFILER.with_borrow_mut(|profiler| {
            let Self { clock, seconds, ticking, .. } = profiler
                .as_mut()
                .filter(|it| it.ticking.map(|(at, _)| it.seconds[at].0) != name)?;
            let now = clock();
            if let Some((index, since)) = ticking.take() {
                seconds[index].1 += now - since;
            }
            let name = name?;
            let index = seconds.iter().position(|it| it.0 == name).unwrap_or(seconds.len());
            seconds.resize(seconds.len().max(index + 1), (name, 0.0));
            ticking.replace((index, now))
        });
    }
}

impl World {
    /// Charges the time from now on to the type of an object, or to none.
    #[inline(always)]
    pub(in crate::world) fn note_ticking(&self, place: Option<Place>) {
        if IS_ON.get() {
            Profiler::charge(place.map(|it| self.store.info(it).object.name));
        }
    }

    #[inline(always)]
    pub(in crate::world) fn note_message(
        &self,
        place: Place,
        handler: &Handler,
        message: &dyn std::any::Any,
    ) {
        if IS_ON.get() {
            self.record_message(place, handler, message);
        }
    }

    #[cold]
    fn record_message(&self, place: Place, handler: &Handler, message: &dyn std::any::Any) {
        if PROFILER.with_borrow(|profiler| profiler.as_ref().and_then(|it| it.watched))
            == Some(self.store.id(place.row))
        {
            let value = RegisteredType::find(Kind::Message, handler.message.id)
                .and_then(|it| it.document(message).ok());
            let text = format!(
                "{} {}",
                handler.message.name,
                value.map(|it| it.root().to_string()).unwrap_or_default()
            );
            let received = Received {
                frame: self.time().frame,
                receiver: self.store.info(place).object.name,
                text,
            };
            PROFILER.with_borrow_mut(|profiler| {
                profiler.as_mut().map(|profiler| profiler.messages.push(received))
            });
        }
    }
}
