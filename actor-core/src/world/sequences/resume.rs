//! What resumes a waiting sequence: its time, its condition or its message.

use std::any::Any;

use super::run::Resume;
use super::table::{Clock, Leftover, List, Sequence, State, Timed, Waiters};
use crate::id::{ActorId, TimerId};
use crate::object::type_info::Handler;
use crate::time::Span;
use crate::world::World;
use crate::world::storage::flags::ObjectFlags;
use crate::world::storage::place::{Place, Row};

impl World {
    /// Resumes the first timed wait that is due, if no timer comes before it. Returns whether there was one.
    pub(in crate::world) fn resume_due_sequence(&mut self) -> bool {
        let now = self.clock.now();
        let Some((turn, clock)) = self.sequences.first_due(self.pause.active(), now) else {
            return false;
        };
        if self.pause.is_running() && !self.timers.give_turn_to(turn) {
            return false;
        }
        if let Some(waiter) = self.sequences.pop_due(clock)
            && let Some(&Sequence { target, state: State::Timed(timed), .. }) =
                self.sequences.get(waiter)
        {
            match self.store.place(target).filter(|&place| self.receives_messages(place)) {
                Some(place) => {
                    let late = self.sequences.time(clock, now) - timed.due;
                    let time = if timed.carries { late } else { Span::ZERO };
                    let leftover = Leftover { time, firings: timed.firings + 1 };
                    self.run_sequence(waiter.id, place, Resume::Plain, leftover);
                }
                None => self.sequences.set_state(waiter.id, State::Held(timed.order)),
            }
        }
        true
    }

    /// Tests each `wait_until!` once.
    pub(in crate::world) fn poll_sequences(&mut self) {
        self.sequences.begin_polling();
        while let Some(waiter) = self.sequences.pop_untested() {
            let Some(sequence) = self.sequences.get(waiter) else { continue };
            match self.store.place(sequence.target).filter(|&place| self.may_resume(place)) {
                Some(place) => {
                    self.run_sequence(waiter.id, place, Resume::Plain, Leftover::default())
                }
                None => self.sequences.set_state(waiter.id, State::Until),
            }
        }
    }

    /// Runs a handler, and then the object's sequences that were waiting for the message before that. `still_receives`
    /// is asked before each, since the one before may have switched the object off.
    pub(in crate::world) fn run_handler_and_sequences(
        &mut self,
        place: Place,
        handler: &Handler,
        message: &dyn Any,
        still_receives: &dyn Fn(&Self) -> bool,
    ) {
        let mut waiters = Waiters::new();
        if self.sequences.is_in_use() && !self.store.info(place).object.hooks.sequences.is_empty() {
            waiters =
                self.sequences.list(List::Message(self.store.target(place), handler.message.id));
        }
        self.run_hook(place, handler.name, handler.call, message);
        for waiter in waiters {
            if self.sequences.get(waiter).is_some() && still_receives(self) {
                self.run_sequence(waiter.id, place, Resume::Message(message), Leftover::default());
            }
        }
    }

    /// Lets the timers and the timed waits of an actor go on, if they came due while it was switched off. Call it whenever
    /// the actor, or one of its components, may have become able to get messages.
    #[inline]
    pub(in crate::world) fn wake_waiting(&mut self, actor: ActorId) {
        self.timers.wake(actor);
        if self.sequences.is_in_use() {
            self.wake_sequences(actor);
        }
    }

    fn wake_sequences(&mut self, actor: ActorId) {
        for waiter in self.sequences.take(List::Held(actor)) {
            if let Some(&Sequence { target, state: State::Held(order), .. }) =
                self.sequences.get(waiter)
                && let Some(place) = self.store.place(target)
            {
                self.sequences.set_state(waiter.id, State::Timed(self.due_now(place, order)));
            }
        }
    }

    /// Moves an actor's timed waits to the clocks that its objects follow now.
    pub(in crate::world) fn update_sequence_clocks(&mut self, row: Row) {
        for waiter in self.sequences.list(List::Owned(self.store.id(row))) {
            if let Sequence { target, state: State::Timed(timed), .. } =
                self.sequences.table[&waiter.id]
                && let Some(clock) = self.store.place(target).map(|place| self.clock_of(place))
                && clock != timed.clock
            {
                self.sequences.move_to(waiter.id, timed, clock, self.clock.now());
            }
        }
    }

    /// A timed wait with no time left.
    pub(super) fn due_now(&self, place: Place, order: TimerId) -> Timed {
        let clock = self.clock_of(place);
        let due = self.sequences.time(clock, self.clock.now());
        Timed { clock, due, order, carries: false, firings: 0 }
    }

    fn clock_of(&self, place: Place) -> Clock {
        if self.object_or_actor_has(place, ObjectFlags::ALWAYS_RUN) {
            Clock::AlwaysRun
        } else if self.object_or_actor_has(place, ObjectFlags::WHEN_PAUSED) {
            Clock::WhenPaused
        } else {
            Clock::World
        }
    }
}
