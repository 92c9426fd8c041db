//! Keeping the tick lists true to the pools.

use std::collections::BTreeSet;

use super::ready_queue::ReadyQueue;
use super::schedule::{Schedule, ScheduleEntry};
use crate::id::{ACTOR, ActorId};
use crate::world::World;
use crate::world::storage::flags::RowFlags;
use crate::world::storage::layout::TickListId;
use crate::world::storage::runs::Run;
use crate::world::storage::slots::Row;
use crate::world::storage::store::Place;
use crate::world::tick::phase::Phase;

impl World {
    /// Fixes who ticks in this frame, and when.
    pub(super) fn plan_frame(&mut self) {
        self.add_new_rows_to_lists();
        if std::mem::take(&mut self.schedule.entries_are_stale) {
            self.rebuild_entries();
        }
    }

    fn add_new_rows_to_lists(&mut self) {
        let Schedule { lists, new_rows, .. } = &mut self.schedule;
        for &run in new_rows.as_slice() {
            let layout = &self.store.pool_at(run.pool).layout;
            for &list_id in &layout.tick_lists {
                let list = &mut lists[list_id];
                match list.batches.iter_mut().find(|batch| batch.pool == run.pool) {
                    Some(batch) => batch.end = run.end,
                    None if layout.info.parallel => list.batches.push(Run { start: 0, ..run }),
                    None => list.runs.push(run),
                }
            }
        }
        new_rows.clear_after_burst();
    }

    fn rebuild_entries(&mut self) {
        self.schedule.lists.iter_mut().for_each(|list| list.entries.clear());
        let mut entry_candidates = std::mem::take(&mut self.schedule.entry_candidates);
        entry_candidates.retain(|&id| self.add_entries(id));
        self.schedule.entry_candidates = entry_candidates;
        self.schedule.lists.iter_mut().for_each(|list| list.entries.sort_unstable());
        self.schedule.frame_prerequisites.clone_from(&self.schedule.links);
    }

    /// Returns whether the actor is still an exception.
    fn add_entries(&mut self, id: ActorId) -> bool {
        let Some(row) = self.store.row(id) else { return false };
        let is_linked = self.schedule.links.involves(id);
        let is_regrouped = self
            .schedule
            .overrides_by_actor
            .get(id)
            .into_iter()
            .flatten()
            .any(|t| t.group.is_some());
        let has_attached_tick =
            |place| !self.store.is_declared(place) && self.store.info(place).ticks();
        let needs_entries =
            is_linked || is_regrouped || self.store.objects(row).any(has_attached_tick);
        self.store.set_flags(row, RowFlags::HAS_SCHEDULE_ENTRIES, needs_entries);
        if !needs_entries || self.store.flags(row).intersects(RowFlags::ABSENT) {
            return needs_entries;
        }
        let (rank, order) = (self.rank(row), self.store.order(row));
        for place in self.store.objects(row) {
            let (hooks, phase) = (&self.store.info(place).object.hooks, self.phase_at(place));
            let entry = ScheduleEntry { rank, order, object: self.store.target(place), is_linked };
            for fixed in
                [false, true].into_iter().filter(|&f| is_linked || hooks.tick_of(f).is_some())
            {
                self.schedule.lists[TickListId { fixed, phase }.index()].entries.push(entry);
            }
        }
        true
    }

    /// The actor's spawn order, or 0 if it ticks in a batch.
    fn rank(&self, row: Row) -> u64 {
        let needs_world = |place| self.store.info(place).object.hooks.tick_with_world().is_some();
        let is_batched = self.store.layout(row).info.parallel
            && !self.schedule.links.involves(self.store.id(row))
            && !self.store.objects(row).any(needs_world);
        if is_batched { 0 } else { self.store.order(row) }
    }

    /// Puts objects, given in spawn and attachment order, in the order in which they would tick.
    pub(in crate::world) fn in_tick_order(&self, mut places: Vec<Place>) -> Vec<Place> {
        let (store, links) = (&self.store, &self.schedule.links);
        let position = |place: &Place| {
            (self.phase_at(*place), self.rank(place.row), store.order(place.row), place.part)
        };
        if links.is_empty() {
            places.sort_by_cached_key(position);
            return places;
        }
        // A leader sets its followers' places even if it is not one of these objects.
        let asked: BTreeSet<_> = places.iter().map(|&place| store.target(place)).collect();
        let linked = self.schedule.entry_candidates.iter().filter(|&&id| links.involves(id));
        let linked = linked.filter_map(|&id| store.row_unless(id, RowFlags::ABSENT));
        let linked = linked.flat_map(|row| store.objects(row));
        places.extend(linked.filter(|&place| !asked.contains(&store.target(place))));
        places.sort_by_cached_key(position);

        let counts = |place| {
            self.receives_messages(place)
                && (asked.contains(&store.target(place)) || store.info(place).ticks())
        };
        let has_work = |object| {
            store.place(object).is_some_and(|place| {
                counts(place)
                    || (place.part == ACTOR && self.objects_in_actor_phase(place.row).any(counts))
            })
        };
        let (mut tick_lists, mut ordered) = (ReadyQueue::default(), Vec::new());
        let together =
            |a: &Place, b: &Place| a.row == b.row && self.phase_at(*a) == self.phase_at(*b);
        let shares_actor_phase = |object| {
            store.place(object).is_some_and(|place| {
                !store.flags(place.row).intersects(RowFlags::ABSENT)
                    && together(&place, &place.row.part(ACTOR))
            })
        };
        for visit in places.chunk_by(together) {
            visit
                .iter()
                .for_each(|&place| tick_lists.push(store.target(place), store.order(place.row)));
            while let Some(object) = tick_lists.next(links, has_work, shares_actor_phase) {
                ordered.extend(store.place(object).filter(|_| asked.contains(&object)));
            }
        }
        ordered
    }

    /// The objects that tick in the same phase as their actor.
    fn objects_in_actor_phase(&self, row: Row) -> impl Iterator<Item = Place> {
        let phase: Phase = self.phase_at(row.part(ACTOR));
        self.store.objects(row).filter(move |&place| self.phase_at(place) == phase)
    }

    /// Compacts each pool that has enough empty rows to pay for it. No hook may be running, since rows move.
    pub(super) fn compact(&mut self) {
        for number in 0..self.store.pools().len() as u32 {
            let pool = self.store.pool_at(number);
            let lists = pool.layout.tick_lists.iter().map(|&list| &self.schedule.lists[list]);
            // Compaction visits every row of the pool, and every run of the tick lists that the pool is in.
            let runs: usize = lists.map(|list| list.runs.as_slice().len()).sum();
            if pool.gone == 0 || pool.gone * 4 < pool.ids.len() || pool.gone * 16 < runs {
                continue;
            }
            // The dirty set holds rows, so it is emptied before they move.
            self.update_broad_phase();
            let mut kept_before = std::mem::take(&mut self.schedule.scratch.kept_before);
            self.store.compact(number, &mut kept_before);
            let tick_lists = &self.store.pool_at(number).layout.tick_lists;
            self.schedule.renumber(number, tick_lists, &kept_before);
            self.schedule.scratch.kept_before = kept_before;
        }
    }
}
