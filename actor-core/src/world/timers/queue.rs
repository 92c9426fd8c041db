//! The pending timers, and the priority queue that finds those that are due.

use std::any::{Any, type_name};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::sync::Arc;

use crate::id::{Target, TimerId};
use crate::object::traits::Message;
use crate::time::Span;

/// The type-erased message of a timer. It is shared, so that neither firing the timer nor taking a snapshot copies it.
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
    /// The time between firings. `None` fires once, and zero fires once a frame.
    pub period: Option<Span>,
    /// The last pass in which a repeating timer fired.
    pub last_fired_pass: u64,
    /// How many times it fired in that pass, which is limited.
    pub firings: u32,
}

/// The pending timers. They fire in order of due time, and those with equal times in order of creation.
///
/// The timers are in a map, and each has one `(due, id)` key, which is in either `queue` or `postponed`. Cancelling is
/// lazy: it removes only the timer, and a key without a timer is skipped when it is popped.
///
/// A *pass* is one frame's firing of timers.
#[derive(Clone, Default)]
pub(crate) struct Timers {
    pub(super) timers: BTreeMap<TimerId, Timer>,
    /// A min-heap of the keys that may fire in the current pass.
    pub(super) queue: BinaryHeap<Reverse<(Span, TimerId)>>,
    /// The keys that enter `queue` when the next pass begins. New timers wait here, so that a handler which sets a
    /// timer of zero seconds cannot keep a pass going for ever.
    pub(super) postponed: Vec<Reverse<(Span, TimerId)>>,
    /// The id of the latest timer. Saves call it `timers_made`.
    pub(super) last_id: u64,
    /// The number of the current pass.
    pub(super) pass: u64,
    /// The number of keys above which `collect_garbage` does its work.
    pub(super) garbage_threshold: usize,
}

impl Timers {
    /// Adds a timer, which cannot fire before the next pass.
    pub(super) fn add(
        &mut self,
        target: Target,
        payload: TimerPayload,
        due: Span,
        period: Option<Span>,
    ) -> TimerId {
        self.last_id += 1;
        let id = TimerId(self.last_id);
        self.timers
            .insert(id, Timer { target, payload, due, period, last_fired_pass: 0, firings: 0 });
        self.postponed.push(Reverse((due, id)));
        id
    }

    pub(super) fn get(&self, id: TimerId) -> Option<&Timer> {
        self.timers.get(&id)
    }

    pub(super) fn remove(&mut self, id: TimerId) -> Option<Timer> {
        self.timers.remove(&id)
    }

    /// Begins a pass, and returns its number.
    pub(super) fn begin_pass(&mut self) -> u64 {
        self.queue.extend(self.postponed.drain(..));
        self.pass += 1;
        self.pass
    }

    pub(super) fn get_mut(&mut self, id: TimerId) -> Option<&mut Timer> {
        self.timers.get_mut(&id)
    }

    /// Pops the key of the next timer that is due, and returns that timer's id and target. The timer then has no key,
    /// so the caller must `remove`, `requeue` or `postpone` it.
    pub(super) fn pop_due(&mut self, now: Span) -> Option<(TimerId, Target)> {
        loop {
            let Reverse((due, id)) = *self.queue.peek()?;
            if due > now {
                return None;
            }
            self.queue.pop();
            if let Some(timer) = self.timers.get(&id) {
                return Some((id, timer.target));
            }
        }
    }

    /// Queues a popped timer at its new due time. It may fire again in this pass.
    pub(super) fn requeue(&mut self, id: TimerId) {
        self.queue.push(Reverse((self.timers[&id].due, id)));
    }

    /// Queues a popped timer for the next pass.
    pub(super) fn postpone(&mut self, id: TimerId) {
        self.postponed.push(Reverse((self.timers[&id].due, id)));
    }

    /// Drops the timers whose target is gone, and the keys that have no timer. Otherwise long timers on short-lived
    /// actors would pile up. It waits until the number of keys has doubled, so its amortised cost is constant.
    pub(super) fn collect_garbage(&mut self, exists: impl Fn(Target) -> bool) {
        if self.queue.len() + self.postponed.len() > self.garbage_threshold {
            self.timers.retain(|_, timer| exists(timer.target));
            self.queue.retain(|Reverse((_, id))| self.timers.contains_key(id));
            self.postponed.retain(|Reverse((_, id))| self.timers.contains_key(id));
            self.garbage_threshold = self.timers.len() * 2 + 64;
        }
    }
}
