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

/// The shortest period other than zero, in seconds. A shorter one would fire thousands of times a frame, and is taken
/// to be a mistake.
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
        self.set_timer(seconds, true, target.into(), TimerPayload::new(message))
    }

    /// Stops a timer, even from its own handler, and tells whether it was still pending.
    pub fn cancel(&mut self, timer: TimerId) -> bool {
        self.timers.remove(timer).is_some_and(|timer| self.store.place(timer.target).is_some())
    }

    /// The seconds until a pending timer is next due.
    pub fn time_left(&self, timer: TimerId) -> Option<f32> {
        let timer =
            self.timers.get(timer).filter(|timer| self.store.place(timer.target).is_some())?;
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
        let name = short_name(payload.name);
        let receiver = self.store.describe(place);
        let message = format!("a `{name}` timer of {seconds} s for {receiver} was refused: {rule}");
        self.errors.push(Error::new(kind, message).with_actor(target.actor));
        TimerId::default()
    }

    /// Fires every timer that is due, earliest first. A repeating timer fires once for each period that has passed.
    pub(super) fn fire_timers(&mut self) {
        let pass = self.timers.begin_pass();
        let now = self.clock.now();
        while let Some((id, target)) = self.timers.pop_due(now) {
            if let Some(TimerPayload { value, name }) = self.reschedule(id, target, pass, now) {
                let type_id = (*value).type_id();
                let envelope =
                    Envelope { value: &*value, type_id, name, blocked_by: RowFlags::DORMANT };
                self.dispatch(target, &envelope);
            }
        }
    }

    /// Removes or requeues a timer that is due, and returns its message if that is to be sent now.
    ///
    /// This happens before the handler runs, so that the queue is consistent if the handler cancels the timer or
    /// panics.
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
        // The last time, up to now, at which a repeating timer was due. Moving it there skips the earlier periods.
        let latest_due = |period: Span| match period {
            Span::ZERO => now,
            _ => now - (now - timer.due) % period,
        };
        if must_wait {
            if let Some(period) = timer.period {
                timer.due = latest_due(period);
            }
            self.timers.postpone(id);
            return None;
        }
        let payload = timer.payload.clone();
        let firings = if timer.last_fired_pass == pass { timer.firings + 1 } else { 1 };
        match timer.period {
            None => {
                self.timers.remove(id);
            }
            Some(Span::ZERO) => {
                timer.due = now;
                self.timers.postpone(id);
            }
            Some(period) if firings > MAX_FIRINGS => {
                timer.due = latest_due(period) + period;
                self.timers.requeue(id);
                let name = short_name(payload.name);
                let receiver = self.store.describe(place);
                let message = format!(
                    "a `{name}` timer for {receiver} fired {MAX_FIRINGS} times in one frame, and skipped the rest"
                );
                self.errors.push(Error::new(ErrorKind::Runaway, message).with_actor(target.actor));
                return None;
            }
            Some(period) => {
                timer.due += period;
                timer.last_fired_pass = pass;
                timer.firings = firings;
                self.timers.requeue(id);
            }
        }
        Some(payload)
    }
}
