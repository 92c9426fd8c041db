//! Timers: messages that are sent later, once or repeatedly.

pub(super) mod queue;
#[cfg(feature = "serde")]
mod save;

use self::queue::TimerPayload;
use crate::error::{Error, ErrorKind, short_name};
use crate::id::{Recipient, Target, TimerId};
use crate::object::traits::Message;
use crate::time::Span;
use crate::world::World;
use crate::world::messages::Envelope;
use crate::world::storage::flags::RowFlags;

/// In seconds. A shorter period is a mistake, and would fire thousands of times a frame.
const SHORTEST_PERIOD: f32 = 1e-5;
/// How often one timer may fire in one frame.
const MAX_FIRINGS: u32 = 100_000;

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
        self.set_timer(seconds, false, target.into(), TimerPayload::new(message))
    }

    /// Sends `message` to `target` each time that another `seconds` have passed, several times in a
    /// long frame if need be. A period of zero means once a frame.
    ///
    /// Of the periods that pass while it waits for its target, only the last is made up for.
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
        self.set_timer(seconds, true, target.into(), TimerPayload::new(message))
    }

    /// Stops a timer, even from its own handler, and tells whether it was still pending.
    pub fn cancel(&mut self, timer: TimerId) -> bool {
        self.timers.remove(timer).is_some_and(|timer| self.store.place(timer.target).is_some())
    }

    /// The seconds until a pending timer is next due.
    pub fn time_left(&self, timer: TimerId) -> Option<f32> {
        let timer = self.timers.get(timer).filter(|t| self.store.place(t.target).is_some())?;
        Some((timer.due - self.clock.now()).seconds() as f32)
    }

    fn set_timer(
        &mut self,
        seconds: f32,
        repeats: bool,
        target: Target,
        payload: TimerPayload,
    ) -> TimerId {
        let Some(place) = self.store.place(target) else { return TimerId::default() };
        let (kind, rule) = match Span::from_seconds(seconds) {
            None => (ErrorKind::InvalidArgument, "a duration must be finite and not negative"),
            Some(_) if repeats && seconds > 0.0 && seconds < SHORTEST_PERIOD => (
                ErrorKind::Runaway,
                "it would fire without end; use a period of 0 for once a frame",
            ),
            Some(span) => {
                self.timers.collect_garbage(|target| self.store.place(target).is_some());
                let due = self.clock.now() + span;
                return self.timers.add(target, payload, due, repeats.then_some(span));
            }
        };
        let (name, receiver) = (short_name(payload.name), self.store.describe(place));
        let message = format!("a `{name}` timer of {seconds} s for {receiver} was refused: {rule}");
        self.errors.push(Error::new(kind, message).about(target.actor));
        TimerId::default()
    }

    pub(super) fn fire_timers(&mut self) {
        let (pass, now) = (self.timers.begin_pass(), self.clock.now());
        while let Some((id, target)) = self.timers.pop_due(now) {
            if let Some(TimerPayload { value, name }) = self.reschedule(id, target, pass, now) {
                let type_id = (*value).type_id();
                self.dispatch(
                    target,
                    &Envelope { value: &*value, type_id, name, blocked_by: RowFlags::DORMANT },
                );
            }
        }
    }

    /// Settles what becomes of a due timer before its handler runs, so that the handler can cancel
    /// it or panic. Returns the message, if it is to be sent.
    fn reschedule(
        &mut self,
        id: TimerId,
        target: Target,
        pass: u64,
        now: Span,
    ) -> Option<TimerPayload> {
        let Some(place) = self.store.place(target) else {
            self.timers.remove(id);
            return None;
        };
        let must_wait = !self.receives_messages(place);
        let timer = self.timers.get_mut(id)?;
        let latest_due = |period: Span| match period {
            Span::ZERO => now,
            _ => now - (now - timer.due) % period,
        };
        if must_wait {
            timer.due = timer.period.map_or(timer.due, latest_due);
            self.timers.postpone(id);
            return None;
        }
        let payload = timer.payload.clone();
        let firings = if timer.fired.0 == pass { timer.fired.1 + 1 } else { 1 };
        match timer.period {
            None => drop(self.timers.remove(id)),
            Some(Span::ZERO) => {
                timer.due = now;
                self.timers.postpone(id);
            }
            Some(period) if firings > MAX_FIRINGS => {
                timer.due = latest_due(period) + period;
                self.timers.requeue(id);
                let (name, receiver) = (short_name(payload.name), self.store.describe(place));
                let message = format!(
                    "a `{name}` timer for {receiver} fired {MAX_FIRINGS} times in one frame, and skipped the rest"
                );
                self.errors.push(Error::new(ErrorKind::Runaway, message).about(target.actor));
                return None;
            }
            Some(period) => {
                (timer.due, timer.fired) = (timer.due + period, (pass, firings));
                self.timers.requeue(id);
            }
        }
        Some(payload)
    }
}
