//! The objects of one actor: the actor itself, its component fields, and the components attached at run time.

use std::any::{Any, TypeId};

use super::attached::Attached;
use super::flags::{ObjectFlags, RowFlags};
use super::layout::PartInfo;
use super::place::{Place, Row};
use super::store::Store;
use crate::id::{ACTOR, ComponentId, Part, Target};
use crate::math::transform::Transform;
use crate::object::cloning::Boxed;
use crate::object::traits::Object;
use crate::object::type_info::{ComponentInfo, Wire};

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
        (place.part as usize) < self.layout(place.row).parts.len()
    }

    /// The actor's attached components, including those that were detached in this frame.
    #[inline]
    pub fn attached_to(&self, row: Row) -> &[Attached] {
        self.attachments.get(self.id(row)).map_or(&[], |attachments| &attachments.list)
    }

    pub fn attached(&self, place: Place) -> Option<&Attached> {
        let list = self.attached_to(place.row);
        let index = list.binary_search_by_key(&place.part, |attached| attached.part).ok()?;
        Some(&list[index])
    }

    pub(super) fn attached_mut(&mut self, place: Place) -> Option<&mut Attached> {
        self.attachments.get_mut(self.id(place.row))?.get_mut(place.part)
    }

    /// Adds a component after those that the actor has, under a part number that it has never used.
    pub fn attach(
        &mut self,
        row: Row,
        info: &'static ComponentInfo,
        value: Boxed,
        wires: Vec<Wire>,
    ) -> Place {
        let first_attached = self.layout(row).parts.len() as Part;
        let attachments = self.attachments.get_or_default(self.id(row));
        let part = first_attached + attachments.ever_attached;
        attachments.ever_attached += 1;
        let state = ObjectFlags::initial(&info.object.defaults, false);
        self.push_attached(row, Attached { part, info, value, state, wires });
        row.part(part)
    }

    pub(super) fn push_attached(&mut self, row: Row, attached: Attached) {
        self.set_flags(row, RowFlags::ATTACHED | RowFlags::NEEDS_TICK_CHECKS, true);
        self.track_changes(row);
        self.pool_mut(row).may_ignore_pause |=
            attached.state.intersects(ObjectFlags::IGNORES_PAUSE);
        self.attachments.get_or_default(self.id(row)).list.push(attached);
    }

    /// Drops a component that has been detached. Returns its actor's row if that now has no attached components.
    pub fn drop_detached(&mut self, Target { actor, part }: Target) -> Option<Row> {
        let list = &mut self.attachments.get_mut(actor)?.list;
        list.retain(|attached| attached.part != part);
        if !list.is_empty() {
            return None;
        }
        let row = self.row(actor)?;
        self.set_flags(row, RowFlags::ATTACHED, false);
        Some(row)
    }

    #[inline]
    pub fn info(&self, place: Place) -> PartInfo {
        self.layout(place.row).parts.get(place.part as usize).copied().unwrap_or_else(|| {
            let info = self.attached(place).expect(PLACE_IS_VALID).info;
            PartInfo { object: info.object, component: Some(info), field: None }
        })
    }

    #[inline]
    pub fn state(&self, place: Place) -> ObjectFlags {
        let pool = self.pool(place.row);
        match pool.states[pool.states_of(place.row.index)].get(place.part as usize) {
            Some(state) => *state,
            None => self.attached(place).expect(PLACE_IS_VALID).state,
        }
    }

    /// Sets or clears bits of an object's state, and returns whether that changed anything.
    #[inline]
    pub fn set_state(&mut self, place: Place, bits: ObjectFlags, on: bool) -> bool {
        if on && bits.intersects(ObjectFlags::IGNORES_PAUSE) {
            self.pool_mut(place.row).may_ignore_pause = true;
        }
        let state = if self.is_declared(place) {
            let pool = self.pool_mut(place.row);
            let first = pool.states_of(place.row.index).start;
            &mut pool.states[first + place.part as usize]
        } else {
            &mut self.attached_mut(place).expect(PLACE_IS_VALID).state
        };
        let before = *state;
        state.set(bits, on);
        *state != before
    }

    /// Returns the next object of the same actor, in attachment order, skipping detached ones. A loop that calls this
    /// holds no borrow of the store, so it can run hooks, and it sees what they attach and detach.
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

    /// Iterates over the actor and then its components.
    pub fn objects(&self, row: Row) -> impl Iterator<Item = Place> + Clone {
        std::iter::successors(Some(row.part(ACTOR)), |&place| self.next_object(place))
    }

    pub fn objects_of_type(&self, row: Row, type_id: TypeId) -> impl Iterator<Item = Place> {
        self.objects(row).filter(move |&place| self.info(place).object.type_id == type_id)
    }

    pub(super) fn wires(&self, place: Place) -> &[Wire] {
        self.attached(place).map_or_else(|| self.info(place).wires(), |attached| &attached.wires)
    }

    /// Returns the sibling of one type that the component at `place` gets: the wired one, or else the first.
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

    #[inline]
    pub fn transform(&self, row: Row) -> Option<&Transform> {
        self.pool(row).column.transform(row.index)
    }

    /// Returns the words by which an error refers to an object.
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

const PLACE_IS_VALID: &str = "a place holds until the flush";
