//! Records of what a group of spatial queries depended on, and their invalidation.
//!
//! A record holds the areas that were searched and the actors that were found. The areas are in a BVH of their own,
//! which each changed proxy searches, so a record costs nothing until something changes near it. The actors are few, and
//! are compared when the record is checked.

use std::sync::atomic::{AtomicU64, Ordering};

use smallvec::SmallVec;

use super::mask::Mask;
use crate::geometry::bvh::{Bvh, Entry, QueryFilter};
use crate::id::{ActorId, Part, Target};
use crate::math::rect::Rect;
use crate::math::transform::Transform;

const NONE: u32 = u32::MAX;

/// What some spatial queries depended on. See [`World::record_queries`](crate::World::record_queries).
///
/// It refers to a cache, so it is void in any other world and after a restore or a load. So is the default.
#[derive(Clone, Copy, Default)]
pub struct QueryRecord {
    index: u32,
    /// It is unique in the process, and is zero only in the default.
    serial: u64,
}

/// The numbers are left out, since they differ between runs.
impl std::fmt::Debug for QueryRecord {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("QueryRecord").finish_non_exhaustive()
    }
}

/// An actor as it was when a record was made.
#[derive(Clone, Copy, Debug)]
pub(super) struct ActorState {
    pub id: ActorId,
    pub parent: Option<ActorId>,
    pub transform: Transform,
}

#[derive(Debug, Default)]
pub(super) struct Record {
    /// The serial number of its `QueryRecord`, or zero once that is invalid.
    serial: u64,
    /// The broad phase's version when it was made.
    pub version: u64,
    pub actors: SmallVec<[ActorState; 2]>,
    /// For each mask that was searched for, a box around all those searches.
    areas: SmallVec<[(Mask, Rect); 2]>,
    /// The object that owns it, and the next record of the same actor.
    part: Part,
    next: u32,
}

#[derive(Debug, Default)]
pub(super) struct Records {
    all: Vec<Record>,
    free: Vec<u32>,
    /// The head of each actor's linked list of records, indexed by the actor's slot.
    first: Vec<u32>,
    /// The valid records, each with the union of its areas.
    bvh: Bvh,
    /// A copy of `bvh.mask()`.
    mask: Mask,
    /// The record that searches are being added to.
    recording: Option<u32>,
    /// The actors that those searches have found.
    pub found: Vec<ActorId>,
    /// Scratch space for `void_at`.
    touched: Vec<u32>,
}

impl Records {
    /// Starts a record for `owner`, in place of its previous one.
    pub fn begin(&mut self, Target { actor, part }: Target) {
        let slot = actor.slot as usize;
        if self.first.len() <= slot {
            self.first.resize(slot + 1, NONE);
        }
        let mut index = self.first[slot];
        while self.all.get(index as usize).is_some_and(|record| record.part != part) {
            index = self.all[index as usize].next;
        }
        if index == NONE {
            index = self.free.pop().unwrap_or_else(|| {
                self.all.push(Record::default());
                self.all.len() as u32 - 1
            });
            self.all[index as usize].part = part;
            self.all[index as usize].next = std::mem::replace(&mut self.first[slot], index);
        }
        self.void(index);
        self.all[index as usize].areas.clear();
        self.all[index as usize].actors.clear();
        self.found.clear();
        self.recording = Some(index);
    }

    #[inline(always)]
    pub fn note_search(&mut self, mask: Mask, area: impl FnOnce() -> Rect) {
        if let Some(index) = self.recording {
            self.add_area(index, mask, area());
        }
    }

    fn add_area(&mut self, index: u32, mask: Mask, area: Rect) {
        if !area.size().is_finite() {
            self.spoil_recording();
            return;
        }
        let areas = &mut self.all[index as usize].areas;
        match areas.iter_mut().find(|it| it.0 == mask) {
            Some((_, all)) => *all = all.union(&area),
            None => areas.push((mask, area)),
        }
    }

    #[inline]
    pub fn note_found(&mut self, actor: ActorId) {
        if self.recording.is_some() {
            self.found.push(actor);
        }
    }

    /// Gives up the record that is being made, because of a search that has no bounded area.
    pub fn spoil_recording(&mut self) {
        self.recording = None;
    }

    /// Completes the record that is being made, with the state of each actor in `found`.
    pub fn finish(&mut self, version: u64, state: &dyn Fn(ActorId) -> ActorState) -> QueryRecord {
        static LAST_SERIAL: AtomicU64 = AtomicU64::new(0);
        let Some(index) = self.recording.take() else { return QueryRecord::default() };
        let record = &mut self.all[index as usize];
        record.serial = LAST_SERIAL.fetch_add(1, Ordering::Relaxed) + 1;
        record.version = version;
        record.actors.extend(self.found.iter().map(|&id| state(id)));
        let union = record.areas.iter().copied().reduce(|a, b| (a.0 | b.0, a.1.union(&b.1)));
        if let Some((mask, bounds)) = union {
            self.bvh.set(index, Entry { bounds, mask, owner: 0 });
            self.mask |= mask;
        }
        QueryRecord { index, serial: record.serial }
    }

    /// Whether a record has ever been begun.
    #[inline(always)]
    pub fn is_in_use(&self) -> bool {
        !self.all.is_empty()
    }

    /// Returns a record, unless it is void.
    #[inline]
    pub fn get(&self, QueryRecord { index, serial }: QueryRecord) -> Option<&Record> {
        self.all.get(index as usize).filter(|record| record.serial == serial && serial != 0)
    }

    #[inline]
    pub fn remove_all_of(&mut self, actor: ActorId) {
        while let Some(&index) = self.first.get(actor.slot as usize).filter(|&&it| it != NONE) {
            self.void(index);
            self.first[actor.slot as usize] = self.all[index as usize].next;
            self.free.push(index);
        }
    }

    pub fn void_all(&mut self) {
        self.recording = None;
        for record in &mut self.all {
            record.serial = 0;
        }
        self.bvh = Bvh::default();
        self.mask = 0;
    }

    fn void(&mut self, index: u32) {
        self.all[index as usize].serial = 0;
        self.bvh.remove(index);
        self.mask = self.bvh.mask();
    }

    /// Voids the records that searched for a proxy with this mask where it was or where it is.
    #[inline(always)]
    pub fn note_move(&mut self, mask: Mask, from: &Rect, to: &Rect) {
        if self.mask & mask == 0 {
            return;
        }
        if from.meets(to) {
            self.void_at(mask, from.union(to));
        } else {
            self.void_at(mask, *from);
            self.void_at(mask, *to);
        }
    }

    /// Voids the records that searched for a proxy with this mask within `bounds`.
    #[inline]
    pub fn note_change(&mut self, mask: Mask, bounds: &Rect) {
        if self.mask & mask != 0 {
            self.void_at(mask, *bounds);
        }
    }

    #[inline(never)]
    fn void_at(&mut self, mask: Mask, bounds: Rect) {
        let Self { all, bvh, touched, .. } = self;
        bvh.query(&bounds, QueryFilter::new(mask, None), |index| {
            let areas = &all[index as usize].areas;
            if areas.iter().any(|(searched, area)| searched & mask != 0 && area.meets(&bounds)) {
                touched.push(index);
            }
        });
        while let Some(index) = self.touched.pop() {
            self.void(index);
        }
    }
}
