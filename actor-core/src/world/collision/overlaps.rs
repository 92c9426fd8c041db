//! The record of current overlaps, from which the pass knows when one begins and ends.
//!
//! The pass reports contacts in the order of their keys, and the overlaps are listed in that order too. So a pass is a
//! merge of two sorted lists, and needs no search: an overlap that it steps over has ended. For removing an actor, each
//! overlap is also in a doubly linked list for each of its two actors.

use super::proxies::ColliderKey;

/// One direction of an overlap, as `index * 2 + side`. The collider on that side is the *own* one, whose actor gets the
/// messages. The two actors get theirs separately, and one may be unable to receive them.
pub(super) type Direction = u32;

const NONE: Direction = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    /// This direction has ended, or has not begun.
    Absent,
    /// The actor has yet to get `OverlapBegin`.
    Pending,
    /// The actor got `OverlapBegin`, and so must get `OverlapEnd`.
    Notified,
}

#[derive(Clone, Copy, Debug)]
struct Overlap {
    /// The lesser key is first.
    colliders: [ColliderKey; 2],
    states: [State; 2],
    /// The neighbours in the list of each side's actor.
    previous: [Direction; 2],
    next: [Direction; 2],
}

impl Overlap {
    #[inline]
    fn rank(&self) -> (u128, u128) {
        (self.colliders[0].rank(), self.colliders[1].rank())
    }
}

/// The overlaps that have begun and not ended. One that has ended in both directions stays until the next pass.
#[derive(Clone, Debug, Default)]
pub(super) struct Overlaps {
    all: Vec<Overlap>,
    free: Vec<u32>,
    /// The head of each actor's list, indexed by the actor's slot.
    first: Vec<Direction>,
    /// The overlaps in use, in order, are `merged` followed by `sorted[cursor..]`. That holds at every step of a pass,
    /// so a panic leaves nothing to repair.
    merged: Vec<u32>,
    sorted: Vec<u32>,
    cursor: usize,
}

fn index_and_side(direction: Direction) -> (usize, usize) {
    (direction as usize / 2, direction as usize % 2)
}

impl Overlaps {
    pub fn begin_pass(&mut self) {
        self.merged.extend_from_slice(&self.sorted[self.cursor..]);
        std::mem::swap(&mut self.merged, &mut self.sorted);
        self.merged.clear();
        self.cursor = 0;
    }

    /// Records that a pair overlaps in this pass, and returns its first direction. Pairs must come in ascending order.
    /// The directions that are passed over on the way are added to `ended`.
    #[inline]
    pub fn record(
        &mut self,
        colliders: &[ColliderKey; 2],
        ended: &mut Vec<Direction>,
    ) -> Direction {
        let rank = (colliders[0].rank(), colliders[1].rank());
        let index = loop {
            let Some(&index) = self.sorted.get(self.cursor) else { break self.add(*colliders) };
            let next = self.all[index as usize].rank();
            if next == rank {
                self.cursor += 1;
                break index;
            } else if next > rank {
                break self.add(*colliders);
            }
            self.pass_over(ended);
        };
        self.merged.push(index);
        for state in &mut self.all[index as usize].states {
            if *state == State::Absent {
                *state = State::Pending;
            }
        }
        index * 2
    }

    /// Adds the directions that remain after the last recorded pair to `ended`.
    pub fn finish_pass(&mut self, ended: &mut Vec<Direction>) {
        while self.cursor < self.sorted.len() {
            self.pass_over(ended);
        }
    }

    fn pass_over(&mut self, ended: &mut Vec<Direction>) {
        let index = self.sorted[self.cursor];
        self.cursor += 1;
        if self.all[index as usize].states == [State::Absent; 2] {
            self.remove(index);
        } else {
            self.merged.push(index);
            let directions = [index * 2, index * 2 + 1];
            ended.extend(directions.into_iter().filter(|&it| self.state(it) != State::Absent));
        }
    }

    fn add(&mut self, colliders: [ColliderKey; 2]) -> u32 {
        let index = self.free.pop().unwrap_or(self.all.len() as u32);
        let overlap =
            Overlap { colliders, states: [State::Absent; 2], previous: [NONE; 2], next: [NONE; 2] };
        match self.all.get_mut(index as usize) {
            Some(free) => *free = overlap,
            None => self.all.push(overlap),
        }
        for (side, key) in colliders.iter().enumerate() {
            let (direction, slot) = (index * 2 + side as u32, key.id.actor.slot as usize);
            if self.first.len() <= slot {
                self.first.resize(slot + 1, NONE);
            }
            let next = std::mem::replace(&mut self.first[slot], direction);
            self.all[index as usize].next[side] = next;
            self.set_previous(next, direction);
        }
        index
    }

    fn remove(&mut self, index: u32) {
        for side in 0..2 {
            let overlap = &self.all[index as usize];
            let (previous, next) = (overlap.previous[side], overlap.next[side]);
            if previous == NONE {
                self.first[overlap.colliders[side].id.actor.slot as usize] = next;
            } else {
                let (before, its_side) = index_and_side(previous);
                self.all[before].next[its_side] = next;
            }
            self.set_previous(next, previous);
        }
        self.free.push(index);
    }

    fn set_previous(&mut self, of: Direction, previous: Direction) {
        if of != NONE {
            let (index, side) = index_and_side(of);
            self.all[index].previous[side] = previous;
        }
    }

    #[inline]
    pub fn state(&self, direction: Direction) -> State {
        let (index, side) = index_and_side(direction);
        self.all[index].states[side]
    }

    /// Returns the previous state.
    pub fn set_state(&mut self, direction: Direction, state: State) -> State {
        let (index, side) = index_and_side(direction);
        std::mem::replace(&mut self.all[index].states[side], state)
    }

    /// Returns `[own, other]`.
    pub fn colliders(&self, direction: Direction) -> [ColliderKey; 2] {
        let (index, side) = index_and_side(direction);
        [self.all[index].colliders[side], self.all[index].colliders[1 - side]]
    }

    /// Whether an actor in this slot may have overlaps.
    #[inline]
    pub fn has_any(&self, slot: u32) -> bool {
        self.first.get(slot as usize).is_some_and(|&first| first != NONE)
    }

    /// Fills `into` with the directions whose own collider belongs to the actor with this slot and spawn order, sorted
    /// by their colliders.
    pub fn collect_of(&self, slot: u32, order: u64, into: &mut Vec<Direction>) {
        into.clear();
        let mut direction = self.first[slot as usize];
        while direction != NONE {
            let (index, side) = index_and_side(direction);
            let overlap = &self.all[index];
            if overlap.colliders[side].order == order && overlap.states[side] != State::Absent {
                into.push(direction);
            }
            direction = overlap.next[side];
        }
        into.sort_unstable_by_key(|&direction| self.colliders(direction));
    }
}

#[cfg(feature = "serde")]
impl Overlaps {
    /// Every direction as `[own, other]` with its state, sorted.
    pub fn to_list(&self) -> Vec<([ColliderKey; 2], State)> {
        // The other fields only index `all`, in which a free entry is absent in both directions.
        let Self { all, free: _, first: _, merged: _, sorted: _, cursor: _ } = self;
        let directions = (0..all.len() as u32 * 2).map(|it| (self.colliders(it), self.state(it)));
        let mut list = Vec::from_iter(directions.filter(|it| it.1 != State::Absent));
        list.sort_unstable_by_key(|it| it.0);
        list
    }

    /// The inverse of `to_list`, for a list in any order. Of a direction that is repeated, the last counts.
    pub fn from_list(mut list: Vec<([ColliderKey; 2], State)>) -> Self {
        let in_order = |[own, other]: [ColliderKey; 2]| [own.min(other), own.max(other)];
        list.sort_by_key(|it| in_order(it.0));
        let mut overlaps = Self::default();
        for same_pair in list.chunk_by(|a, b| in_order(a.0) == in_order(b.0)) {
            let index = overlaps.add(in_order(same_pair[0].0));
            overlaps.merged.push(index);
            for &([own, other], state) in same_pair {
                overlaps.set_state(index * 2 + u32::from(own > other), state);
            }
        }
        overlaps
    }
}
