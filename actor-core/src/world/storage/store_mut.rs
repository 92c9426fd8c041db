//! Mutable access to actors and components, which marks them dirty.
//!
//! Cached world transforms and the broad phase stay correct only if every actor is marked dirty before it is borrowed
//! mutably. The types enforce that: [`Store`] has no method that gives out a `&mut` to an object, and its columns are
//! private to `storage`. A [`StoreMut`] is the only way in, and it cannot be made without the [`Spatial`] cache that it
//! marks. What it returns keeps that cache borrowed, so the mark cannot be cleared before the last write.

use std::any::{Any, TypeId};

use smallvec::SmallVec;

use super::attached::Attachments;
use super::attached::Cell;
use super::column::{PartAndTransform, cells_mut};
use super::flags::RowFlags;
use super::place::{Place, Row};
use super::pool::Pool;
use super::runs::Run;
use super::store::Store;
use crate::collections::tracked::Tracked;
use crate::id::{ActorId, Part};
use crate::math::transform::Transform;
use crate::object::attached_tick::{AttachedContext, DueTick};
use crate::object::hook_param::fetch::Globals;
use crate::object::hook_param::request::{PartRequest, TRANSFORM, offer};
use crate::object::inline_tick::{TickContext, TickError, TickProgress};
use crate::object::traits::{Actor, Component, Object};
use crate::object::type_info::Outcome;
use crate::world::hierarchy::tree::Hierarchy;
use crate::world::spatial::Spatial;
use crate::world::tick::phase::TickListId;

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

    #[inline(always)]
    pub fn store(&self) -> &Store {
        self.store
    }

    /// Marks one row, for the caches and for copies of its pool.
    #[inline(always)]
    fn mark(&mut self, row: Row) {
        // One branch covers both, since this is inlined into every use of `this`.
        if self.spatial.needs_mark(row)
            && self.spatial.is_tracked(row.pool, self.store)
                | self.store.pools[row.pool as usize].needs_marks()
        {
            mark_row(self.store, self.spatial, self.hierarchy, row);
        }
    }

    /// Marks one row, and gives up the store for borrowing from that row.
    #[inline(always)]
    fn with_dirty(mut self, row: Row) -> &'w mut Store {
        self.mark(row);
        self.store
    }

    /// The object at `place`, if it is a `T`.
    #[inline(always)]
    pub fn object<T: Object>(self, place: Place) -> Option<&'w mut T> {
        let Place { row, part } = place;
        let store = self.with_dirty(row);
        if const { T::__OBJECT.is_actor } {
            marked(&mut store.pools, row).column.get_mut(row.index)
        } else if store.is_declared(place) {
            marked(&mut store.pools, row).column.part_mut(row.index, part)?.downcast_mut()
        } else {
            let cell = store.cell(place)?;
            store.attachments.value_mut(cell)
        }
    }

    /// The object at `place`, of whatever type.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn any_object(self, place: Place) -> Option<&'w mut dyn Any> {
        let store = self.with_dirty(place.row);
        if store.is_declared(place) {
            store.pool_mut(place.row).column.part_mut(place.row.index, place.part)
        } else {
            let cell = store.cell(place)?;
            store.attachments.any_value_mut(cell)
        }
    }

    /// The fast path of `object` for an actor. It gives the permission back if the row is not that of an `A` in its main
    /// pool.
    #[inline(always)]
    pub fn actor_in_main<A: 'static>(mut self, row: Row) -> Result<&'w mut A, Self> {
        self.mark(row);
        // The borrow checker needs the test apart from the borrow, and the optimiser joins them again.
        if self.store.pool(row).column.get_in_main::<A>(row.index).is_none() {
            return Err(self);
        }
        let column = &mut marked(&mut self.store.pools, row).column;
        Ok(column.get_in_main_mut(row.index).expect("it was there a moment ago"))
    }

    /// The fast path of `component_and_siblings`, for an attached component that takes one sibling, which is a field.
    /// Otherwise it returns `Err(self)`, so that the caller can take the general path.
    #[inline(always)]
    pub fn attached_and_field<C: 'static>(
        self,
        place: Place,
        sibling: TypeId,
    ) -> Result<(Option<&'w mut C>, PartAndTransform<'w>), Self> {
        let (pool, index) = (self.store.pool(place.row), place.row.index);

        let cell = if place.part < pool.part_count || !pool.layout.info.has_transform {
            None
        } else {
            self.store.cell(place)
        };
        let Some(cell) = cell else { return Err(self) };
        let field =
            match self.store.attachments.wires(cell).iter().find(|wire| wire.sibling == sibling) {
                Some(wire) => Some(wire.part).filter(|&part| part < pool.part_count),
                None => pool
                    .layout
                    .types
                    .iter()
                    .position(|&declared| declared == sibling)
                    .map(|part| part as Part),
            };
        let Some(field) = field else { return Err(self) };
        let Store { pools, attachments, .. } = self.with_dirty(place.row);
        Ok((
            attachments.value_mut(cell),
            marked(pools, place.row).column.part_and_transform(index, field),
        ))
    }

    #[inline]
    pub fn transform(self, row: Row) -> Option<&'w mut Transform> {
        self.with_dirty(row).pool_mut(row).column.transform_mut(row.index)
    }

    /// As `transform`, with a spare one for an actor that has none.
    #[inline(always)]
    pub fn transform_or_spare(self, row: Row) -> &'w mut Transform {
        let Store { pools, spare_transform, .. } = self.with_dirty(row);
        marked(pools, row).column.transform_mut(row.index).unwrap_or_else(|| reset(spare_transform))
    }

    /// The component at `place`, if it is a `C`, and the transform of its actor or a spare one.
    #[inline(always)]
    pub fn component_and_transform<C: 'static>(
        self,
        place: Place,
    ) -> (Option<&'w mut C>, &'w mut Transform) {
        let Store { pools, attachments, spare_transform, .. } = self.with_dirty(place.row);
        let (pool, index) = (marked(pools, place.row), place.row.index);
        let (component, transform) = if place.part < pool.part_count {
            let (field, transform) = pool.column.part_and_transform(index, place.part);
            (field.and_then(<dyn Any>::downcast_mut), transform)
        } else {
            let cell = attachments.cell(place, || pool.ids[index as usize]);
            (cell.and_then(|cell| attachments.value_mut(cell)), pool.column.transform_mut(index))
        };
        (component, transform.unwrap_or_else(|| reset(spare_transform)))
    }

    /// Returns the component at `place`, if it is a `C`, and fills the requests after the first with its siblings,
    /// following its wires.
    #[inline]
    pub fn component_and_siblings<C: 'static>(
        self,
        place: Place,
        requests: &mut [PartRequest<'w>],
    ) -> Option<&'w mut C> {
        match self.request_siblings(place, requests) {
            Some((attachments, cell)) => attachments.value_mut(cell),
            None => requests[0].take(),
        }
    }

    /// The part of `component_and_siblings` that is not generic. If the component is the only attached one that is
    /// wanted, this returns where it is, since a typed borrow is quicker. Otherwise it is in the first request.
    fn request_siblings(
        self,
        place: Place,
        requests: &mut [PartRequest<'w>],
    ) -> Option<(&'w mut Attachments, Cell)> {
        let store = self.with_dirty(place.row);
        let own_cell =
            if store.is_declared(place) { None } else { Some(store.attached(place)?.cell) };
        let wires = match own_cell {
            Some(cell) => store.attachments.wires(cell),
            None => store.wires(place),
        };
        let (own, siblings) = requests.split_first_mut()?;
        for request in siblings.iter_mut() {
            request.follow_wires(wires);
        }
        *own = PartRequest::part(place.part);
        let first_wanted = usize::from(own_cell.is_some());
        let (id, attachments) = offer_fields(store, place.row, &mut requests[first_wanted..])?;
        if requests[1..].iter().any(PartRequest::is_open) {
            offer_attached(attachments, id, requests);
            return None;
        }
        Some((attachments, own_cell?))
    }

    /// Two objects at once. One of them is `None` if they are the same, or if one contains the other.
    pub fn pair(self, places: [Place; 2]) -> [Option<&'w mut dyn Any>; 2] {
        let [a, b] = places;
        if a.row == b.row {
            let mut requests = places.map(|place| PartRequest::part(place.part));
            if let Some((id, attachments)) =
                offer_fields(self.with_dirty(a.row), a.row, &mut requests)
            {
                offer_attached(attachments, id, &mut requests);
            }
            return requests.map(PartRequest::into_found);
        }
        self.spatial.mark_dirty(a.row, self.store, self.hierarchy);
        let store = self.with_dirty(b.row);
        let cells = places.map(|place| store.attached(place).map(|attached| attached.cell));

        let ascending = [a.row.min(b.row), a.row.max(b.row)];
        let mut actors = [None, None];
        for (number, pool) in (0..).zip(&mut store.pools) {
            if a.row.pool == number || b.row.pool == number {
                let rows = ascending.into_iter().filter(|row| row.pool == number);
                let mut rows = rows.map(|row| row.index);
                pool.edit_each(rows.clone()).column.borrow_rows(&mut rows, &mut |index, actor| {
                    let is_second = b.row == Row { pool: number, index };
                    actors[usize::from(is_second)] = Some(actor);
                });
            }
        }
        let [first, second] = actors;
        let mut found = [
            first.and_then(|actor| actor.part_mut(a.part)),
            second.and_then(|actor| actor.part_mut(b.part)),
        ];
        let mut wanted: SmallVec<[_; 2]> =
            (0..2).filter_map(|index| Some((cells[index]?, index))).collect();
        store.attachments.borrow_cells(&mut wanted, |index, value| found[index] = Some(value));
        found
    }

    /// Two different components of each of several actors, which must be distinct and in spawn order.
    pub fn component_pairs(self, wanted: &[(Row, [Part; 2])]) -> Vec<[Option<&'w mut dyn Any>; 2]> {
        let Self { store, spatial, hierarchy } = self;
        let (mut found, mut attached) = (Vec::new(), Vec::new());
        let mut by_pool = vec![Vec::new(); store.pools.len()];
        for (position, &(row, parts)) in wanted.iter().enumerate() {
            spatial.mark_dirty(row, store, hierarchy);
            found.push([None, None]);
            by_pool[row.pool as usize].push(position);
            for (side, part) in parts.into_iter().enumerate() {
                attached.extend(
                    store.attached(row.part(part)).map(|it| (it.cell, 2 * position + side)),
                );
            }
        }
        for (pool, positions) in store.pools.iter_mut().zip(&by_pool) {
            let mut next = positions.iter();
            let rows = &mut positions.iter().map(|&position| wanted[position].0.index);
            pool.edit_each(rows.clone()).column.borrow_rows(rows, &mut |_, actor| {
                let position = *next.next().expect("there is an actor for each row");
                let mut requests = wanted[position].1.map(PartRequest::part);
                actor.borrow_parts(&mut requests);
                found[position] = requests.map(PartRequest::into_found);
            });
        }
        store
            .attachments
            .borrow_cells(&mut attached, |at, value| found[at / 2][at % 2] = Some(value));
        found
    }

    /// The columns of `A`'s main pool: each row's id, its flags, and its actor unless the row is empty.
    pub fn pool<A: Actor>(
        self,
    ) -> (&'w [ActorId], &'w [RowFlags], impl Iterator<Item = Option<&'w mut A>>) {
        let Some(number) = self.store.pool_of::<A>() else { return (&[], &[], cells_mut(None)) };
        self.spatial.mark_pool_dirty(number, self.store, self.hierarchy);
        let pool = self.store.pools[number as usize].edit_all();
        (&pool.ids, &pool.flags, cells_mut(Some(&mut pool.column)))
    }

    /// Every `C` of every living actor, as (spawn order, part, actor, component), sorted by the first two.
    pub fn components<C: Component>(self) -> Vec<(u64, Part, ActorId, &'w mut C)> {
        let Self { store, spatial, hierarchy } = self;
        let type_id = TypeId::of::<C>();
        let mut attached = Vec::new();
        for row in store
            .select(|_| false, |object| object.type_id == type_id)
            .rows_unless(RowFlags::ABSENT)
        {
            spatial.mark_dirty(row, store, hierarchy);
            let matches = store
                .attached_to(row)
                .iter()
                .filter(|it| it.info.object.type_id == type_id && !it.is_detached());
            attached
                .extend(matches.map(|it| (it.cell, (store.order(row), it.part, store.id(row)))));
        }
        let mut capacity = attached.len();
        for (number, pool) in (0..).zip(&store.pools) {
            let count = pool.layout.count_of(type_id);
            if count > 0 {
                spatial.mark_pool_dirty(number, store, hierarchy);
                capacity += count * (pool.ids.len() - pool.empty_rows);
            }
        }

        let mut found = Vec::with_capacity(capacity);
        let mut requests = Vec::new();
        for pool in &mut store.pools {
            let count = pool.layout.count_of(type_id);
            if count == 0 {
                continue;
            }
            let pool = pool.edit_all();
            let first = pool
                .layout
                .types
                .iter()
                .position(|&declared| declared == type_id)
                .unwrap_or_default() as Part;
            let rows = (0..).zip(&pool.flags).filter(|(_, it)| !it.intersects(RowFlags::ABSENT));
            pool.column.borrow_rows(&mut rows.map(|(index, _)| index), &mut |index, actor| {
                let (order, id) = (pool.orders[index as usize], pool.ids[index as usize]);
                if count == 1 {
                    let component = actor.part_mut(first).and_then(<dyn Any>::downcast_mut);
                    found.extend(component.map(|component| (order, first, id, component)));
                } else {
                    requests.resize_with(count, PartRequest::of::<C>);
                    actor.borrow_parts(&mut requests);
                    found.extend(
                        requests
                            .drain(..)
                            .filter_map(|mut it| Some((order, first, id, it.take()?))),
                    );
                }
            });
        }
        store.attachments.borrow_cells(&mut attached, |(order, part, id), value| {
            found.extend(value.downcast_mut().map(|component| (order, part, id, component)));
        });
        // The sort is stable, which keeps an actor's fields in order, and it merges the pools' sorted stretches.
        if !found.is_sorted_by_key(|&(order, part, ..)| (order, part)) {
            found.sort_by_key(|&(order, part, ..)| (order, part));
        }
        found
    }

    /// Runs the `&mut self` ticks of `run` in one loop.
    #[inline(always)]
    pub fn tick(
        self,
        run: Run,
        list: TickListId,
        dt: f32,
        globals: Globals<'_>,
        errors: &mut Vec<TickError>,
    ) -> TickProgress {
        self.spatial.mark_run_dirty(run, self.store, self.hierarchy);
        let pool = self.store.pools[run.pool as usize].edit_run(run.start..run.end);

        pool.column.tick(
            run.start..run.end,
            &mut TickContext { list, dt, ids: &pool.ids, globals, errors },
        )
    }

    /// Runs the `&mut self` ticks of some attached components of one column in one loop, as
    /// [`tick_attached`](crate::object::attached_tick::tick_attached).
    #[inline]
    pub fn tick_attached(
        self,
        column: u32,
        due: &[DueTick],
        fixed: bool,
        dt: f32,
        globals: Globals<'_>,
    ) -> Option<(usize, Outcome)> {
        for same_pool in due.chunk_by(|a, b| a.place.row.pool == b.place.row.pool) {
            if self.spatial.is_tracked(same_pool[0].place.row.pool, self.store) {
                for tick in same_pool {
                    self.spatial.mark_dirty(tick.place.row, self.store, self.hierarchy);
                }
            }
        }
        let mut context = AttachedContext { fixed, dt, pools: &mut self.store.pools, globals };
        let column = &mut self.store.attachments.columns[column as usize];
        column.edit_each(due.iter().map(|tick| tick.index)).tick(due, &mut context)
    }
}

#[inline(never)]
fn mark_row(store: &mut Store, spatial: &mut Spatial, hierarchy: &Hierarchy, row: Row) {
    store.pool_mut(row);
    spatial.mark_dirty(row, store, hierarchy);
}

/// Borrows the pool of a row that [`StoreMut::mark`] has marked.
#[inline(always)]
fn marked(pools: &mut [Tracked<Pool>], row: Row) -> &mut Pool {
    pools[row.pool as usize].edit_header()
}

#[cold]
fn reset(spare: &mut Transform) -> &mut Transform {
    *spare = Transform::IDENTITY;
    spare
}

/// Offers an actor's transform and fields to the requests. If it has attached components, this returns what
/// `offer_attached` needs.
#[inline]
fn offer_fields<'w>(
    store: &'w mut Store,
    row: Row,
    requests: &mut [PartRequest<'w>],
) -> Option<(ActorId, &'w mut Attachments)> {
    let pool = store.pools[row.pool as usize].edit(row.index);
    if !pool.layout.info.has_transform {
        offer(requests, TRANSFORM, reset(&mut store.spare_transform));
    }
    pool.column.borrow_parts(row.index, requests);
    let has_attached = pool.flags[row.index as usize].intersects(RowFlags::ATTACHED);
    has_attached.then_some((pool.ids[row.index as usize], &mut store.attachments))
}

/// Gives each open request the first attached component that it accepts, and that no earlier request has taken.
fn offer_attached<'w>(
    attachments: &'w mut Attachments,
    id: ActorId,
    requests: &mut [PartRequest<'w>],
) {
    let mut wanted = SmallVec::<[(Cell, usize); 8]>::new();
    for (index, request) in requests.iter().enumerate().filter(|(_, request)| request.is_open()) {
        let found = match request.exact_part() {
            Some(part) => attachments.find(id, part),
            None => attachments.of(id).iter().find(|attached| {
                !attached.is_detached()
                    && request.accepts(attached.part, attached.info.object.type_id)
                    && wanted.iter().all(|&(cell, _)| cell != attached.cell)
            }),
        };
        if let Some(attached) =
            found.filter(|attached| wanted.iter().all(|&(cell, _)| cell != attached.cell))
        {
            wanted.push((attached.cell, index));
        }
    }
    attachments.borrow_cells(&mut wanted, |index, value| {
        requests[index] = PartRequest::filled(Some(value))
    });
}
