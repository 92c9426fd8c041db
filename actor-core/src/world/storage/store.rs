use std::any::{Any, TypeId};

use super::attached::{Attached, Attachments};
use super::column::{Column, deferred_column, main_column};
use super::flags::{ObjectState, RowFlags};
use super::layout::{Layout, PartInfo};
use super::pool::Pool;
use super::slots::{Row, Slots};
use crate::collections::sparse_set::SparseSet;
use crate::collections::type_map::TypeMap;
use crate::error::Error;
use crate::id::{ACTOR, ActorId, ComponentId, Part, Target};
use crate::math::transform::Transform;
use crate::object::hook_param::request::{PartRequest, TRANSFORM, offer, offer_any};
use crate::object::traits::{Actor, Object};
use crate::object::type_info::{ActorInfo, Wire};
use crate::object::wiring::checks::check_fields;

/// Where an object is stored. It holds until the flush.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub(crate) row: Row,
    pub(crate) part: Part,
}

impl Row {
    #[inline]
    pub fn part(self, part: Part) -> Place {
        Place { row: self, part }
    }
}

/// Every actor and component.
#[derive(Default)]
pub(crate) struct Store {
    pub pools: Vec<Pool>,
    pub slots: Slots,
    pub attachments: SparseSet<Attachments>,
    main_pools: TypeMap<u32>,
    deferred_pools: TypeMap<u32>,
    /// The spawn order of the latest actor. The first has 1.
    pub last_order: u64,
    /// Lent to the components of an actor that has no transform.
    spare_transform: Transform,
}

impl Store {
    #[inline]
    pub fn pool_of<A: 'static>(&self) -> Option<u32> {
        self.main_pools.get(&TypeId::of::<A>()).copied()
    }

    /// The main pool for `A`, which is made if `A`'s wiring holds.
    #[inline]
    pub fn pool_for<A: Actor>(&mut self) -> Result<u32, Error> {
        match self.pool_of::<A>() {
            Some(pool) => Ok(pool),
            None => self.add_pool(A::__ACTOR, main_column::<A>(), None),
        }
    }

    /// Pushes an actor onto the column of its main pool, and returns that pool.
    #[inline]
    pub fn push<A: Actor>(&mut self, actor: A) -> Result<u32, Error> {
        let pool = self.pool_for::<A>()?;
        self.pools[pool as usize].column.push(actor);
        Ok(pool)
    }

    /// As `push`, to the pool in which deferred actors wait, so that the main one stays in spawn order. Its
    /// kind of column is compiled only for the types that get here.
    pub fn push_deferred<A: Actor>(&mut self, actor: A) -> Result<u32, Error> {
        let main = Some(self.pool_for::<A>()?);
        let pool = match self.deferred_pools.get(&TypeId::of::<A>()) {
            Some(&pool) => pool,
            None => self.add_pool(A::__ACTOR, deferred_column::<A>(), main)?,
        };
        self.pools[pool as usize].column.push_cell(Some(actor));
        Ok(pool)
    }

    fn add_pool(
        &mut self,
        info: &'static ActorInfo,
        column: Box<dyn Column>,
        main: Option<u32>,
    ) -> Result<u32, Error> {
        check_fields(info)?;
        let pool = self.pools.len() as u32;
        self.pools.push(Pool::new(Layout::new(info).into(), column, main));
        let directory =
            if main.is_some() { &mut self.deferred_pools } else { &mut self.main_pools };
        directory.insert(info.object.type_id, pool);
        Ok(pool)
    }

    /// `emptied` is told of each pool whose rows were left out, as if it had been compacted.
    pub fn copy_from(
        &mut self,
        source: &Self,
        mut emptied: impl FnMut(u32, &[usize], &[u32]),
    ) -> Result<(), Error> {
        let Self {
            pools,
            slots,
            attachments,
            main_pools,
            deferred_pools,
            last_order,
            spare_transform: _,
        } = source;
        self.pools.truncate(pools.len());
        for (number, pool) in pools.iter().enumerate() {
            if self.pools.len() == number {
                self.pools.push(Pool::new(pool.layout.clone(), pool.column.empty(), pool.main));
            }
            if !self.pools[number].copy_from(pool)? {
                emptied(number as u32, &pool.layout.tick_lists, &vec![0; pool.ids.len() + 1]);
            }
        }
        self.attachments = SparseSet::default();
        for (id, attachments) in attachments.iter() {
            *self.attachments.get_or_default(id) = attachments.try_clone()?;
        }
        self.slots.copy_from(slots);
        self.main_pools.clone_from(main_pools);
        self.deferred_pools.clone_from(deferred_pools);
        self.last_order = *last_order;
        Ok(())
    }

    /// Completes the row of the actor that was just pushed onto a pool's column.
    #[inline]
    pub fn add_row(&mut self, pool: u32, flags: RowFlags) -> Row {
        let row = self.next_row(pool);
        let id = self.slots.insert(row);
        self.fill_row(row, id, flags);
        row
    }

    #[inline]
    pub fn next_row(&self, pool: u32) -> Row {
        Row { pool, index: self.pools[pool as usize].len() }
    }

    #[inline]
    pub fn fill_row(&mut self, row: Row, id: ActorId, flags: RowFlags) {
        self.last_order += 1;
        self.pools[row.pool as usize].push(id, flags, self.last_order);
    }

    /// Moves a deferred actor to its main pool, and so to the last place in spawn order.
    pub fn move_to_main(&mut self, from: Row) -> Row {
        let (id, flags) = (self.id(from), self.flags(from));
        let main = self.pool(from).main.expect("a deferred actor is in a pool of its own");
        let [old, new] = (self.pools.get_disjoint_mut([from.pool as usize, main as usize]))
            .expect("the two pools differ");
        let row = Row { pool: main, index: new.len() };
        self.last_order += 1;
        old.column.move_row(from.index, &mut *new.column);
        new.push(id, flags, self.last_order);
        let states = new.states_of(row.index);
        new.states[states].copy_from_slice(&old.states[old.states_of(from.index)]);
        new.tracks_changes |= old.tracks_changes;
        new.may_ignore_pause |= old.may_ignore_pause;
        old.flags[from.index as usize] = RowFlags::GONE;
        old.gone += 1;
        self.slots.relocate(id, row);
        row
    }

    /// Frees an actor's id, and drops it and its components.
    #[inline]
    pub fn remove(&mut self, id: ActorId, row: Row) {
        self.slots.remove(id);
        let attachments = self.attachments.remove(id);
        let pool = &mut self.pools[row.pool as usize];
        pool.flags[row.index as usize] = RowFlags::GONE;
        pool.gone += 1;
        pool.column.drop_row(row.index);
        drop(attachments);
    }

    #[inline]
    pub fn pool(&self, row: Row) -> &Pool {
        &self.pools[row.pool as usize]
    }

    #[inline]
    pub fn pool_mut(&mut self, row: Row) -> &mut Pool {
        &mut self.pools[row.pool as usize]
    }

    #[inline]
    pub fn layout(&self, row: Row) -> &Layout {
        &self.pool(row).layout
    }

    #[inline]
    pub fn row(&self, id: ActorId) -> Option<Row> {
        self.slots.get(id)
    }

    /// The row of an actor that has none of the flags in `unless`.
    #[inline]
    pub fn row_unless(&self, id: ActorId, unless: RowFlags) -> Option<Row> {
        self.row(id).filter(|&row| !self.flags(row).intersects(unless))
    }

    #[inline]
    pub fn id(&self, row: Row) -> ActorId {
        self.pool(row).ids[row.index as usize]
    }

    #[inline]
    pub fn order(&self, row: Row) -> u64 {
        self.pool(row).orders[row.index as usize]
    }

    #[inline]
    pub fn flags(&self, row: Row) -> RowFlags {
        self.pool(row).flags[row.index as usize]
    }

    /// Sets or clears flags, and tells whether that changed anything. An empty row takes none.
    #[inline]
    pub fn set_flags(&mut self, row: Row, flags: RowFlags, on: bool) -> bool {
        let held = &mut self.pool_mut(row).flags[row.index as usize];
        let before = *held;
        if !before.contains(RowFlags::GONE) {
            held.set(flags, on);
        }
        *held != before
    }

    /// Works out whether an actor is inactive, and tells whether that changed.
    pub fn inherit_activity(&mut self, row: Row, parent: Option<ActorId>) -> bool {
        let above = parent.and_then(|parent| self.row(parent)).map(|parent| self.flags(parent));
        let inactive = self.flags(row).intersects(RowFlags::SWITCHED_OFF)
            || above.is_some_and(|flags| flags.intersects(RowFlags::INACTIVE));
        self.set_flags(row, RowFlags::INACTIVE, inactive)
    }

    #[inline]
    pub fn is_vacated(&self, row: Row) -> bool {
        self.flags(row).intersects(RowFlags::GONE)
    }

    /// The rows of the chosen pools that have none of the flags in `unless`, pool by pool.
    pub fn rows(
        &self,
        unless: RowFlags,
        chosen: impl Fn(&Layout) -> bool,
    ) -> impl Iterator<Item = Row> {
        (0..)
            .zip(&self.pools)
            .filter(move |(_, pool)| chosen(&pool.layout))
            .flat_map(|(number, pool)| pool.whole(number).rows().zip(&pool.flags))
            .filter(move |(_, flags)| !flags.intersects(unless))
            .map(|(row, _)| row)
    }

    /// Like `rows`, with every actor that has attachments as well, and in spawn order.
    pub fn rows_or_attached(&self, unless: RowFlags, chosen: impl Fn(&Layout) -> bool) -> Vec<Row> {
        let attached = self.attachments.iter().filter_map(|(id, _)| self.row_unless(id, unless));
        self.in_spawn_order(self.rows(unless, chosen).chain(attached))
    }

    /// Sorted, and with each row once.
    pub fn in_spawn_order(&self, rows: impl IntoIterator<Item = Row>) -> Vec<Row> {
        let mut rows: Vec<Row> = rows.into_iter().collect();
        rows.sort_by_key(|&row| self.order(row));
        rows.dedup();
        rows
    }

    pub fn ids(&self, rows: impl IntoIterator<Item = Row>) -> Vec<ActorId> {
        rows.into_iter().map(|row| self.id(row)).collect()
    }
}

/// The objects of one actor.
impl Store {
    /// Where `target` is, unless it has left or been detached.
    #[inline]
    pub fn place(&self, target: Target) -> Option<Place> {
        let place = self.row(target.actor)?.part(target.part);
        let is_attached = || self.attached(place).is_some_and(|attached| !attached.is_detached());
        (self.is_declared(place) || is_attached()).then_some(place)
    }

    #[inline]
    pub fn target(&self, place: Place) -> Target {
        Target { actor: self.id(place.row), part: place.part }
    }

    #[inline]
    pub fn component_id(&self, place: Place) -> ComponentId {
        let owner = self.layout(place.row).name_hash;
        ComponentId { actor: self.id(place.row), part: place.part, owner }
    }

    #[inline]
    pub fn is_declared(&self, place: Place) -> bool {
        (place.part as usize) < self.layout(place.row).parts.len()
    }

    #[inline]
    pub fn attached_to(&self, row: Row) -> &[Attached] {
        self.attachments.get(self.id(row)).map_or(&[], |attachments| &attachments.list)
    }

    pub fn attached(&self, place: Place) -> Option<&Attached> {
        let list = self.attached_to(place.row);
        Some(&list[list.binary_search_by_key(&place.part, |attached| attached.part).ok()?])
    }

    fn attached_mut(&mut self, place: Place) -> Option<&mut Attached> {
        self.attachments.get_mut(self.id(place.row))?.get_mut(place.part)
    }

    #[inline]
    pub fn info(&self, place: Place) -> PartInfo {
        self.layout(place.row).parts.get(place.part as usize).copied().unwrap_or_else(|| {
            let info = self.attached(place).expect(IN_PLACE).info;
            PartInfo { object: info.object, component: Some(info), field: None }
        })
    }

    #[inline]
    pub fn state(&self, place: Place) -> ObjectState {
        let pool = self.pool(place.row);
        match pool.states[pool.states_of(place.row.index)].get(place.part as usize) {
            Some(state) => *state,
            None => self.attached(place).expect(IN_PLACE).state,
        }
    }

    /// Sets or clears bits of an object's state, and tells whether that changed anything.
    #[inline]
    pub fn set_state(&mut self, place: Place, bits: ObjectState, on: bool) -> bool {
        let state = if self.is_declared(place) {
            let pool = self.pool_mut(place.row);
            let first = pool.states_of(place.row.index).start;
            &mut pool.states[first + place.part as usize]
        } else {
            &mut self.attached_mut(place).expect(IN_PLACE).state
        };
        let before = *state;
        state.set(bits, on);
        *state != before
    }

    /// The next object of the same actor, in attachment order. A loop over this borrows nothing,
    /// and sees what its hooks attach and detach.
    #[inline]
    pub fn next_object(&self, place: Place) -> Option<Place> {
        let next = place.row.part(place.part + 1);
        if self.is_declared(next) {
            return Some(next);
        }
        let list = self.attached_to(place.row);
        let later = &list[list.partition_point(|attached| attached.part <= place.part)..];
        later.iter().find(|attached| !attached.is_detached()).map(|a| place.row.part(a.part))
    }

    /// The actor, then its components.
    pub fn objects(&self, row: Row) -> impl Iterator<Item = Place> + Clone {
        std::iter::successors(Some(row.part(ACTOR)), |&place| self.next_object(place))
    }

    pub fn objects_of_type(&self, row: Row, type_id: TypeId) -> impl Iterator<Item = Place> {
        self.objects(row).filter(move |&place| self.info(place).object.type_id == type_id)
    }

    fn wires(&self, place: Place) -> &[Wire] {
        self.attached(place).map_or_else(|| self.info(place).wires(), |attached| &attached.wires)
    }

    /// The sibling of a type that a component gets: the wired one, or else the first.
    pub fn bound_sibling(&self, place: Place, sibling: TypeId) -> Option<Place> {
        match self.wires(place).iter().find(|wire| wire.sibling == sibling) {
            Some(wire) => Some(place.row.part(wire.part)),
            None => self.objects_of_type(place.row, sibling).find(|&other| other != place),
        }
    }

    #[inline]
    pub fn any_object(&self, place: Place) -> Option<&dyn Any> {
        let declared = self.pool(place.row).column.part(place.row.index, place.part);
        declared.or_else(|| Some(&*self.attached(place)?.value))
    }

    #[inline]
    pub fn object<T: Object>(&self, place: Place) -> Option<&T> {
        if const { T::__OBJECT.is_actor } {
            self.pool(place.row).column.get(place.row.index)
        } else {
            self.any_object(place)?.downcast_ref()
        }
    }

    /// Whoever calls this or `borrow_parts` must first `mark_dirty` the row.
    #[inline]
    pub fn object_mut<T: Object>(&mut self, place: Place) -> Option<&mut T> {
        let Place { row, part } = place;
        if const { T::__OBJECT.is_actor } {
            let pool = self.pool_mut(row);
            pool.column.get_mut(row.index, pool.main.is_none())
        } else if self.is_declared(place) {
            self.pool_mut(row).column.part_mut(row.index, part)?.downcast_mut()
        } else {
            self.attached_mut(place)?.value.downcast_mut()
        }
    }

    #[inline]
    pub fn transform(&self, row: Row) -> Option<&Transform> {
        self.pool(row).column.transform(row.index)
    }

    /// Lends the component at `place` to the first want, and its siblings to the others.
    pub fn borrow_parts<'a>(&'a mut self, place: Place, requests: &mut [PartRequest<'a>]) {
        let wires = self.wires(place);
        requests.iter_mut().for_each(|request| request.follow(wires));
        requests[0] = PartRequest::part(place.part);
        self.offer_all(place.row, requests);
    }

    pub fn offer_all<'a>(&'a mut self, row: Row, requests: &mut [PartRequest<'a>]) {
        let id = self.id(row);
        let pool = &mut self.pools[row.pool as usize];
        if !pool.layout.info.has_transform {
            self.spare_transform = Transform::IDENTITY;
            offer(requests, TRANSFORM, &mut self.spare_transform);
        }
        pool.column.borrow_parts(row.index, requests);
        for attached in self.attachments.get_mut(id).into_iter().flat_map(|all| &mut all.list) {
            let type_id = (!attached.is_detached()).then_some(attached.info.object.type_id);
            offer_any(requests, attached.part, type_id, &mut *attached.value);
        }
    }

    /// How errors refer to an object.
    pub fn describe(&self, place: Place) -> String {
        let actor = format!("`{}` {:?}", self.layout(place.row).name(), self.id(place.row));
        let PartInfo { object, component, field } = self.info(place);
        match (component, field) {
            (None, _) => actor,
            (_, Some(field)) => format!("`{}` in field `{}` of {actor}", object.name, field.name),
            (_, None) => format!("`{}` attached to {actor}", object.name),
        }
    }
}

const IN_PLACE: &str = "a place holds until the flush";
