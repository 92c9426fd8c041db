//! Reaching actors and components through an interface.

use std::any::TypeId;

use crate::id::Target;
use crate::object::interface::{Casts, Implementor, Interface, implementor_at};
use crate::object::type_info::ObjectInfo;
use crate::world::World;
use crate::world::call_stack::Call;
use crate::world::storage::flags::RowFlags;
use crate::world::storage::layout::Layout;
use crate::world::storage::place::Place;

/// [Interfaces](macro@crate::interface). Given an actor, these take the actor if it implements `I`, and otherwise its
/// first component that does. Like [`get`](Self::get), they ignore switches.
impl World {
    /// The object as a `&dyn I`, if it is there and implements `I`.
    #[inline]
    pub fn interface<I: Interface + ?Sized>(&self, target: impl Into<Target>) -> Option<&I> {
        let (place, casts) = self.locate_interface::<I>(target.into())?;
        Some((casts.shared)(self.store.any_object(place)?))
    }

    /// As [`interface`](Self::interface), to change.
    #[inline]
    pub fn interface_mut<I: Interface + ?Sized>(
        &mut self,
        target: impl Into<Target>,
    ) -> Option<&mut I> {
        let (place, casts) = self.locate_interface::<I>(target.into())?;
        Some((casts.exclusive)(self.store_mut().any_object(place)?))
    }

    /// A handle to the object, which borrows nothing and can also call the methods that take `this`.
    #[inline]
    pub fn implementor<I: Interface + ?Sized>(
        &self,
        target: impl Into<Target>,
    ) -> Option<Implementor<I>> {
        let Target { actor, part } = target.into();
        let place = self.store.row(actor)?.part(part);
        let (place, _) = self.store.implementor(place, TypeId::of::<I>())?;
        Some(implementor_at(Target { actor, part: place.part }))
    }

    /// Every actor and component that implements `I`, in spawn order and then attachment order. It leaves out deferred
    /// and destroyed actors.
    pub fn implementors<I: Interface + ?Sized>(&self) -> Vec<Target> {
        self.implementors_of(TypeId::of::<I>())
    }

    fn implementors_of(&self, interface: TypeId) -> Vec<Target> {
        let store = &self.store;
        let implements = |object: &ObjectInfo| object.implementation(interface).is_some();
        let has_one = |layout: &Layout| {
            layout.implementations.iter().any(|it| it.1.interface.id == interface)
        };
        let selection = store.select(has_one, implements);
        let (has_attached, mut found) = (selection.has_attached(), Vec::new());
        for row in selection.rows_unless(RowFlags::ABSENT) {
            for &(part, implementation) in &store.layout(row).implementations {
                if implementation.interface.id == interface {
                    found.push(store.target(row.part(part)));
                }
            }
            for attached in if has_attached { store.attached_to(row) } else { &[] } {
                if !attached.is_detached() && implements(attached.info.object) {
                    found.push(store.target(row.part(attached.part)));
                }
            }
        }
        found
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn locate_interface<I: Interface + ?Sized>(
        &self,
        target: Target,
    ) -> Option<(Place, &'static Casts<I>)> {
        let place = self.store.row(target.actor)?.part(target.part);
        let (place, implementation) = self.store.implementor(place, TypeId::of::<I>())?;
        Some((place, implementation.casts()?))
    }
}

/// Calls a method of an [`Implementor`] that takes `this`. `name` is the method's, for the error about nesting.
#[inline]
pub fn call_with_world<I: Interface + ?Sized, R>(
    world: &mut World,
    target: Target,
    name: &'static str,
    call: impl FnOnce(&'static I::__Calls, &mut World, Place) -> R,
) -> Option<R> {
    let (place, casts) = world.locate_interface::<I>(target)?;
    world.nested(Call::new("call", name), |world| {
        world.call_stack.set_running(place);
        call(casts.calls, world, place)
    })
}
