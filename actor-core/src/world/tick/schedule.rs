//! The schedule: the lists that say which objects tick in each phase, and in what order.
//!
//! There is one [`TickList`] for the `tick`s of each phase, and one for its `fixed_tick`s. An actor appears in a list
//! in one of three ways:
//!
//! - **In a batch,** if its type is `parallel`. A batch is a whole pool, and the batches tick first.
//! - **In a run** of adjacent rows of one pool. The runs are in spawn order, and one loop ticks a whole run.
//! - **As entries,** one for each of its objects, if it does not tick as its type says: it has a group override or a
//!   `tick_after` link, or it is `parallel` and has an attached tick. Its row stays in its batch or run, where the flag
//!   `HAS_SCHEDULE_ENTRIES` makes the loop skip it.
//!
//! An attached component that ticks always has an entry. The tick pass merges the entries in by spawn order, each after
//! its actor's row.
//!
//! So only the actors that use these features pay for them.
//!
//! Spawns and changes of order are only recorded here when they happen, and `plan` applies them to the lists at the
//! start of the next frame. That is why nothing that is new in a frame ticks in it.

use std::ops::RangeInclusive;

use smallvec::SmallVec;

use super::phase::TickListId;
use super::prerequisites::{Prerequisites, objects_of};
use super::ready_queue::ReadyQueue;
use crate::collections::bit_set::BitSet;
use crate::collections::clone_fields::clone_fields;
use crate::collections::sparse_set::SparseSet;
use crate::id::{ActorId, Part, Target};
use crate::object::attached_tick::DueTick;
use crate::object::inline_tick::TickError;

use super::entry::{Route, ScheduleEntry};
use crate::time::Span;

use crate::world::storage::place::Row;
use crate::world::storage::pool::Compaction;
use crate::world::storage::runs::{Run, Runs};
use crate::world::tick::phase::TickGroup;

/// The tick lists, and the per-object settings from which they are built.
#[derive(Default)]
pub(crate) struct Schedule {
    /// The tick lists, indexed by [`TickListId::index`].
    pub(super) lists: [TickList; TickListId::COUNT],
    /// The rows that have been spawned since the lists were last updated, in spawn order.
    pub(super) new_rows: Runs,
    /// The actors whose entries the next frame must replace. Some may be listed twice, or be gone.
    pub(super) changed: Vec<ActorId>,
    /// The latest actor's number in spawn order when the entries were last updated. No later one has any.
    pub(super) planned_order: u64,
    /// An upper bound on the entries whose actors have been removed. Like gaps in a run, they are dropped only once there
    /// are many.
    pub(super) dead_entries: usize,
    /// Whether `prerequisites` differs from the copy below.
    pub(super) links_have_changed: bool,
    pub(super) overrides_by_actor: SparseSet<SmallVec<[TickOverrides; 1]>>,
    /// The `tick_after` links, including the changes made in this frame.
    pub(super) prerequisites: Prerequisites,
    /// A copy of `prerequisites` from the start of the frame. The tick pass reads this one, so that it agrees with the entries.
    pub(super) prerequisites_at_frame_start: Prerequisites,
    pub(super) scratch: Scratch,
}

clone_fields!(Schedule {
    lists,
    new_rows,
    changed,
    planned_order,
    dead_entries,
    links_have_changed,
    overrides_by_actor,
    prerequisites,
    prerequisites_at_frame_start,
    scratch
});

/// Buffers that are kept only so that each frame need not allocate them again.
#[derive(Default)]
pub(super) struct Scratch {
    /// The errors that the fast path collects while it has the store borrowed.
    pub tick_errors: Vec<TickError>,
    /// The row mapping of a compaction. See [`Schedule::renumber`].
    pub compaction: Compaction,
    /// The slots of the actors in `Schedule::changed`.
    pub changed_slots: BitSet,
    /// The ticks for one loop over attached components.
    pub due_ticks: Vec<DueTick>,
    /// The new entries for each list.
    pub new_entries: [Vec<ScheduleEntry>; TickListId::COUNT],
    /// One queue for `tick`s and one for `fixed_tick`s, because the fixed steps run in the middle of the frame's pass.
    pub ready_queues: [ReadyQueue; 2],
}

/// The contents mean nothing between uses, so a copy starts empty.
impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// Everything that runs one kind of tick in one phase.
#[derive(Default)]
pub(super) struct TickList {
    /// One run for each `parallel` pool, which covers all the rows that the pool had when the frame began.
    pub batches: Vec<Run>,
    /// The rows of all other pools, in spawn order.
    pub runs: Runs,
    /// The objects that are scheduled individually, sorted.
    pub entries: Vec<ScheduleEntry>,
}

clone_fields!(TickList { batches, runs, entries });

impl TickList {
    /// The index in `entries` of a linked object, given its actor's spawn order.
    pub fn find_linked(&self, object: Target, order: u64) -> Option<usize> {
        // A linked actor never ticks with the batches, so its rank is its spawn order.
        let index = self
            .entries
            .binary_search_by_key(&(order, order, object.part), ScheduleEntry::key)
            .ok()?;
        matches!(self.entries[index].route, Route::Linked).then_some(index)
    }
}

/// The tick settings of one object that replace its type's defaults.
#[derive(Clone, Copy, Default)]
pub(crate) struct TickOverrides {
    pub part: Part,
    pub group: Option<TickGroup>,
    pub interval: Option<Span>,
}

impl Schedule {
    /// Queues a new actor, which the next frame adds to the tick lists.
    #[inline]
    pub fn add(&mut self, row: Row) {
        self.new_rows.push(Run::of(row));
    }

    /// Updates the row indices in the lists after a pool has been compacted.
    ///
    /// `tick_lists` are the lists that the pool appears in. `kept_before[i]` is how many of the pool's first `i` rows
    /// remain, which is the new index of row `i`.
    pub fn renumber(&mut self, pool: u32, tick_lists: &[usize], kept_before: &[u32]) {
        self.new_rows.renumber(pool, kept_before);
        for list in &mut self.lists {
            list.entries.retain_mut(|entry| {
                let Row { pool: own_pool, index } = &mut entry.place.row;
                *own_pool != pool || {
                    let old = std::mem::replace(index, kept_before[*index as usize]);
                    *index < kept_before[old as usize + 1]
                }
            });
        }
        for &list_index in tick_lists {
            let list = &mut self.lists[list_index];
            list.runs.renumber(pool, kept_before);
            for batch in list.batches.iter_mut().filter(|batch| batch.pool == pool) {
                batch.end = kept_before[batch.end as usize];
            }
        }
    }

    /// Appends the slots of the actors whose entries may differ in `other`.
    pub fn find_changes(&mut self, other: &Self, slots: &mut Vec<u32>) {
        self.overrides_by_actor.find_changes(&other.overrides_by_actor, slots);
    }

    /// The number of entries in all the lists.
    pub(super) fn entry_count(&self) -> usize {
        self.lists.iter().map(|list| list.entries.len()).sum()
    }

    /// Makes the next frame decide again which entries the actor needs.
    pub fn invalidate(&mut self, id: ActorId) {
        if self.changed.last() != Some(&id) {
            self.changed.push(id);
        }
    }

    pub(super) fn on_link_changed(&mut self, follower: Target, leader: Target) {
        self.invalidate(follower.actor);
        self.invalidate(leader.actor);
        self.links_have_changed = true;
    }

    pub(super) fn remove_link(&mut self, follower: Target, leader: Target) {
        if self.prerequisites.remove(follower, leader) {
            self.on_link_changed(follower, leader);
        }
    }

    fn remove_links_of(&mut self, objects: RangeInclusive<Target>) {
        for (follower, leader) in self.prerequisites.links_of(objects) {
            self.remove_link(follower, leader);
        }
    }

    /// Called when a deferred actor is finished. It gets no entries while it is deferred, so it may need them now.
    pub fn on_deferred_finished(&mut self, id: ActorId) {
        self.invalidate(id);
    }

    #[inline]
    pub(super) fn overrides(&self, object: Target) -> Option<&TickOverrides> {
        let of_actor = self.overrides_by_actor.get(object.actor)?;
        of_actor.iter().find(|overrides| overrides.part == object.part)
    }

    /// An object's overrides, which are created empty if it has none.
    pub(super) fn overrides_mut(&mut self, Target { actor, part }: Target) -> &mut TickOverrides {
        let of_actor = self.overrides_by_actor.get_or_default(actor);
        let index = match of_actor.iter().position(|overrides| overrides.part == part) {
            Some(index) => index,
            None => {
                of_actor.push(TickOverrides { part, ..TickOverrides::default() });
                of_actor.len() - 1
            }
        };
        &mut of_actor[index]
    }

    /// Drops the overrides and links of an actor that is being removed. Its row stays in the runs until compaction.
    /// `listed_objects` is at least the number of its objects that have entries.
    #[inline]
    pub fn forget_actor(&mut self, id: ActorId, listed_objects: usize) {
        self.overrides_by_actor.remove(id);
        self.dead_entries += listed_objects;
        if !self.prerequisites.is_empty() {
            self.remove_links_of(objects_of(id));
        }
    }

    /// Drops the overrides and links of a component that is being detached.
    pub fn forget_component(&mut self, component: Target) {
        if let Some(of_actor) = self.overrides_by_actor.get_mut(component.actor) {
            of_actor.retain(|overrides| overrides.part != component.part);
        }
        self.remove_links_of(component..=component);
    }
}
