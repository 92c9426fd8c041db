//! The priority queue that finds the timers that are due: a timing wheel in front of a binary heap.
//!
//! A timer that is due within one turn of the wheel is linked into the bucket for its time, in constant time. Each pass
//! empties the buckets that time has reached, and sorts what is due. The heap takes the rest: timers that are further
//! off, and those that must join a pass that has begun.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::time::Span;

/// A bucket covers 2^25 of a span's units, which is about 9 ms.
const BUCKET_BITS: u32 = 25;
/// One turn of the wheel is about 9 s.
const BUCKETS: u64 = 1024;
/// Ends a linked list of timers.
pub(super) const NO_TIMER: u32 = u32::MAX;

/// A timer's due time and its index in the table, packed so that keys compare without branching. The greatest key is
/// the first to fire.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key(Reverse<u128>);

impl Key {
    fn new(due: Span, index: usize) -> Self {
        Self(Reverse(u128::from(due.0) << 64 | index as u128))
    }

    fn due(self) -> Span {
        Span((self.0.0 >> 64) as u64)
    }

    fn index(self) -> usize {
        self.0.0 as usize
    }
}

/// Holds indices into the table of timers, each at most once. They come out in order of due time, and then of index.
#[derive(Default)]
pub(super) struct TimerQueue {
    /// The time of the latest pass.
    now: Span,
    /// The first timer in each bucket. It is empty until the wheel is first used.
    buckets: Vec<u32>,
    /// For each timer in the wheel, by its index: its due time, and the next timer in its bucket.
    links: Vec<(Span, u32)>,
    /// What was due when the pass began, sorted so that the next to fire is last.
    ready: Vec<Key>,
    heap: BinaryHeap<Key>,
    /// What is due already, but is held back until the next pass.
    postponed: Vec<Key>,
}

impl TimerQueue {
    pub fn now(&self) -> Span {
        self.now
    }

    /// Adds a timer that may come out in the current pass.
    pub fn push(&mut self, due: Span, index: usize) {
        if due <= self.now || bucket(due) - bucket(self.now) >= BUCKETS {
            self.heap.push(Key::new(due, index));
        } else {
            self.link(due, index);
        }
    }

    /// Adds a timer that does not come out before the next pass.
    pub fn postpone(&mut self, due: Span, index: usize) {
        if due <= self.now {
            self.postponed.push(Key::new(due, index));
        } else {
            self.push(due, index);
        }
    }

    fn link(&mut self, due: Span, index: usize) {
        if self.buckets.is_empty() {
            self.buckets.resize(BUCKETS as usize, NO_TIMER);
        }
        if self.links.len() <= index {
            self.links.resize(index + 1, (Span::ZERO, NO_TIMER));
        }
        let first = &mut self.buckets[(bucket(due) % BUCKETS) as usize];
        self.links[index] = (due, std::mem::replace(first, index as u32));
    }

    pub fn begin_pass(&mut self, now: Span) {
        self.ready.append(&mut self.postponed);
        for number in (bucket(self.now)..=bucket(now)).take(self.buckets.len()) {
            let first = &mut self.buckets[(number % BUCKETS) as usize];
            let mut next = std::mem::replace(first, NO_TIMER);
            while next != NO_TIMER {
                let index = next as usize;
                let due;
                (due, next) = self.links[index];
                if due <= now {
                    self.ready.push(Key::new(due, index));
                } else {
                    self.link(due, index);
                }
            }
        }
        self.ready.sort_unstable();
        self.now = now;
    }

    /// The next timer that is due.
    pub fn peek(&self) -> Option<usize> {
        self.due_in_heap().max(self.ready.last()).map(|key| key.index())
    }

    /// Takes out the next timer that is due.
    pub fn pop(&mut self) -> Option<usize> {
        let is_in_heap = self.due_in_heap() > self.ready.last();
        let key = if is_in_heap { self.heap.pop() } else { self.ready.pop() };
        key.map(Key::index)
    }

    #[inline]
    fn due_in_heap(&self) -> Option<&Key> {
        self.heap.peek().filter(|key| key.due() <= self.now)
    }

    pub fn clear(&mut self) {
        self.buckets.fill(NO_TIMER);
        self.links.clear();
        self.ready.clear();
        self.heap.clear();
        self.postponed.clear();
    }

    /// Makes `self` a copy of `source`, reusing its memory.
    pub fn copy_from(&mut self, source: &Self) {
        let Self { now, buckets, links, ready, heap, postponed } = source;
        self.now = *now;
        self.buckets.clone_from(buckets);
        self.links.clone_from(links);
        self.ready.clone_from(ready);
        self.heap.clone_from(heap);
        self.postponed.clone_from(postponed);
    }
}

/// The number of a time's bucket, before it wraps around the wheel.
fn bucket(time: Span) -> u64 {
    time.0 >> BUCKET_BITS
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_queue_agrees_with_a_sorted_set() {
        let mut state = 1_u64;
        // Up to eight turns of the wheel, with each of 16 magnitudes equally likely.
        let mut random_span = || {
            state = state
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1_442_695_040_888_963_407);
            Span(((state << 6) >> 26) >> (state >> 60))
        };
        let mut queue = TimerQueue::default();
        let mut expected = BTreeSet::new();
        let mut postponed = Vec::from_iter((0..50).map(|index| (Span::ZERO, index)));
        postponed.iter().for_each(|&(due, index)| queue.postpone(due, index));
        let mut pops = 0;
        for _ in 0..2000 {
            let now = queue.now() + random_span();
            queue.begin_pass(now);
            expected.extend(postponed.drain(..));
            while let Some(&(due, index)) = expected.first().filter(|&&(due, _)| due <= now) {
                expected.pop_first();
                assert_eq!(queue.pop(), Some(index));
                pops += 1;
                let due = due + random_span();
                if pops % 3 == 0 {
                    queue.postpone(due, index);
                    postponed.push((due, index));
                } else {
                    queue.push(due, index);
                    expected.insert((due, index));
                }
            }
            assert_eq!(queue.pop(), None);
        }
        assert!(pops > 10_000, "{pops}");
    }
}
