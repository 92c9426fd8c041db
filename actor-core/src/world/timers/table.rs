//! The table of pending timers, and the parking of those that wait for their targets.

use std::collections::HashMap;

use super::payloads::{PayloadKey, Payloads};
use super::queue::{NO_TIMER, TimerQueue};
use crate::collections::tracked::TrackedVec;
use crate::id::{ActorId, Target, TimerId};
use crate::time::Span;

/// How many entries there may be beyond twice the timers, so that a small table is not compacted all the time.
const SLACK: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum TimerState {
    /// It is in the queue.
    Queued,
    /// It is due, and waits outside the queue until its target can get messages.
    Parked,
    /// It has fired or been cancelled, and its entry is a gap.
    Finished,
}

#[derive(Clone, Copy)]
pub(super) struct Timer {
    pub id: TimerId,
    pub target: Target,
    pub payload: PayloadKey,
    /// For a parked timer, this is out of date: see [`Timers::due`].
    pub due: Span,
    /// The time between firings. `None` fires once, and zero fires once a frame.
    pub period: Option<Span>,
    /// The last pass in which it fired or was parked.
    pub last_pass: u64,
    /// How many times it fired in that pass, which is limited.
    pub firings: u32,
    pub state: TimerState,
    /// The next entry in its actor's list of parked timers.
    pub next_parked: u32,
}

impl Timer {
    /// The last time, up to `now`, at which the timer was due. Moving a repeater there skips the earlier periods.
    pub fn latest_due(&self, now: Span) -> Span {
        match self.period {
            None => self.due,
            Some(Span::ZERO) => now,
            Some(period) => now - (now - self.due) % period,
        }
    }
}

/// One frame's firing of timers.
#[derive(Clone, Copy, Default)]
struct Pass {
    number: u64,
    /// The time of the pass before.
    previous_time: Span,
    /// The due time and id of the timer that was popped last, or `None` once the pass has ended. Within a pass these
    /// only increase.
    cursor: Option<(Span, TimerId)>,
}

/// The pending timers. They fire in order of due time, and those with equal times in order of creation.
///
/// The timers are in a table that is only appended to, so it is sorted by id and an index orders them as an id does.
/// Deletion is lazy: a finished timer leaves a gap, and the queue's entry for a gap is skipped when it is popped. Once
/// half of the table is gaps it is compacted in place, so a steady flow of timers allocates nothing.
///
/// A timer that is due while its target is switched off is *parked*: it leaves the queue for a linked list of its
/// actor's, and costs nothing until [`wake`](Self::wake). Parking cannot be observed. A parked timer behaves as if every
/// pass had popped it, moved it to its latest due time and postponed it, and waking one too early only parks it again.
#[derive(Default)]
pub(crate) struct Timers {
    pub(super) table: Vec<Timer>,
    pub(super) payloads: Payloads,
    /// The id of the latest timer. Saves call it `timers_made`.
    pub(super) last_id: u64,
    pub(super) index: TimerIndex,
}

/// All that can be rebuilt from the table, and so is not saved.
#[derive(Default)]
pub(super) struct TimerIndex {
    queue: TimerQueue,
    /// The head of the list of parked timers for each actor slot. A list may hold finished timers, and those of an
    /// earlier actor in that slot.
    first_parked: TrackedVec<u32>,
    pass: Pass,
    /// How many entries of the table are gaps.
    gaps: usize,
    /// The length of the table after the last compaction.
    compacted_len: usize,
    by_target: TargetIndex,
}

/// A linked list of the timers of each target. It catches up with the table only when it is read, so a game that never
/// cancels by target pays nothing.
#[derive(Default)]
struct TargetIndex {
    latest: HashMap<Target, u32>,
    /// For each entry of the table that has been indexed, the previous one of its target.
    previous: Vec<u32>,
}

impl TargetIndex {
    fn clear(&mut self) {
        self.latest.clear();
        self.previous.clear();
    }
}

impl Timers {
    /// Adds a timer. It cannot fire before the next pass, so that a handler which sets a timer of zero seconds cannot
    /// keep a pass going for ever.
    pub(super) fn add(
        &mut self,
        target: Target,
        payload: PayloadKey,
        due: Span,
        period: Option<Span>,
    ) -> TimerId {
        let id = self.take_id();
        self.index.queue.postpone(due, self.table.len());
        self.table.push(Timer {
            id,
            target,
            payload,
            due,
            period,
            last_pass: 0,
            firings: 0,
            state: TimerState::Queued,
            next_parked: NO_TIMER,
        });
        id
    }

    /// Makes the next id. A sequence's timed wait takes one too, for its place in the order.
    #[inline]
    pub(in crate::world) fn take_id(&mut self) -> TimerId {
        self.last_id += 1;
        TimerId(self.last_id)
    }

    /// The index of a timer that has not finished.
    pub(super) fn find(&self, id: TimerId) -> Option<usize> {
        // The ids since the last compaction are mostly consecutive, so a recent timer needs no search.
        let later = usize::try_from(self.last_id.checked_sub(id.0)?).unwrap_or(usize::MAX);
        let guess = self.table.len().checked_sub(1)?.saturating_sub(later);
        let index = if self.table[guess].id == id {
            guess
        } else {
            self.table.binary_search_by_key(&id, |timer| timer.id).ok()?
        };
        (self.table[index].state != TimerState::Finished).then_some(index)
    }

    /// Turns a timer into a gap. The caller must take its payload next.
    pub(super) fn finish(&mut self, index: usize) {
        self.table[index].state = TimerState::Finished;
        self.index.gaps += 1;
    }

    /// Turns a timer into a gap, and drops its payload.
    pub(super) fn remove(&mut self, index: usize) {
        self.finish(index);
        self.payloads.remove(self.table[index].payload);
    }

    pub(super) fn remove_all_of(&mut self, target: Target) {
        let TargetIndex { latest, previous } = &mut self.index.by_target;
        for index in previous.len()..self.table.len() {
            previous
                .push(latest.insert(self.table[index].target, index as u32).unwrap_or(NO_TIMER));
        }
        // The list is shortened before each payload is dropped, since that may panic.
        while let Some(head) =
            self.index.by_target.latest.get_mut(&target).filter(|it| **it != NO_TIMER)
        {
            let index = *head as usize;
            *head = self.index.by_target.previous[index];
            if self.table[index].state != TimerState::Finished {
                self.remove(index);
            }
        }
    }

    /// Begins a pass, and returns its number.
    pub(super) fn begin_pass(&mut self, now: Span) -> u64 {
        if self.index.pass.cursor.is_some() {
            // A panic cut the last pass short, so it reached only some of the parked timers. Only its cursor tells which.
            for index in 0..self.table.len() {
                self.wake(self.table[index].target.actor);
            }
        }
        let TimerIndex { queue, pass, .. } = &mut self.index;
        let cursor = Some(Default::default());
        *pass = Pass { number: pass.number + 1, previous_time: queue.now(), cursor };
        queue.begin_pass(now);
        pass.number
    }

    /// Pops the next timer that is due and returns its index, or else ends the pass. The timer is then out of the
    /// queue, so the caller must `finish`, `remove`, `requeue`, `postpone` or `park` it.
    pub(super) fn pop_due(&mut self) -> Option<usize> {
        let TimerIndex { queue, pass, .. } = &mut self.index;
        while let Some(index) = queue.pop() {
            let timer = &self.table[index];
            if timer.state != TimerState::Finished {
                pass.cursor = Some((timer.due, timer.id));
                return Some(index);
            }
        }
        pass.cursor = None;
        None
    }

    /// Moves the pass on to something else that is due, and returns true, unless a timer comes before that.
    pub(in crate::world) fn give_turn_to(&mut self, turn: (Span, TimerId)) -> bool {
        let TimerIndex { queue, pass, .. } = &mut self.index;
        while let Some(timer) = queue.peek().map(|index| &self.table[index]) {
            if timer.state == TimerState::Finished {
                queue.pop();
            } else if (timer.due, timer.id) < turn {
                return false;
            } else {
                break;
            }
        }
        pass.cursor = pass.cursor.max(Some(turn));
        true
    }

    /// Queues a timer at its due time. It may fire in this pass.
    pub(super) fn requeue(&mut self, index: usize) {
        self.index.queue.push(self.table[index].due, index);
    }

    /// Queues a timer for the next pass.
    pub(super) fn postpone(&mut self, index: usize) {
        self.index.queue.postpone(self.table[index].due, index);
    }

    /// Sets a popped timer aside until its actor is woken.
    pub(super) fn park(&mut self, index: usize) {
        self.table[index].state = TimerState::Parked;
        self.table[index].last_pass = self.index.pass.number;
        self.link_parked(index);
    }

    fn link_parked(&mut self, index: usize) {
        let timer = &mut self.table[index];
        let heads = &mut self.index.first_parked;
        let slot = timer.target.actor.slot as usize;
        heads.grow_to(slot + 1, NO_TIMER);
        timer.next_parked = std::mem::replace(&mut heads[slot], index as u32);
    }

    /// Puts an actor's parked timers back in the queue. Call it whenever the actor, or one of its components, may have
    /// become able to get messages. Stopping the world is no such case, since no pass runs while it is stopped.
    #[inline]
    pub(in crate::world) fn wake(&mut self, actor: ActorId) {
        let mut next = self.take_parked(actor);
        while next != NO_TIMER {
            next = self.unpark(next as usize);
        }
    }

    /// Empties an actor's list of parked timers, and returns its first entry.
    #[inline]
    fn take_parked(&mut self, actor: ActorId) -> u32 {
        let (heads, slot) = (&mut self.index.first_parked, actor.slot as usize);
        match heads.get(slot) {
            None | Some(&NO_TIMER) => NO_TIMER,
            Some(_) => std::mem::replace(&mut heads[slot], NO_TIMER),
        }
    }

    /// Returns the next entry of the list.
    fn unpark(&mut self, index: usize) -> u32 {
        let timer = self.table[index];
        if timer.state == TimerState::Parked {
            self.table[index].due = self.due(&timer);
            self.table[index].state = TimerState::Queued;
            if self.has_had_its_turn(&timer) {
                self.postpone(index);
            } else {
                self.requeue(index);
            }
        }
        timer.next_parked
    }

    /// Whether the latest pass would have popped a parked timer by now, had it stayed in the queue.
    fn has_had_its_turn(&self, timer: &Timer) -> bool {
        let Pass { number, previous_time, cursor, .. } = self.index.pass;
        timer.last_pass == number
            || cursor.is_none_or(|cursor| (timer.latest_due(previous_time), timer.id) < cursor)
    }

    /// When a timer is due. A repeater that waits for its target skips to its latest period in every pass.
    pub(super) fn due(&self, timer: &Timer) -> Span {
        match timer.state {
            TimerState::Parked if self.has_had_its_turn(timer) => {
                timer.latest_due(self.index.queue.now())
            }
            TimerState::Parked => timer.latest_due(self.index.pass.previous_time),
            TimerState::Queued | TimerState::Finished => timer.due,
        }
    }

    /// Makes the next `collect_garbage` do its work, because many targets have gone.
    pub(in crate::world) fn expect_garbage(&mut self) {
        self.index.compacted_len = 0;
    }

    /// Drops the timers whose target is gone, and closes the gaps. Otherwise long timers on short-lived actors would
    /// pile up. It waits until the table has doubled or is half gaps, so its amortised cost is constant.
    #[inline]
    pub(super) fn collect_garbage(&mut self, exists: impl Fn(Target) -> bool) {
        let len = self.table.len();
        let limit = self.index.compacted_len.min(len - self.index.gaps) * 2 + SLACK;
        // Compaction refills the queue, which during a pass would let in the timers that have been postponed.
        if len > limit && self.index.pass.cursor.is_none() {
            self.compact(&exists);
        }
    }

    fn compact(&mut self, exists: &dyn Fn(Target) -> bool) {
        // Dropping a payload may panic, so that is done first, while each step leaves the timers consistent.
        for index in 0..self.table.len() {
            let Timer { state, target, .. } = self.table[index];
            if state != TimerState::Finished && !exists(target) {
                self.remove(index);
            }
        }

        for index in 0..self.table.len() {
            self.take_parked(self.table[index].target.actor);
        }
        self.index.queue.clear();
        self.index.by_target.clear();
        self.table.retain(|timer| timer.state != TimerState::Finished);
        self.payloads.compact(self.table.iter_mut().map(|timer| &mut timer.payload));
        for index in 0..self.table.len() {
            if self.table[index].state == TimerState::Parked {
                self.link_parked(index);
            } else {
                self.postpone(index);
            }
        }
        self.index.gaps = 0;
        self.index.compacted_len = self.table.len();
    }

    /// Makes `self` a copy of `source`, reusing its memory.
    pub(in crate::world) fn copy_from(&mut self, source: &Self) {
        let Self { table, payloads, last_id, index } = source;
        let TimerIndex { queue, first_parked, pass, gaps, compacted_len, by_target: _ } = index;
        self.index.by_target.clear();
        self.payloads.copy_from(payloads);
        self.table.clone_from(table);
        self.last_id = *last_id;
        self.index.queue.copy_from(queue);
        self.index.first_parked.clone_from(first_parked);
        self.index.pass = *pass;
        self.index.gaps = *gaps;
        self.index.compacted_len = *compacted_len;
    }
}
