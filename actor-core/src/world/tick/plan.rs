//! Updating the tick lists at the start of a frame, with the spawns and changes of order since the last one.

use super::phase::TickListId;
use super::schedule::{Schedule, ScheduleEntry};
use crate::id::ActorId;
use crate::world::World;
use crate::world::storage::flags::RowFlags;
use crate::world::storage::place::Row;
use crate::world::storage::runs::Run;

impl World {
    /// Brings the tick lists up to date. They then stay as they are until all of the frame's ticks have run.
    pub(super) fn plan_frame(&mut self) {
        self.add_new_rows_to_lists();
        self.sort_batches();
        if std::mem::take(&mut self.schedule.entries_are_stale) {
            self.rebuild_entries();
        }
    }

    /// Appends the new actors to each list in which their type has a tick. They were spawned after all that is listed
    /// already, so appending keeps the runs in spawn order.
    fn add_new_rows_to_lists(&mut self) {
        let Schedule { lists, new_rows, .. } = &mut self.schedule;
        for &run in new_rows.as_slice() {
            let layout = &self.store.pool_at(run.pool).layout;
            for &list_index in &layout.tick_lists {
                let list = &mut lists[list_index];
                match list.batches.iter_mut().find(|batch| batch.pool == run.pool) {
                    Some(batch) => batch.end = run.end,
                    None if layout.info.parallel => list.batches.push(Run { start: 0, ..run }),
                    None => list.runs.push(run),
                }
            }
        }
        new_rows.clear_after_burst();
    }

    /// Orders the batches by their oldest actors. The order in which the types first spawned would not survive a save.
    fn sort_batches(&mut self) {
        let store = &self.store;
        for list in self.schedule.lists.iter_mut().filter(|list| list.batches.len() > 1) {
            list.batches.sort_by_key(|batch| {
                let oldest = batch.rows().find(|&row| !store.flags(row).contains(RowFlags::VACANT));
                oldest.map(|row| store.order(row))
            });
        }
    }

    /// Rebuilds the entries of every list from scratch, and takes the frame's copy of the links to match.
    fn rebuild_entries(&mut self) {
        for list in &mut self.schedule.lists {
            list.entries.clear();
        }
        let mut candidates = std::mem::take(&mut self.schedule.entry_candidates);
        candidates.retain(|&id| self.add_entries(id));
        self.schedule.entry_candidates = candidates;
        for list in &mut self.schedule.lists {
            list.entries.sort_unstable();
        }
        self.schedule.prerequisites_at_frame_start.clone_from(&self.schedule.prerequisites);
    }

    /// Adds entries for an actor's objects if it needs them, and returns whether it must remain a candidate.
    fn add_entries(&mut self, id: ActorId) -> bool {
        let Some(row) = self.store.row(id) else { return false };
        let has_prerequisite_edge = self.schedule.prerequisites.involves(id);
        let overrides = self.schedule.overrides_by_actor.get(id);
        let has_group_override =
            overrides.is_some_and(|all| all.iter().any(|overrides| overrides.group.is_some()));
        let has_attached_tick =
            |place| !self.store.is_declared(place) && self.store.info(place).ticks();
        let needs_entries = has_prerequisite_edge
            || has_group_override
            || self.store.objects(row).any(has_attached_tick);
        self.store.set_flags(row, RowFlags::HAS_SCHEDULE_ENTRIES, needs_entries);
        if !needs_entries || self.store.flags(row).intersects(RowFlags::ABSENT) {
            return needs_entries;
        }

        let rank = self.rank(row);
        let order = self.store.order(row);
        for place in self.store.objects(row) {
            let hooks = &self.store.info(place).object.hooks;
            let phase = self.phase_at(place);
            let entry = ScheduleEntry {
                rank,
                order,
                object: self.store.target(place),
                has_prerequisite_edge,
            };
            for fixed in [false, true] {
                // A linked object is listed even if it has no tick. An actor without one still stands for its
                // components, both as a leader and as a follower.
                if has_prerequisite_edge || hooks.tick_of(fixed).is_some() {
                    self.schedule.lists[TickListId { fixed, phase }.index()].entries.push(entry);
                }
            }
        }
        true
    }

    /// An actor's position within a phase: 0 if it ticks with the `parallel` batches, and otherwise its spawn order.
    ///
    /// An actor of a `parallel` type loses its place with the batches if it has a link, or a tick in the `this` form.
    pub(super) fn rank(&self, row: Row) -> u64 {
        let needs_world = |place| self.store.info(place).object.hooks.tick_with_world().is_some();
        let is_batched = self.store.layout(row).info.parallel
            && !self.schedule.prerequisites.involves(self.store.id(row))
            && !self.store.objects(row).any(needs_world);
        if is_batched { 0 } else { self.store.order(row) }
    }
}
