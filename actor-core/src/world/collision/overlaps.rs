//! The record of current overlaps, from which the pass knows when one begins and ends.
//!
//! The pass reports contacts in the order of their keys, and the overlaps are listed in that order too. So a pass is a
//! merge of two sorted lists, and needs no search: an overlap that it steps over has ended. Each overlap is also in a
//! doubly linked list for each of its two actors.
//!
//! An overlap that both actors know of, and whose colliders stay as they are, falls *asleep*: it leaves the sorted list,
//! and costs nothing until a change to one of its colliders wakes it.

use super::proxies::{ColliderKey, Rank, rank};
use crate::collections::clone_fields::clone_fields;
use crate::collections::tracked::TrackedVec;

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
    is_asleep: bool,
    /// The neighbours in the list of each side's actor.
    previous: [Direction; 2],
    next: [Direction; 2],
}

/// The overlaps that have begun and not ended. One that has ended in both directions stays until the next pass.
#[derive(Debug, Default)]
pub(super) struct Overlaps {
    all: Vec<Overlap>,
    free: Vec<u32>,
    /// The head of each actor's list, indexed by the actor's slot.
    first: TrackedVec<Direction>,
    /// The number of overlaps that are asleep.
    sleepers: usize,
    /// The overlaps that have woken since the start of the last pass.
    woken: Vec<u32>,
    /// The other overlaps in use, in order, are `merged` followed by `sorted[cursor..]`. That holds at every step of a pass,
    /// so a panic leaves nothing to repair.
    merged: Vec<u32>,
    sorted: Vec<u32>,
    cursor: usize,
}

clone_fields!(Overlaps { all, free, first, sleepers, woken, merged, sorted, cursor });

fn index_and_side(direction: Direction) -> (usize, usize) {
    (direction as usize / 2, direction as usize % 2)
}

impl Overlaps {
    pub fn begin_pass(&mut self) {
        let Self { all, woken, merged, sorted, cursor, .. } = self;
        merged.extend_from_slice(&sorted[*cursor..]);
        *cursor = 0;
        sorted.clear();
        let rank_of = |index: &u32| rank(&all[*index as usize].colliders);
        woken.sort_unstable_by_key(rank_of);
        let mut rest = &merged[..];
        for index in woken.drain(..) {
            let (before, after) =
                rest.split_at(rest.partition_point(|it| rank_of(it) < rank_of(&index)));
            sorted.extend_from_slice(before);
            sorted.push(index);
            rest = after;
        }
        sorted.extend_from_slice(rest);
        merged.clear();
    }

    /// Records that a pair overlaps in this pass, and returns its first direction. Pairs must come in ascending order.
    /// The directions that are passed over on the way are added to `ended`.
    #[inline]
    pub fn record(
        &mut self,
        colliders: &[ColliderKey; 2],
        ended: &mut Vec<Direction>,
    ) -> Direction {
        let wanted = rank(colliders);
        let index = loop {
            let Some(&index) = self.sorted.get(self.cursor) else { break self.add(*colliders) };
            let next = rank(&self.all[index as usize].colliders);
            if next == wanted {
                self.cursor += 1;
                break index;
            } else if next > wanted {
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

    pub fn has_sleepers(&self) -> bool {
        self.sleepers > 0
    }

    /// Puts overlaps to sleep, after the pass that recorded them. Each is given by one of its directions.
    pub fn put_to_sleep(&mut self, overlaps: impl Iterator<Item = Direction>) {
        for direction in overlaps {
            self.all[index_and_side(direction).0].is_asleep = true;
            self.sleepers += 1;
        }
        self.merged.retain(|&index| !self.all[index as usize].is_asleep);
    }

    /// Wakes the overlaps of some colliders of one actor, and visits the first direction of each. They join the sorted
    /// list at the start of the next pass. `colliders` must be sorted.
    pub fn wake(&mut self, colliders: &[ColliderKey], visit: &mut dyn FnMut(Rank, Direction)) {
        // After a restore, the broad phase may report a collider whose overlaps were in the replaced world.
        let first = self.first.get(colliders[0].id.actor.slot as usize);
        let mut direction = first.copied().unwrap_or(NONE);
        while direction != NONE {
            let (index, side) = index_and_side(direction);
            let overlap = &mut self.all[index];
            if overlap.is_asleep && colliders.binary_search(&overlap.colliders[side]).is_ok() {
                overlap.is_asleep = false;
                self.sleepers -= 1;
                self.woken.push(index as u32);
                visit(rank(&overlap.colliders), direction & !1);
            }
            direction = overlap.next[side];
        }
    }

    pub fn wake_all(&mut self) {
        self.sleepers = 0;
        for (index, overlap) in (0..).zip(&mut self.all) {
            if std::mem::take(&mut overlap.is_asleep) {
                self.woken.push(index);
            }
        }
    }

    pub fn sleeping_pairs(&self) -> impl Iterator<Item = &[ColliderKey; 2]> {
        self.all.iter().filter(|overlap| overlap.is_asleep).map(|overlap| &overlap.colliders)
    }

    /// Sorts directions into the order in which a pass steps over them.
    pub fn sort(&self, directions: &mut [Direction]) {
        directions.sort_unstable_by_key(|&direction| {
            let (index, side) = index_and_side(direction);
            (rank(&self.all[index].colliders), side)
        });
    }

    fn add(&mut self, colliders: [ColliderKey; 2]) -> u32 {
        let index = self.free.pop().unwrap_or(self.all.len() as u32);
        let overlap = Overlap {
            colliders,
            states: [State::Absent; 2],
            is_asleep: false,
            previous: [NONE; 2],
            next: [NONE; 2],
        };
        match self.all.get_mut(index as usize) {
            Some(free) => *free = overlap,
            None => self.all.push(overlap),
        }
        for (side, key) in colliders.iter().enumerate() {
            let (direction, slot) = (index * 2 + side as u32, key.id.actor.slot as usize);
            self.first.grow_to(slot + 1, NONE);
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
        let Self { all, free: _, first: _, sleepers: _, woken: _, merged: _, sorted: _, cursor: _ } =
            self;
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
