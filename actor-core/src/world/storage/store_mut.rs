//! Mutable access to actors and components, which marks them dirty.
//!
//! Cached world transforms and the broad phase stay correct only if every actor is marked dirty before it is borrowed
//! mutably. The types enforce that: [`Store`] has no method that gives out a `&mut` to an object, and its columns are
//! private to `storage`. A [`StoreMut`] is the only way in, and it cannot be made without the [`Spatial`] cache that it
//! marks. What it returns keeps that cache borrowed, so the mark cannot be cleared before the last write.

use std::any::{Any, TypeId};

use super::column::cells_mut;
use super::flags::RowFlags;
use super::place::{Place, Row};
use super::runs::Run;
use super::store::Store;
use crate::id::ActorId;
use crate::math::transform::Transform;
use crate::object::hook_param::request::{PartRequest, TRANSFORM, offer, offer_any};
use crate::object::inline_tick::{TickContext, TickError};
use crate::object::traits::{Actor, Component, Object};
use crate::world::hierarchy::tree::Hierarchy;
use crate::world::spatial::Spatial;

/// Permission for one mutable borrow from the store. Each method marks the rows dirty and then borrows them.
pub(crate) struct StoreMut<'w> {
    store: &'w mut Store,
    spatial: &'w mut Spatial,
    hierarchy: &'w Hierarchy,
}

impl<'w> StoreMut<'w> {
    #[inline(always)]
    pub fn new(store: &'w mut Store, spatial: &'w mut Spatial, hierarchy: &'w Hierarchy) -> Self {
        Self { store, spatial, hierarchy }
    }

    /// Marks one row, and gives up the store for borrowing from that row.
    #[inline(always)]
    fn with_dirty(self, row: Row) -> &'w mut Store {
        self.spatial.mark_dirty(row, self.store, self.hierarchy);
        self.store
    }

    /// The object at `place`, if it is a `T`.
    #[inline(always)]
    pub fn object<T: Object>(self, place: Place) -> Option<&'w mut T> {
        let Place { row, part } = place;
        let store = self.with_dirty(row);
        if const { T::__OBJECT.is_actor } {
            let pool = store.pool_mut(row);
            pool.column.get_mut(row.index, pool.main.is_none())
        } else if store.is_declared(place) {
            store.pool_mut(row).column.part_mut(row.index, part)?.downcast_mut()
        } else {
            store.attached_mut(place)?.value.downcast_mut()
        }
    }

    #[inline]
    pub fn transform(self, row: Row) -> Option<&'w mut Transform> {
        self.with_dirty(row).pool_mut(row).column.part_mut(row.index, TRANSFORM)?.downcast_mut()
    }

    /// Fills the first request with the component at `place`, and the others with its siblings, following its wires.
    pub fn component_and_siblings(self, place: Place, requests: &mut [PartRequest<'w>]) {
        let wires = self.store.wires(place);
        for request in requests.iter_mut() {
            request.follow_wires(wires);
        }
        requests[0] = PartRequest::part(place.part);
        self.fill_requests(place.row, requests);
    }

    /// Offers each part of one actor to the requests.
    fn fill_requests(self, row: Row, requests: &mut [PartRequest<'w>]) {
        let store = self.with_dirty(row);
        let id = store.id(row);
        let pool = &mut store.pools[row.pool as usize];
        if !pool.layout.info.has_transform {
            store.spare_transform = Transform::IDENTITY;
            offer(requests, TRANSFORM, &mut store.spare_transform);
        }
        pool.column.borrow_parts(row.index, requests);
        for attached in store.attachments.get_mut(id).into_iter().flat_map(|all| &mut all.list) {
            let type_id = (!attached.is_detached()).then_some(attached.info.object.type_id);
            offer_any(requests, attached.part, type_id, &mut *attached.value);
        }
    }

    /// Two objects at once. One of them is `None` if they are the same, or if one contains the other.
    pub fn pair(self, places: [Place; 2]) -> [Option<&'w mut dyn Any>; 2] {
        let [a, b] = places;
        if a.row == b.row {
            let mut requests = places.map(|place| PartRequest::part(place.part));
            self.fill_requests(a.row, &mut requests);
            return requests.map(PartRequest::into_found);
        }
        self.spatial.mark_dirty(a.row, self.store, self.hierarchy);
        let store = self.with_dirty(b.row);
        let ids = places.map(|place| store.id(place.row));

        let ascending = [a.row.min(b.row), a.row.max(b.row)];
        let mut actors = [None, None];
        for (number, pool) in (0..).zip(&mut store.pools) {
            if a.row.pool == number || b.row.pool == number {
                let rows = ascending.into_iter().filter(|row| row.pool == number);
                pool.column.borrow_rows(&mut rows.map(|row| row.index), &mut |index, actor| {
                    let is_second = b.row == Row { pool: number, index };
                    actors[usize::from(is_second)] = Some(actor);
                });
            }
        }
        let mut owners = actors.into_iter().zip(store.attachments.pair_mut(ids[0], ids[1]));
        places.map(|Place { part, .. }| {
            let (actor, attachments) = owners.next()?;
            actor?.part_mut(part).or_else(|| Some(&mut *attachments?.get_mut(part)?.value))
        })
    }

    /// The columns of `A`'s main pool: each row's id, its flags, and its actor unless the row is empty.
    pub fn pool<A: Actor>(
        self,
    ) -> (&'w [ActorId], &'w [RowFlags], impl Iterator<Item = Option<&'w mut A>>) {
        let Some(number) = self.store.pool_of::<A>() else { return (&[], &[], cells_mut(None)) };
        self.spatial.mark_pool_dirty(number, self.store, self.hierarchy);
        let pool = &mut self.store.pools[number as usize];
        (&pool.ids, &pool.flags, cells_mut(Some(&mut *pool.column)))
    }

    /// Every `C` of every living actor, as (spawn order, actor, component). The list is sorted by spawn order, and
    /// within one actor by attachment order.
    pub fn components<C: Component>(self) -> Vec<(u64, ActorId, &'w mut C)> {
        let Self { store, spatial, hierarchy } = self;
        // For each entry of `attachments`, the actor's spawn order if it is alive and has an attached `C`.
        let mut attached_orders = Vec::new();
        for (id, attachments) in store.attachments.iter() {
            let has_one = attachments.list.iter().any(|attached| attached.value.is::<C>());
            let row = store.row_unless(id, RowFlags::ABSENT).filter(|_| has_one);
            if let Some(row) = row {
                spatial.mark_dirty(row, store, hierarchy);
            }
            attached_orders.push(row.map(|row| store.order(row)));
        }
        for (number, pool) in (0..).zip(&store.pools) {
            if pool.layout.count_of(TypeId::of::<C>()) > 0 {
                spatial.mark_pool_dirty(number, store, hierarchy);
            }
        }

        let mut found = Vec::new();
        let mut requests = Vec::new();
        for pool in &mut store.pools {
            let count = pool.layout.count_of(TypeId::of::<C>());
            if count == 0 {
                continue;
            }
            let rows = (0..).zip(&pool.flags).filter(|(_, it)| !it.intersects(RowFlags::ABSENT));
            pool.column.borrow_rows(&mut rows.map(|(index, _)| index), &mut |index, actor| {
                requests.resize_with(count, PartRequest::of::<C>);
                actor.borrow_parts(&mut requests);
                let (order, id) = (pool.orders[index as usize], pool.ids[index as usize]);
                found.extend(requests.drain(..).filter_map(|mut it| Some((order, id, it.take()?))));
            });
        }
        for ((id, attachments), order) in store.attachments.iter_mut().zip(attached_orders) {
            let Some(order) = order else { continue };
            let list = attachments.list.iter_mut().filter(|attached| !attached.is_detached());
            found.extend(list.filter_map(|it| Some((order, id, it.value.downcast_mut()?))));
        }
        found.sort_by_key(|&(order, ..)| order);
        found
    }

    /// Runs the `&mut self` ticks of the first rows of `run`, in one loop, and returns how many rows that was.
    ///
    /// The loop stops before a row that has a flag of `stop_at`.
    #[inline]
    pub fn tick_prefix(
        self,
        run: Run,
        stop_at: RowFlags,
        fixed: bool,
        context: TickContext<'_>,
        errors: &mut Vec<TickError>,
    ) -> u32 {
        let flags = &self.store.pool_at(run.pool).flags[run.start as usize..run.end as usize];
        let count = RowFlags::count_leading_without(flags, stop_at) as u32;
        if count == 0 {
            return 0;
        }
        let ticked = Run { end: run.start + count, ..run };
        self.spatial.mark_run_dirty(ticked, self.store, self.hierarchy);
        let column = &mut self.store.pools[run.pool as usize].column;
        column.tick(fixed, run.start..run.start + count, context, errors);
        count
    }
}
