use std::any::{Any, type_name};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::sync::Arc;

use crate::id::{Target, TimerId};
use crate::object::traits::Message;
use crate::time::Span;

/// The message that a timer holds.
#[derive(Clone)]
pub(super) struct TimerPayload {
    pub value: Arc<dyn Any + Send + Sync>,
    pub name: &'static str,
}

impl TimerPayload {
    pub fn new<M: Message>(message: M) -> Self {
        Self { value: Arc::new(message), name: type_name::<M>() }
    }
}

#[derive(Clone)]
pub(super) struct Timer {
    pub target: Target,
    pub payload: TimerPayload,
    pub due: Span,
    /// `None` fires once.
    pub period: Option<Span>,
    /// The round in which it last fired, and how often it did.
    pub fired: (u64, u32),
}

/// Pending timers, earliest first and then in the order made.
///
/// Every timer has one ticket, in `queue` or `postponed`. A ticket without a timer was cancelled.
#[derive(Clone, Default)]
pub(crate) struct Timers {
    pub(super) timers: BTreeMap<TimerId, Timer>,
    pub(super) queue: BinaryHeap<Reverse<(Span, TimerId)>>,
    /// Tickets that join the queue when the next round opens.
    pub(super) postponed: Vec<Reverse<(Span, TimerId)>>,
    pub(super) last_id: u64,
    pub(super) pass: u64,
    pub(super) garbage_threshold: usize,
}

impl Timers {
    /// Adds a timer, which cannot fire before the next round.
    pub(super) fn add(
        &mut self,
        target: Target,
        payload: TimerPayload,
        due: Span,
        period: Option<Span>,
    ) -> TimerId {
        self.last_id += 1;
        let id = TimerId(self.last_id);
        self.timers.insert(id, Timer { target, payload, due, period, fired: (0, 0) });
        self.postponed.push(Reverse((due, id)));
        id
    }

    pub(super) fn get(&self, id: TimerId) -> Option<&Timer> {
        self.timers.get(&id)
    }

    pub(super) fn remove(&mut self, id: TimerId) -> Option<Timer> {
        self.timers.remove(&id)
    }

    /// Starts a round of firing, and returns its number.
    pub(super) fn begin_pass(&mut self) -> u64 {
        self.queue.extend(self.postponed.drain(..));
        self.pass += 1;
        self.pass
    }

    pub(super) fn get_mut(&mut self, id: TimerId) -> Option<&mut Timer> {
        self.timers.get_mut(&id)
    }

    /// Takes the ticket of the next timer that is due, and gives that timer's target. The caller
    /// must then `remove`, `requeue` or `postpone` it.
    pub(super) fn pop_due(&mut self, now: Span) -> Option<(TimerId, Target)> {
        loop {
            let Reverse((_, id)) = *self.queue.peek().filter(|ticket| ticket.0.0 <= now)?;
            self.queue.pop();
            if let Some(timer) = self.timers.get(&id) {
                return Some((id, timer.target));
            }
        }
    }

    pub(super) fn requeue(&mut self, id: TimerId) {
        self.queue.push(Reverse((self.timers[&id].due, id)));
    }

    pub(super) fn postpone(&mut self, id: TimerId) {
        self.postponed.push(Reverse((self.timers[&id].due, id)));
    }

    /// Frees cancelled tickets and timers whose target is gone, each time that their number has
    /// doubled. Long timers on short-lived actors would pile up otherwise.
    pub(super) fn collect_garbage(&mut self, exists: impl Fn(Target) -> bool) {
        if self.queue.len() + self.postponed.len() > self.garbage_threshold {
            self.timers.retain(|_, timer| exists(timer.target));
            self.queue.retain(|ticket| self.timers.contains_key(&ticket.0.1));
            self.postponed.retain(|ticket| self.timers.contains_key(&ticket.0.1));
            self.garbage_threshold = self.timers.len() * 2 + 64;
        }
    }
}
