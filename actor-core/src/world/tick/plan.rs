//! Updating the tick lists at the start of a frame, with the spawns and changes of order since the last one.

use super::entry::{Route, ScheduleEntry};
use super::phase::TickListId;
use super::schedule::{Schedule, Scratch};
use crate::collections::capacity::clear_after_burst;
use crate::collections::sort::sort_by_key;
use crate::id::{ACTOR, ActorId};
use crate::object::hook_param::kinds::ParamKind;
use crate::object::type_info::Tick;
use crate::world::World;
use crate::world::storage::attached::Attached;
use crate::world::storage::flags::RowFlags;
use crate::world::storage::place::{Place, Row};
use crate::world::storage::runs::Run;

impl World {
    /// Brings the tick lists up to date. They then stay as they are until all of the frame's ticks have run.
    pub(super) fn plan_frame(&mut self) {
        self.add_new_rows_to_lists();
        self.sort_batches();
        if !self.schedule.changed.is_empty() {
            self.update_entries();
        }
        self.schedule.planned_order = self.store.last_order();
        if self.schedule.dead_entries > 0
            && self.schedule.dead_entries * 4 >= self.schedule.entry_count()
        {
            self.drop_dead_entries();
        }
        if std::mem::take(&mut self.schedule.links_have_changed) {
            self.schedule.prerequisites_at_frame_start.clone_from(&self.schedule.prerequisites);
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
            sort_by_key(&mut list.batches, |batch| {
                let oldest = batch.rows().find(|&row| !store.flags(row).contains(RowFlags::VACANT));
                oldest.map_or(0, |row| store.order(row))
            });
        }
    }

    /// Replaces the entries of the actors that have changed. Each list takes one pass to drop the old entries and one to
    /// merge the new ones in, which is less work than ticking it. The entries of new actors are only appended.
    fn update_entries(&mut self) {
        let mut changed = std::mem::take(&mut self.schedule.changed);
        changed.sort_unstable();
        changed.dedup();
        let mut has_old_entries = false;
        for &id in &changed {
            let Some(row) = self.store.row(id) else { continue };
            has_old_entries |= self.store.order(row) <= self.schedule.planned_order;
            self.schedule.scratch.changed_slots.insert(id.slot);
            self.collect_entries(id, row);
        }
        let Schedule { lists, scratch: Scratch { changed_slots, new_entries, .. }, .. } =
            &mut self.schedule;
        for (list, new_entries) in lists.iter_mut().zip(new_entries) {
            if has_old_entries {
                list.entries.retain(|entry| !changed_slots.contains(entry.actor.slot));
            }
            new_entries.sort_unstable_by_key(ScheduleEntry::key);
            merge(&mut list.entries, new_entries);
            let usual = new_entries.len();
            clear_after_burst(new_entries, usual);
        }
        for id in &changed {
            changed_slots.remove(id.slot);
        }
        changed.clear();
        self.schedule.changed = changed;
    }

    /// Adds the entries that an actor needs to `new_entries`, and sets its `HAS_SCHEDULE_ENTRIES` flag.
    fn collect_entries(&mut self, id: ActorId, row: Row) {
        let has_prerequisite_edge = self.schedule.prerequisites.involves(id);
        let overrides = self.schedule.overrides_by_actor.get(id);
        let has_group_override =
            overrides.is_some_and(|all| all.iter().any(|overrides| overrides.group.is_some()));
        // An attached tick must follow its actor's, and a batch cannot stop for it.
        let leaves_batch = self.store.layout(row).info.parallel
            && self
                .store
                .objects(row)
                .any(|place| !self.store.is_declared(place) && self.store.info(place).ticks());
        let lists_all = has_prerequisite_edge || has_group_override || leaves_batch;
        self.store.set_flags(row, RowFlags::HAS_SCHEDULE_ENTRIES, lists_all);
        if self.store.flags(row).intersects(RowFlags::ABSENT) {
            return;
        }

        let (rank, order) = (self.rank(row), self.store.order(row));
        for place in
            self.store.objects(row).filter(|&place| lists_all || !self.store.is_declared(place))
        {
            for fixed in [false, true] {
                let route = match self.store.info(place).object.hooks.tick_of(fixed) {
                    // An actor without a tick still stands for its components, both as a leader and as a follower.
                    _ if has_prerequisite_edge => Route::Linked,
                    Some(tick) => self.attached_route(place, tick).unwrap_or(Route::Checked),
                    None => continue,
                };
                let list = TickListId { fixed, phase: self.phase_at(place) }.index();
                self.schedule.scratch.new_entries[list].push(ScheduleEntry {
                    rank,
                    order,
                    actor: id,
                    place,
                    route,
                });
            }
        }
    }

    /// Returns `Route::Attached` if that can serve the tick. It cannot if which siblings the tick gets may change.
    fn attached_route(&self, place: Place, tick: Tick) -> Option<Route> {
        let cell = self.store.attached(place).filter(|_| tick.is_inline)?.cell;
        let mut siblings = tick.borrows.iter().filter(|borrow| borrow.is_sibling());
        let sibling = match (siblings.next(), siblings.next()) {
            (None, _) => ACTOR,
            (Some(only), None) if matches!(only.kind, ParamKind::Sibling) => {
                self.store
                    .bound_sibling(place, &only.ty)
                    .filter(|&found| self.store.is_declared(found))?
                    .part
            }
            _ => return None,
        };
        Some(Route::Attached { cell, sibling, hook: tick.call })
    }

    fn drop_dead_entries(&mut self) {
        self.schedule.dead_entries = 0;
        for list in &mut self.schedule.lists {
            list.entries
                .retain(|entry| !self.store.flags(entry.place.row).intersects(RowFlags::VACANT));
        }
    }

    /// An actor's position within a phase: 0 if it ticks with the `parallel` batches, and otherwise its spawn order.
    ///
    /// An actor of a `parallel` type loses its place with the batches if it has a link, or an attached component whose
    /// tick can act outside the actor.
    pub(super) fn rank(&self, row: Row) -> u64 {
        let acts_outside = |attached: &Attached| {
            !attached.is_detached() && attached.info.object.hooks.ticks_act_outside()
        };
        let is_batched = self.store.layout(row).info.parallel
            && !self.schedule.prerequisites.involves(self.store.id(row))
            && !self.store.attached_to(row).iter().any(acts_outside);
        if is_batched { 0 } else { self.store.order(row) }
    }
}

/// Merges two sorted lists into the first, in place. It works from the back, and so does not touch the entries that come
/// before all the new ones.
fn merge(entries: &mut Vec<ScheduleEntry>, new_entries: &[ScheduleEntry]) {
    let mut unmoved = entries.len();
    entries.extend_from_slice(new_entries);
    for (earlier_new, entry) in new_entries.iter().enumerate().rev() {
        let position = entries[..unmoved].partition_point(|old| old.key() < entry.key());
        entries.copy_within(position..unmoved, position + earlier_new + 1);
        entries[position + earlier_new] = *entry;
        unmoved = position;
    }
}
