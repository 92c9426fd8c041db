use std::collections::BTreeSet;

use super::prerequisites::{Prerequisites, objects_of};
use super::ready_queue::ReadyQueue;
use crate::collections::sparse_set::SparseSet;
use crate::id::{ActorId, Part, Target};
use crate::object::inline_tick::TickError;
use crate::time::Span;
use crate::world::storage::layout::TickListId;
use crate::world::storage::runs::{Run, Runs};
use crate::world::storage::slots::Row;
use crate::world::tick::phase::TickGroup;

/// Who ticks when.
///
/// Most actors tick as their type says, and are listed as runs of rows. An actor that departs from
/// its type, by a group, a prerequisite or an attached component that ticks, is listed as a guest
/// instead. So the exceptions cost in proportion to their number.
///
/// The lists change only between frames, which is what keeps anything new from ticking early.
#[derive(Clone, Default)]
pub(crate) struct Schedule {
    /// By [`TickListId::index`].
    pub(super) lists: [TickList; TickListId::COUNT],
    /// The rows that have joined since the lists were made.
    pub(super) new_rows: Runs,
    /// The actors that may have to be guests.
    pub(super) entry_candidates: BTreeSet<ActorId>,
    pub(super) entries_are_stale: bool,
    pub(super) overrides_by_actor: SparseSet<Vec<TickOverrides>>,
    pub(super) links: Prerequisites,
    /// `links` as they stood when the frame began.
    pub(super) frame_prerequisites: Prerequisites,
    pub(super) scratch: Scratch,
}

#[derive(Default)]
pub(super) struct Scratch {
    pub tick_errors: Vec<TickError>,
    pub kept_before: Vec<u32>,
    /// For frames, and for fixed steps.
    pub ready_queue: [ReadyQueue; 2],
}

/// Nothing in it lasts from one use to the next.
impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

#[derive(Clone, Default)]
pub(super) struct TickList {
    /// The whole of each `parallel` pool.
    pub batches: Vec<Run>,
    /// The others, in spawn order.
    pub runs: Runs,
    pub entries: Vec<ScheduleEntry>,
}

/// One object of a guest. They sort in tick order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ScheduleEntry {
    /// Its spawn order, or 0 if it ticks along with the batches.
    pub rank: u64,
    pub order: u64,
    pub object: Target,
    pub is_linked: bool,
}

/// Where one object departs from its type's defaults.
#[derive(Clone, Copy, Default)]
pub(crate) struct TickOverrides {
    pub part: Part,
    pub group: Option<TickGroup>,
    pub interval: Option<Span>,
    /// The time in which it could have ticked since it last did.
    pub waited: Span,
}

impl Schedule {
    #[inline]
    pub fn add(&mut self, row: Row) {
        self.new_rows.push(Run::of(row));
    }

    /// Follows the compaction of a pool. `kept_before[i]` is how many of its first `i` rows stayed.
    pub fn renumber(&mut self, pool: u32, tick_lists: &[usize], kept_before: &[u32]) {
        self.new_rows.renumber(pool, kept_before);
        for &list_id in tick_lists {
            self.lists[list_id].runs.renumber(pool, kept_before);
            for batch in self.lists[list_id].batches.iter_mut().filter(|batch| batch.pool == pool) {
                batch.end = kept_before[batch.end as usize];
            }
        }
    }

    /// Has the next frame decide whether the actor is a guest.
    pub fn invalidate(&mut self, id: ActorId) {
        self.entry_candidates.insert(id);
        self.entries_are_stale = true;
    }

    /// A deferred actor has taken its place in spawn order.
    pub fn on_deferred_finished(&mut self, id: ActorId) {
        self.entries_are_stale |= self.entry_candidates.contains(&id);
    }

    #[inline]
    pub(super) fn overrides(&self, object: Target) -> Option<&TickOverrides> {
        self.overrides_by_actor
            .get(object.actor)?
            .iter()
            .find(|overrides| overrides.part == object.part)
    }

    pub(super) fn overrides_mut(&mut self, Target { actor, part }: Target) -> &mut TickOverrides {
        let overrides_by_actor = self.overrides_by_actor.get_or_default(actor);
        let index = overrides_by_actor
            .iter()
            .position(|overrides| overrides.part == part)
            .unwrap_or_else(|| {
                overrides_by_actor.push(TickOverrides { part, ..TickOverrides::default() });
                overrides_by_actor.len() - 1
            });
        &mut overrides_by_actor[index]
    }

    #[inline]
    pub fn forget_actor(&mut self, id: ActorId) {
        self.overrides_by_actor.remove(id);
        if !self.entry_candidates.is_empty() && self.entry_candidates.remove(&id) {
            self.links.forget(objects_of(id));
            self.entries_are_stale = true;
        }
    }

    pub fn forget_component(&mut self, component: Target) {
        if let Some(overrides_by_actor) = self.overrides_by_actor.get_mut(component.actor) {
            overrides_by_actor.retain(|overrides| overrides.part != component.part);
        }
        self.links.forget(component..=component);
        self.entries_are_stale |= self.entry_candidates.contains(&component.actor);
    }
}
