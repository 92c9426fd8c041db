//! The objects of one actor: the actor itself, its component fields, and the components attached at run time.

use std::any::{Any, TypeId};

use smallvec::SmallVec;

use super::attached::boxed::BoxedComponent;
use super::attached::column::Wires;
use super::attached::{Attached, Attachments, Cell};
use super::flags::{ObjectFlags, RowFlags};
use super::interval::TickInterval;
use super::layout::{PartInfo, can_skip_start};
use super::place::{Place, Row};
use super::store::Store;
use crate::id::{ACTOR, ActorId, ComponentId, Part, Target};
use crate::math::transform::Transform;
use crate::object::find_field::FindSite;
use crate::object::interface::Implementation;
use crate::object::type_key::TypeKey;

use crate::object::traits::Object;
use crate::object::type_info::Wire;
use crate::world::collision::collider::Collider;

impl Store {
    /// Returns where `target` is, unless it has been removed or detached.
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

    /// Whether the object is the actor itself or one of its component fields, and not an attached component.
    #[inline]
    pub fn is_declared(&self, place: Place) -> bool {
        place.part < self.pool(place.row).part_count
    }

    /// The actor's attached components, including those that were detached in this frame.
    #[inline]
    pub fn attached_to(&self, row: Row) -> &[Attached] {
        self.attachments.of(self.id(row))
    }

    #[inline]
    pub fn attachments(&self) -> &Attachments {
        &self.attachments
    }

    /// Whether one of the actor's attached components handles or answers any message.
    #[inline]
    pub fn has_attached_listener(&self, row: Row) -> bool {
        self.flags(row).intersects(RowFlags::ATTACHED)
            && self
                .attachments
                .by_actor
                .get(self.id(row))
                .is_some_and(|attached| attached.listeners > 0)
    }

    /// Whether the tick of one of the actor's fields takes a component that is attached to it.
    #[inline]
    pub fn has_attached_sibling(&self, row: Row) -> bool {
        let wanted = &self.layout(row).optional_siblings;
        !wanted.is_empty()
            && wanted.iter().any(|sibling| self.first_sibling(row.part(ACTOR), sibling).is_some())
    }

    #[inline]
    pub fn attached(&self, place: Place) -> Option<&Attached> {
        self.attachments.find(self.id(place.row), place.part)
    }

    /// Where the value of an attached component is.
    #[inline(always)]
    pub(super) fn cell(&self, place: Place) -> Option<Cell> {
        self.attachments.cell(place, || self.id(place.row))
    }

    /// Adds a component after those that the actor has, under a part number that it has never used.
    pub fn attach(&mut self, row: Row, component: BoxedComponent, wires: Wires) -> Place {
        let first_attached = self.pool(row).part_count;
        let attached = self.attachments.by_actor.get_or_default(self.id(row));
        let place = row.part(first_attached + attached.ever_attached);
        attached.ever_attached += 1;
        let state = ObjectFlags::initial(&component.info.object.defaults, false);
        self.push_attached(place, state, component, wires);
        place
    }

    /// Records that a new actor's attached components have been through every start stage, if none of them has a hook
    /// that could observe those. Returns whether it did.
    pub fn skip_start_of_attached(&mut self, row: Row) -> bool {
        if !self.attached_to(row).iter().all(|attached| can_skip_start(attached.info.object)) {
            return false;
        }
        for index in 0..self.attached_to(row).len() {
            self.set_attached_state(
                row.part(self.attached_to(row)[index].part),
                ObjectFlags::STARTED,
                true,
            );
        }
        true
    }

    pub(super) fn push_attached(
        &mut self,
        place: Place,
        state: ObjectFlags,
        component: BoxedComponent,
        wires: Wires,
    ) {
        let row = place.row;
        self.set_flags(row, RowFlags::ATTACHED, true);
        if component.info.object.type_id == TypeId::of::<Collider>() {
            self.track_changes(row);
        }
        self.attachments.push((self.id(row), row), place.part, state, component, wires);
    }

    /// Drops the components that have been detached from an actor.
    pub fn drop_detached(&mut self, id: ActorId) {
        if let Some(row) = self.row(id) {
            let has_others = self.attachments.release_detached(id, row);
            self.set_flags(row, RowFlags::ATTACHED, has_others);
        }
        self.attachments.drop_released();
    }

    #[inline]
    pub fn info(&self, place: Place) -> PartInfo {
        self.layout(place.row).parts.get(place.part as usize).copied().unwrap_or_else(|| {
            let info = self.attached(place).expect(PLACE_IS_VALID).info;
            PartInfo { object: info.object, component: Some(info), mount: None }
        })
    }

    #[inline]
    pub fn state(&self, place: Place) -> ObjectFlags {
        let pool = self.pool(place.row);
        if place.part < pool.part_count {
            pool.states[pool.states_of(place.row.index).start + place.part as usize]
        } else {
            self.attached(place).expect(PLACE_IS_VALID).state
        }
    }

    /// Sets or clears bits of an object's state, and returns whether that changed anything.
    #[inline]
    pub fn set_state(&mut self, place: Place, bits: ObjectFlags, on: bool) -> bool {
        if on && bits.intersects(ObjectFlags::IGNORES_PAUSE) {
            self.pool_mut(place.row).may_ignore_pause = true;
        }
        if !self.is_declared(place) {
            return self.set_attached_state(place, bits, on);
        }
        let pool = self.pool_mut(place.row);
        let first = pool.states_of(place.row.index).start;
        let state = &mut pool.states[first + place.part as usize];
        let before = *state;
        state.set(bits, on);
        *state != before
    }

    fn set_attached_state(&mut self, place: Place, bits: ObjectFlags, on: bool) -> bool {
        let attached =
            self.attachments.find_mut(self.id(place.row), place.part).expect(PLACE_IS_VALID);
        let before = attached.state;
        attached.state.set(bits, on);
        let Attached { state, cell, .. } = *attached;
        self.attachments.tick_state_mut(cell).can_tick = state.can_tick();
        state != before
    }

    /// An object's tick interval. One without a `tick` has none.
    pub fn interval(&self, place: Place) -> TickInterval {
        let pool = self.pool(place.row);
        if place.part >= pool.part_count {
            return self.attachments.interval(self.cell(place).expect(PLACE_IS_VALID));
        }
        match (&pool.intervals, pool.layout.ticking_parts.binary_search(&place.part)) {
            (Some(intervals), Ok(index)) => {
                intervals[pool.intervals_of(place.row.index).start + index]
            }
            _ => TickInterval::default(),
        }
    }

    /// An object's tick interval, to change, or `None` if it has no `tick`.
    pub fn interval_mut(&mut self, place: Place) -> Option<&mut TickInterval> {
        if !self.is_declared(place) {
            let Attached { cell, info, .. } = *self.attached(place)?;
            return info.object.hooks.tick.map(|_| self.attachments.interval_mut(cell));
        }
        let pool = self.pool_mut(place.row);
        let index = pool.intervals_of(place.row.index).start
            + pool.layout.ticking_parts.binary_search(&place.part).ok()?;
        Some(&mut pool.intervals_mut()[index])
    }

    /// Returns the next object of the same actor, in attachment order, skipping detached ones. A loop that calls this
    /// holds no borrow of the store, so it can run hooks, and it sees what they attach and detach.
    #[inline]
    pub fn next_object(&self, place: Place) -> Option<Place> {
        let next = place.row.part(place.part + 1);
        if self.is_declared(next) {
            return Some(next);
        }
        if !self.flags(place.row).intersects(RowFlags::ATTACHED) {
            return None;
        }
        self.next_attached(place)
    }

    fn next_attached(&self, place: Place) -> Option<Place> {
        let list = self.attached_to(place.row);
        let later = &list[list.partition_point(|attached| attached.part <= place.part)..];
        later.iter().find(|attached| !attached.is_detached()).map(|a| place.row.part(a.part))
    }

    /// Iterates over the actor and then its components.
    pub fn objects(&self, row: Row) -> impl Iterator<Item = Place> + Clone {
        std::iter::successors(Some(row.part(ACTOR)), |&place| self.next_object(place))
    }

    /// Iterates over an actor's objects of one type, in attachment order.
    #[inline]
    pub fn objects_of_type(&self, row: Row, type_id: TypeId) -> impl Iterator<Item = Place> {
        let mut from = ACTOR;
        std::iter::from_fn(move || {
            let place = self.next_of_type(row.part(from), type_id)?;
            from = place.part + 1;
            Some(place)
        })
    }

    /// The actor's first object of a type whose part number is at least that of `from`.
    #[inline]
    pub fn next_of_type(&self, from: Place, type_id: TypeId) -> Option<Place> {
        let pool = self.pool(from.row);
        let later_types = pool.layout.types.get(from.part as usize..).unwrap_or_default();
        match later_types.iter().position(|&declared| declared == type_id) {
            Some(offset) => Some(from.row.part(from.part + offset as Part)),
            None if self.flags(from.row).intersects(RowFlags::ATTACHED) => {
                self.next_attached_of_type(from, type_id)
            }
            None => None,
        }
    }

    fn next_attached_of_type(&self, from: Place, type_id: TypeId) -> Option<Place> {
        /// Up to this length, searching a list is faster than asking the type's column first.
        const SHORT: usize = 8;
        let list = self.attached_to(from.row);
        if list.len() > SHORT && !self.attachments.column_of(type_id)?.has_row(from.row) {
            return None;
        }
        let mut later = list[list.partition_point(|attached| attached.part < from.part)..].iter();
        let found = later
            .find(|attached| attached.info.object.type_id == type_id && !attached.is_detached())?;
        Some(from.row.part(found.part))
    }

    #[inline]
    pub(super) fn wires(&self, place: Place) -> &[Wire] {
        match self.layout(place.row).fields.get(place.part as usize) {
            Some(field) => &field.wires,
            None => self.attachments.wires(self.attached(place).expect(PLACE_IS_VALID).cell),
        }
    }

    /// Returns the sibling of one type or interface that the component at `place` gets: the wired one, or else the first.
    pub fn bound_sibling(&self, place: Place, sibling: &TypeKey) -> Option<Place> {
        match self.wires(place).iter().find(|wire| wire.sibling == sibling.id) {
            Some(wire) => Some(place.row.part(wire.part)),
            None => self.first_sibling(place, sibling),
        }
    }

    /// The actor's first component, other than the one at `place`, that is of a type or implements an interface.
    pub fn first_sibling(&self, place: Place, sibling: &TypeKey) -> Option<Place> {
        if sibling.is_interface {
            let implements = |other| self.info(other).object.provides(sibling);
            self.objects(place.row).skip(1).find(|&other| other != place && implements(other))
        } else {
            self.objects_of_type(place.row, sibling.id).find(|&other| other != place)
        }
    }

    /// The object at `place` if there is one and it implements an interface. For an actor that does not, it is the first of
    /// its components that does.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn implementor(
        &self,
        place: Place,
        interface: TypeId,
    ) -> Option<(Place, &'static Implementation)> {
        let Place { row, part } = place;
        for &(own, implementation) in &self.layout(row).implementations {
            if implementation.interface.id == interface && (part == ACTOR || part == own) {
                return Some((row.part(own), implementation));
            }
        }
        let (part, implementation) = self.attached_implementor(row, part, interface)?;
        Some((row.part(part), implementation))
    }

    fn attached_implementor(
        &self,
        row: Row,
        part: Part,
        interface: TypeId,
    ) -> Option<(Part, &'static Implementation)> {
        let implementor = |it: &Attached| {
            let implementation = it.info.object.implementation(interface)?;
            (!it.is_detached()).then_some((it.part, implementation))
        };
        if part == ACTOR {
            self.attached_to(row).iter().find_map(implementor)
        } else {
            implementor(self.attached(row.part(part))?)
        }
    }

    /// Where a component sits on its actor, or `None` if that is exactly on it.
    pub fn offset(&self, place: Place) -> Option<Transform> {
        if self.is_declared(place) {
            self.layout(place.row).offset(place.part, &|part| self.any_object(place.row.part(part)))
        } else {
            Some((self.attached(place)?.info.offset?)(self.any_object(place)?))
        }
    }

    /// The `#[find]` fields of an object. Those of bundles are their actor's.
    pub fn find_sites(&self, place: Place) -> SmallVec<[FindSite; 4]> {
        let fields = if place.part == ACTOR { self.layout(place.row).info.fields } else { &[] };
        FindSite::all(self.info(place).object, fields)
    }

    /// The first attached component that requires the one at `place`. No field can, since fields are wired to fields.
    pub fn dependent_of(&self, place: Place) -> Option<&Attached> {
        // Asking the columns first spares an actor with many unrelated components a search of its list.
        let own = self.info(place).object;
        let mut columns = self.attachments.columns().iter();
        columns.find(|it| {
            it.has_row(place.row) && it.info.required_types().any(|ty| own.provides(ty))
        })?;
        self.attached_to(place.row).iter().find(|other| {
            !other.is_detached()
                && self.attachments.wires(other.cell).iter().any(|wire| wire.part == place.part)
        })
    }

    #[inline]
    pub fn any_object(&self, place: Place) -> Option<&dyn Any> {
        if self.is_declared(place) {
            self.pool(place.row).column.part(place.row.index, place.part)
        } else {
            self.attachments.any_value(self.cell(place)?)
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn object<T: Object>(&self, place: Place) -> Option<&T> {
        if const { T::__OBJECT.is_actor } {
            self.pool(place.row).column.get(place.row.index)
        } else if self.is_declared(place) {
            self.pool(place.row).column.part(place.row.index, place.part)?.downcast_ref()
        } else {
            self.attachments.value(self.cell(place)?)
        }
    }

    #[inline]
    pub fn transform(&self, row: Row) -> Option<&Transform> {
        self.pool(row).column.transform(row.index)
    }

    /// Returns the words by which an error refers to an object.
    pub fn describe(&self, place: Place) -> String {
        let actor = format!("`{}` {:?}", self.layout(place.row).name(), self.id(place.row));
        let PartInfo { object, component, .. } = self.info(place);
        match (component, self.layout(place.row).fields.get(place.part as usize)) {
            (None, _) => actor,
            (_, Some(field)) => format!("`{}` in field `{}` of {actor}", object.name, field.path),
            (_, None) => format!("`{}` attached to {actor}", object.name),
        }
    }
}

const PLACE_IS_VALID: &str = "a place holds until the flush";
