use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use crate::id::{Target, TimerId};
use crate::time::Span;

#[derive(Clone, Debug)]
pub(crate) struct Timer<M> {
    pub target: Target,
    pub message: M,
    pub due: Span,
    /// `None` fires once.
    pub period: Option<Span>,
    /// The round in which it last fired, and how often it did.
    pub fired: (u64, u32),
}

/// Pending timers, earliest first and then in the order made.
///
/// Every timer has one ticket, in `queue` or `postponed`. A ticket without a timer was cancelled.
#[derive(Clone, Debug)]
pub(crate) struct Timers<M> {
    timers: BTreeMap<TimerId, Timer<M>>,
    queue: BinaryHeap<Reverse<(Span, TimerId)>>,
    /// Tickets that join the queue when the next round opens.
    postponed: Vec<Reverse<(Span, TimerId)>>,
    made: u64,
    round: u64,
    sweep_at: usize,
}

impl<M> Default for Timers<M> {
    fn default() -> Self {
        Self {
            timers: BTreeMap::new(),
            queue: BinaryHeap::new(),
            postponed: Vec::new(),
            made: 0,
            round: 0,
            sweep_at: 0,
        }
    }
}

impl<M> Timers<M> {
    /// Adds a timer, which cannot fire before the next round.
    pub fn add(&mut self, target: Target, message: M, due: Span, period: Option<Span>) -> TimerId {
        self.made += 1;
        let id = TimerId(self.made);
        self.timers.insert(id, Timer { target, message, due, period, fired: (0, 0) });
        self.postponed.push(Reverse((due, id)));
        id
    }

    pub fn get(&self, id: TimerId) -> Option<&Timer<M>> {
        self.timers.get(&id)
    }

    pub fn remove(&mut self, id: TimerId) -> Option<Timer<M>> {
        self.timers.remove(&id)
    }

    /// Starts a round of firing, and returns its number.
    pub fn open_round(&mut self) -> u64 {
        self.queue.extend(self.postponed.drain(..));
        self.round += 1;
        self.round
    }

    pub fn get_mut(&mut self, id: TimerId) -> Option<&mut Timer<M>> {
        self.timers.get_mut(&id)
    }

    /// Takes the ticket of the next timer that is due, and gives that timer's target. The caller
    /// must then `remove`, `requeue` or `postpone` it.
    pub fn next_due(&mut self, now: Span) -> Option<(TimerId, Target)> {
        loop {
            let Reverse((_, id)) = *self.queue.peek().filter(|ticket| ticket.0.0 <= now)?;
            self.queue.pop();
            if let Some(timer) = self.timers.get(&id) {
                return Some((id, timer.target));
            }
        }
    }

    pub fn requeue(&mut self, id: TimerId) {
        self.queue.push(Reverse((self.timers[&id].due, id)));
    }

    pub fn postpone(&mut self, id: TimerId) {
        self.postponed.push(Reverse((self.timers[&id].due, id)));
    }

    /// Frees cancelled tickets and timers whose target is gone, each time that their number has
    /// doubled. Long timers on short-lived actors would pile up otherwise.
    pub fn sweep(&mut self, exists: impl Fn(Target) -> bool) {
        if self.queue.len() + self.postponed.len() > self.sweep_at {
            self.timers.retain(|_, timer| exists(timer.target));
            self.queue.retain(|ticket| self.timers.contains_key(&ticket.0.1));
            self.postponed.retain(|ticket| self.timers.contains_key(&ticket.0.1));
            self.sweep_at = self.timers.len() * 2 + 64;
        }
    }
}

#[cfg(feature = "serde")]
impl<M> Timers<M> {
    pub fn made(&self) -> u64 {
        self.made
    }

    pub fn iter(&self) -> impl Iterator<Item = (TimerId, &Timer<M>)> {
        self.timers.iter().map(|(&id, timer)| (id, timer))
    }

    /// Makes the next timer's id the one after `made`. False if that would be going back.
    pub fn skip_to(&mut self, made: u64) -> bool {
        std::mem::replace(&mut self.made, made) <= made && made < 1 << 63
    }
}
