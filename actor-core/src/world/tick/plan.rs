//! Keeping the tick lists true to the pools.

use std::collections::BTreeSet;

use super::ready_queue::Turns;
use super::schedule::{Guest, Schedule};
use crate::id::{ACTOR, ActorId};
use crate::object::wiring::rules::Phase;
use crate::world::World;
use crate::world::storage::flags::RowFlags;
use crate::world::storage::layout::Turn;
use crate::world::storage::runs::Run;
use crate::world::storage::slots::Row;
use crate::world::storage::store::Place;

impl World {
    /// Fixes who ticks in this frame, and when.
    pub(crate) fn plan_frame(&mut self) {
        self.list_newcomers();
        if std::mem::take(&mut self.schedule.guests_are_stale) {
            self.list_guests();
        }
    }

    fn list_newcomers(&mut self) {
        let Schedule { lists, newcomers, .. } = &mut self.schedule;
        for &run in newcomers.as_slice() {
            let layout = &self.store.pools[run.pool as usize].layout;
            for &turn in &layout.turns {
                let list = &mut lists[turn];
                match list.batches.iter_mut().find(|batch| batch.pool == run.pool) {
                    Some(batch) => batch.end = run.end,
                    None if layout.info.parallel => list.batches.push(Run { start: 0, ..run }),
                    None => list.runs.push(run),
                }
            }
        }
        newcomers.clear_after_burst();
    }

    fn list_guests(&mut self) {
        self.schedule.lists.iter_mut().for_each(|list| list.guests.clear());
        let mut exceptions = std::mem::take(&mut self.schedule.exceptions);
        exceptions.retain(|&id| self.list_if_guest(id));
        self.schedule.exceptions = exceptions;
        self.schedule.lists.iter_mut().for_each(|list| list.guests.sort_unstable());
        self.schedule.frame_links.clone_from(&self.schedule.links);
    }

    /// Returns whether the actor is still an exception.
    fn list_if_guest(&mut self, id: ActorId) -> bool {
        let Some(row) = self.store.row(id) else { return false };
        let is_linked = self.schedule.links.involves(id);
        let is_regrouped =
            self.schedule.tunings.get(id).into_iter().flatten().any(|t| t.group.is_some());
        let has_attached_tick =
            |place| !self.store.is_declared(place) && self.store.info(place).ticks();
        let is_guest = is_linked || is_regrouped || self.store.objects(row).any(has_attached_tick);
        self.store.set_flags(row, RowFlags::GUEST, is_guest);
        if !is_guest || self.store.flags(row).any(RowFlags::ABSENT) {
            return is_guest;
        }
        let (rank, order) = (self.rank(row), self.store.order(row));
        for place in self.store.objects(row) {
            let (hooks, phase) = (&self.store.info(place).object.hooks, self.phase_at(place));
            let guest = Guest { rank, order, object: self.store.target(place), is_linked };
            for fixed in
                [false, true].into_iter().filter(|&f| is_linked || hooks.tick_of(f).is_some())
            {
                self.schedule.lists[Turn { fixed, phase }.index()].guests.push(guest);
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
    pub(crate) fn in_tick_order(&self, mut places: Vec<Place>) -> Vec<Place> {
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
        let linked = self.schedule.exceptions.iter().filter(|&&id| links.involves(id));
        let linked = linked.filter_map(|&id| store.row_unless(id, RowFlags::ABSENT));
        let linked = linked.flat_map(|row| store.objects(row));
        places.extend(linked.filter(|&place| !asked.contains(&store.target(place))));
        places.sort_by_cached_key(position);

        let counts = |place| {
            self.hears(place) && (asked.contains(&store.target(place)) || store.info(place).ticks())
        };
        let is_busy = |object| {
            store.place(object).is_some_and(|place| {
                counts(place) || (place.part == ACTOR && self.entourage(place.row).any(counts))
            })
        };
        let (mut turns, mut ordered) = (Turns::default(), Vec::new());
        let together =
            |a: &Place, b: &Place| a.row == b.row && self.phase_at(*a) == self.phase_at(*b);
        let goes_with_actor = |object| {
            store.place(object).is_some_and(|place| {
                !store.flags(place.row).any(RowFlags::ABSENT)
                    && together(&place, &place.row.part(ACTOR))
            })
        };
        for visit in places.chunk_by(together) {
            visit
                .iter()
                .for_each(|&place| turns.arrive(store.target(place), store.order(place.row)));
            while let Some(object) = turns.next(links, is_busy, goes_with_actor) {
                ordered.extend(store.place(object).filter(|_| asked.contains(&object)));
            }
        }
        ordered
    }

    /// The objects that tick in the same phase as their actor.
    fn entourage(&self, row: Row) -> impl Iterator<Item = Place> {
        let phase: Phase = self.phase_at(row.part(ACTOR));
        self.store.objects(row).filter(move |&place| self.phase_at(place) == phase)
    }

    /// Closes the gaps in pools that have enough of them to pay for it. No hook may be running.
    pub(crate) fn compact(&mut self) {
        for number in 0..self.store.pools.len() {
            let pool = &self.store.pools[number];
            let lists = pool.layout.turns.iter().map(|&turn| &self.schedule.lists[turn]);
            let runs: usize = lists.map(|list| list.runs.as_slice().len()).sum();
            if pool.gone == 0 || pool.gone * 4 < pool.ids.len() || pool.gone * 16 < runs {
                continue;
            }
            // The index notes its pending work by row.
            self.index_mut();
            let mut kept_before = std::mem::take(&mut self.schedule.scratch.kept_before);
            let (pool, number) = (&mut self.store.pools[number], number as u32);
            pool.compact(number, &mut self.store.slots, &mut kept_before);
            self.schedule.renumber(number, &pool.layout.turns, &kept_before);
            self.schedule.scratch.kept_before = kept_before;
        }
    }
}
