//! The table of running sequences, and the index that finds those that a time, a message or an ending resumes.

use std::any::TypeId;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use smallvec::SmallVec;

use crate::collections::id_map::IdMap;
use crate::collections::sort::sort_by_key;
use crate::id::{ActorId, SequenceId, Target, TimerId};
use crate::object::sequence::SequenceInfo;
use crate::object::sequence::locals::Locals;
use crate::time::Span;
use crate::world::tick::pause::WorldState;

/// How many stale entries the index may have beyond one for each sequence.
const SLACK: usize = 64;

#[derive(Clone)]
pub(super) struct Sequence {
    pub target: Target,
    pub info: &'static SequenceInfo,
    /// The sequence that was running when this one started, if any.
    pub parent: SequenceId,
    /// The index of the wait that it is at.
    pub point: usize,
    pub state: State,
    /// Counts its states, so that the index's entries for earlier ones are known to be stale.
    pub version: u64,
    pub locals: Locals,
}

#[derive(Clone, Copy)]
pub(super) enum State {
    Running,
    Timed(Timed),
    /// Its time came while its object was switched off.
    Held(TimerId),
    Until,
    Message,
    End(SequenceId),
}

#[derive(Clone, Copy)]
pub(super) struct Timed {
    pub clock: Clock,
    pub due: Span,
    /// An id from the timers' counter, which orders it among the timers and sequences that are due at the same time.
    pub order: TimerId,
    /// Whether the time by which it is late counts toward its next wait.
    pub carries: bool,
    /// How many timed waits have led to this one within the current frame.
    pub firings: u32,
}

/// The time that a wait counts. The last two are world time plus the real time for which their objects have ticked while
/// the world stood still.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Clock {
    World,
    WhenPaused,
    AlwaysRun,
}

impl Clock {
    fn running_in(state: WorldState) -> &'static [Self] {
        match state {
            WorldState::Running => &[Self::World, Self::WhenPaused, Self::AlwaysRun],
            WorldState::Paused => &[Self::WhenPaused, Self::AlwaysRun],
            WorldState::Stopped => &[Self::AlwaysRun],
        }
    }
}

/// The time by which a sequence was resumed late, and the number of timed waits that have led there in this frame.
///
/// It is taken off the next timed wait. It passes into a sequence that is called directly, and on to one that waits for
/// this one's end, so a pattern keeps its pace however it is divided into sequences.
#[derive(Clone, Copy, Default)]
pub(crate) struct Leftover {
    pub time: Span,
    pub firings: u32,
}

/// A sequence whose body is on the call stack.
#[derive(Clone, Copy)]
pub(super) struct ActiveSequence {
    pub id: SequenceId,
    /// The depth of the call stack in its body.
    pub depth: usize,
    pub leftover: Leftover,
}

/// An entry of the index: a sequence in one of its states.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Waiter {
    pub id: SequenceId,
    version: u64,
}

pub(super) type Waiters = SmallVec<[Waiter; 1]>;

/// Names a list of the index.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum List {
    /// All the sequences of an actor and its components, in any state, in the order in which they started.
    Owned(ActorId),
    Held(ActorId),
    Message(Target, TypeId),
    End(SequenceId),
}

/// The running sequences.
///
/// Deletion from the index is lazy: an entry is skipped if its sequence has moved on, and the index is rebuilt once stale
/// entries may outnumber the rest.
#[derive(Clone, Default)]
pub(crate) struct Sequences {
    pub(super) table: IdMap<SequenceId, Sequence>,
    pub(super) last_id: u64,
    /// The innermost one whose body is running. It is `None` between calls into the world.
    pub(super) active: Option<ActiveSequence>,
    pub(super) index: Index,
}

/// All that can be rebuilt from the table, and so is not saved.
#[derive(Clone, Default)]
pub(super) struct Index {
    /// How far each clock is ahead of world time. A save holds only the time that each wait has left.
    leads: [Span; 3],
    /// The timed waits on each clock.
    sleeping: [BinaryHeap<Reverse<(Span, TimerId, Waiter)>>; 3],
    /// The timed waits that are due already, but join `sleeping` only when the next frame begins.
    postponed: Vec<Waiter>,
    /// Those in `wait_until!`, and those of them that this frame has still to test, with the next one last.
    polled: Vec<Waiter>,
    untested: Vec<Waiter>,
    lists: IdMap<List, Waiters>,
    stale: usize,
    /// The last id that was given out before this frame, and how many sequences those with later ids have started.
    last_before_frame: u64,
    started_by_new: u32,
}

impl Sequences {
    #[inline]
    pub fn is_in_use(&self) -> bool {
        !self.table.is_empty()
    }

    pub(super) fn insert(&mut self, id: SequenceId, sequence: Sequence) {
        let (actor, state) = (sequence.target.actor, sequence.state);
        self.table.insert(id, sequence);
        self.add_to(List::Owned(actor), Waiter { id, version: 0 });
        self.set_state(id, state);
    }

    pub(super) fn remove(&mut self, id: SequenceId) -> Option<Sequence> {
        let sequence = self.table.remove(&id)?;
        self.index.stale += 1;
        Some(sequence)
    }

    /// The sequence, if it is still in the state for which `waiter` was made.
    pub(super) fn get(&self, waiter: Waiter) -> Option<&Sequence> {
        self.table.get(&waiter.id).filter(|sequence| sequence.version == waiter.version)
    }

    /// Changes a sequence's state, and enters it in the index.
    pub(super) fn set_state(&mut self, id: SequenceId, state: State) {
        let Some((waiter, sequence)) = self.change(id, state) else { return };
        let Sequence { target, info, point, .. } = *sequence;
        match state {
            State::Running => {}
            State::Timed(timed) => self.sleep(waiter, timed),
            State::Held(_) => self.add_to(List::Held(target.actor), waiter),
            State::Until => self.index.polled.push(waiter),
            State::Message => {
                let message = info.waits[point].message.expect("only `wait_for!` awaits a message");
                self.add_to(List::Message(target, message.id), waiter);
            }
            State::End(other) => self.add_to(List::End(other), waiter),
        }
    }

    /// As `set_state`, for a timed wait that must not end before the next frame.
    pub(super) fn postpone(&mut self, id: SequenceId, timed: Timed) -> Option<Waiter> {
        let (waiter, _) = self.change(id, State::Timed(timed))?;
        self.index.postponed.push(waiter);
        Some(waiter)
    }

    /// Moves a timed wait to another clock, with the time that it has left.
    pub(super) fn move_to(&mut self, id: SequenceId, timed: Timed, clock: Clock, now: Span) {
        let left = timed.due - self.time(timed.clock, now);
        let moved = Timed { clock, due: self.time(clock, now) + left, ..timed };
        self.index.stale += 1;
        if left == Span::ZERO {
            self.postpone(id, Timed { carries: false, ..moved });
        } else {
            self.set_state(id, State::Timed(moved));
        }
    }

    fn change(&mut self, id: SequenceId, state: State) -> Option<(Waiter, &Sequence)> {
        let sequence = self.table.get_mut(&id)?;
        sequence.state = state;
        sequence.version += 1;
        Some((Waiter { id, version: sequence.version }, sequence))
    }

    fn sleep(&mut self, waiter: Waiter, Timed { clock, due, order, .. }: Timed) {
        self.index.sleeping[clock as usize].push(Reverse((due, order, waiter)));
    }

    fn add_to(&mut self, list: List, waiter: Waiter) {
        self.index.lists.entry(list).or_default().push(waiter);
    }

    /// Empties a list, and returns its entries in the order in which the sequences started.
    pub(super) fn take(&mut self, list: List) -> Waiters {
        let mut waiters = self.index.lists.remove(&list).unwrap_or_default();
        sort_by_key(&mut waiters, |waiter| waiter.id.0);
        waiters
    }

    /// As `take`, but the entries that are not stale stay in the list.
    pub(super) fn list(&mut self, list: List) -> Waiters {
        let mut waiters = self.take(list);
        waiters.retain(|waiter| match list {
            List::Owned(_) => self.table.contains_key(&waiter.id),
            _ => self.get(*waiter).is_some(),
        });
        if !waiters.is_empty() {
            self.index.lists.insert(list, waiters.clone());
        }
        waiters
    }

    /// Counts a start by `caller` if that has itself started in this frame. Returns the count so far, or else zero.
    pub(super) fn count_start_by(&mut self, caller: SequenceId) -> u32 {
        if caller.0 <= self.index.last_before_frame {
            return 0;
        }
        self.index.started_by_new = self.index.started_by_new.saturating_add(1);
        self.index.started_by_new
    }

    /// What a clock reads when world time is `now`.
    pub(super) fn time(&self, clock: Clock, now: Span) -> Span {
        now + self.index.leads[clock as usize]
    }

    /// Lets the postponed waits in, and runs the clocks that go on while the world stands still.
    pub(in crate::world) fn begin_frame(&mut self, state: WorldState, span: Span) {
        self.index.last_before_frame = self.last_id;
        self.index.started_by_new = 0;
        if self.index.stale > self.table.len() + SLACK {
            self.rebuild_index();
        }
        while let Some(waiter) = self.index.postponed.pop() {
            if let Some(&Sequence { state: State::Timed(timed), .. }) = self.get(waiter) {
                self.sleep(waiter, timed);
            }
        }
        if state != WorldState::Running {
            for &clock in Clock::running_in(state) {
                self.index.leads[clock as usize] += span;
            }
        }
    }

    fn rebuild_index(&mut self) {
        let Index { sleeping, postponed, polled, untested, lists, stale, .. } = &mut self.index;
        sleeping.iter_mut().for_each(BinaryHeap::clear);
        for list in [postponed, polled, untested] {
            list.clear();
        }
        lists.clear();
        *stale = 0;
        let mut ids = std::mem::take(&mut self.index.untested);
        ids.extend(self.table.keys().map(|&id| Waiter { id, version: 0 }));
        for waiter in ids.drain(..) {
            let Sequence { target, state, .. } = self.table[&waiter.id];
            self.add_to(List::Owned(target.actor), waiter);
            self.set_state(waiter.id, state);
        }
        self.index.untested = ids;
    }

    /// The first timed wait that is due: its place in the order of the timers, and its clock.
    pub(super) fn first_due(
        &mut self,
        state: WorldState,
        now: Span,
    ) -> Option<((Span, TimerId), Clock)> {
        let mut first = None;
        for &clock in Clock::running_in(state) {
            let time = self.time(clock, now);
            while let Some(&Reverse((due, order, waiter))) =
                self.index.sleeping[clock as usize].peek()
                && due <= time
            {
                if self.get(waiter).is_some() {
                    let key = (now - (time - due), order);
                    if first.is_none_or(|(earlier, _)| key < earlier) {
                        first = Some((key, clock));
                    }
                    break;
                }
                self.pop_due(clock);
            }
        }
        first
    }

    pub(super) fn pop_due(&mut self, clock: Clock) -> Option<Waiter> {
        self.index.sleeping[clock as usize].pop().map(|Reverse((.., waiter))| waiter)
    }

    /// Begins a frame's tests of conditions. One that is reached during them waits for the next frame.
    pub(super) fn begin_polling(&mut self) {
        let Index { polled, untested, .. } = &mut self.index;
        untested.append(polled);
        sort_by_key(untested, |waiter| u64::MAX - waiter.id.0);
    }

    pub(super) fn pop_untested(&mut self) -> Option<Waiter> {
        self.index.untested.pop()
    }
}
