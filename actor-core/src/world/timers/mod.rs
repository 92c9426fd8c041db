//! Timers: messages that are sent later, once or repeatedly.

#[cfg(feature = "inspector")]
mod inspect;
mod payloads;
mod queue;
#[cfg(feature = "serde")]
mod save;
pub(super) mod table;

use std::any::type_name;

use self::payloads::Firing;
use self::table::Timer;
use crate::error::{Error, ErrorKind, short_name};
use crate::id::{Recipient, Target, TimerId};
use crate::object::traits::Message;
use crate::time::Span;
use crate::world::World;

/// The shortest period other than zero, in seconds. A shorter one would fire thousands of times a frame, and is taken
/// to be a mistake.
const SHORTEST_PERIOD: f32 = 1e-5;
/// How often one timer may fire, or one sequence be resumed, in one frame.
pub(super) const MAX_FIRINGS: u32 = 100_000;

/// Timers. They count world time, so a pause holds them, and they go when their target does.
///
/// A timer that is due while its target is inactive, disabled or deferred waits for it. A duration
/// that is negative or not finite makes no timer, and the step reports it.
///
/// A pending timer is part of the world, so a game that saves needs serde's traits on its message.
impl World {
    /// Sends `message` to `target` once, `seconds` from now.
    pub fn after<M: Message>(
        &mut self,
        seconds: f32,
        target: impl Recipient,
        message: M,
    ) -> TimerId {
        self.set_timer(seconds, false, target.into(), message)
    }

    /// Sends `message` to `target` each time that another `seconds` have passed, several times in a
    /// long frame if need be. A period of zero means once a frame.
    ///
    /// If several periods pass while the timer waits for its target, it fires only for the last of them.
    ///
    /// ```
    /// # use actor_core::prelude::*;
    /// #[derive(Message, Clone)]
    /// struct Drip;
    ///
    /// #[derive(Actor, Default)]
    /// struct Bucket { transform: Transform, drops: u32 }
    ///
    /// #[behavior]
    /// impl Bucket {
    ///     fn on_drip(&mut self, _: Drip) {
    ///         self.drops += 1;
    ///     }
    /// }
    ///
    /// # let mut game = Game::new(Level::new("cellar"))?;
    /// let bucket = game.world_mut().spawn(Bucket::default());
    /// game.world_mut().every(0.25, bucket, Drip);
    /// game.step(1.0)?;
    /// assert_eq!(game.world()[bucket].drops, 4);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn every<M: Message>(
        &mut self,
        seconds: f32,
        target: impl Recipient,
        message: M,
    ) -> TimerId {
        self.set_timer(seconds, true, target.into(), message)
    }

    /// Stops a timer, even from its own handler, and tells whether it was still pending.
    pub fn cancel(&mut self, timer: TimerId) -> bool {
        let Some(index) = self.timers.find(timer) else { return false };
        self.timers.remove(index);
        self.store.place(self.timers.table[index].target).is_some()
    }

    /// Stops every timer that was set for exactly this actor or component. Those of an actor's components go on.
    pub fn cancel_timers(&mut self, target: impl Into<Target>) {
        self.timers.remove_all_of(target.into());
    }

    /// The seconds until a pending timer is next due.
    pub fn time_left(&self, timer: TimerId) -> Option<f32> {
        let timer = &self.timers.table[self.timers.find(timer)?];
        self.store.place(timer.target)?;
        Some((self.timers.due(timer) - self.clock.now()).seconds() as f32)
    }

    #[inline]
    fn set_timer<M: Message>(
        &mut self,
        seconds: f32,
        repeats: bool,
        target: Target,
        message: M,
    ) -> TimerId {
        let Some(span) = self.prepare_timer(seconds, repeats, target, type_name::<M>()) else {
            return TimerId::default();
        };
        let payload = self.timers.payloads.push(message);
        self.timers.add(target, payload, self.clock.now() + span, repeats.then_some(span))
    }

    /// Checks a new timer's target and duration, and makes room for it. Returns the duration, or `None` to refuse it.
    fn prepare_timer(
        &mut self,
        seconds: f32,
        repeats: bool,
        target: Target,
        message_name: &str,
    ) -> Option<Span> {
        let place = self.store.place(target)?;
        let (kind, rule) = match Span::from_seconds(seconds) {
            None => (ErrorKind::InvalidArgument, "a duration must be finite and not negative"),
            Some(_) if repeats && seconds > 0.0 && seconds < SHORTEST_PERIOD => (
                ErrorKind::Runaway,
                "it would fire without end; use a period of 0 for once a frame",
            ),
            Some(span) => {
                self.collect_timer_garbage();
                return Some(span);
            }
        };
        let name = short_name(message_name);
        let receiver = self.store.describe(place);
        let message = format!("a `{name}` timer of {seconds} s for {receiver} was refused: {rule}");
        self.errors.push(Error::new(kind, message).with_actor(target.actor));
        None
    }

    fn collect_timer_garbage(&mut self) {
        self.timers.collect_garbage(|target| self.store.place(target).is_some());
    }

    /// Fires every timer that is due, earliest first. A repeating timer fires once for each period that has passed.
    /// The sequences whose time has come take their turns among them.
    pub(super) fn fire_timers(&mut self) {
        let now = self.clock.now();
        let pass = self.timers.begin_pass(now);
        loop {
            while self.sequences.is_in_use() && self.resume_due_sequence() {}
            let Some(index) = self.timers.pop_due() else { break };
            if let Some(firing) = self.reschedule(index, pass, now) {
                firing.send(self);
            }
        }
        self.collect_timer_garbage();
    }

    /// Finishes, requeues or parks a timer that is due, and returns what to send if it fires now.
    ///
    /// This happens before the handler runs, so that the queue is consistent if the handler cancels the timer or
    /// panics.
    fn reschedule(&mut self, index: usize, pass: u64, now: Span) -> Option<Firing> {
        let Timer { target, payload, period, .. } = self.timers.table[index];
        let Some(place) = self.store.place(target) else {
            self.timers.remove(index);
            return None;
        };
        if !self.receives_messages(place) {
            self.timers.park(index);
            return None;
        }
        let timer = &mut self.timers.table[index];
        let firings = if timer.last_pass == pass { timer.firings + 1 } else { 1 };
        match period {
            None => self.timers.finish(index),
            Some(Span::ZERO) => {
                timer.due = now;
                self.timers.postpone(index);
            }
            Some(period) if firings > MAX_FIRINGS => {
                timer.due = timer.latest_due(now) + period;
                self.timers.requeue(index);
                let name = short_name(self.timers.payloads.get(payload).name);
                let receiver = self.store.describe(place);
                let message = format!(
                    "a `{name}` timer for {receiver} fired {MAX_FIRINGS} times in one frame, and skipped the rest"
                );
                self.errors.push(Error::new(ErrorKind::Runaway, message).with_actor(target.actor));
                return None;
            }
            Some(period) => {
                timer.due += period;
                timer.last_pass = pass;
                timer.firings = firings;
                self.timers.requeue(index);
            }
        }
        Some(Firing { target, payload, is_last: period.is_none() })
    }
}
