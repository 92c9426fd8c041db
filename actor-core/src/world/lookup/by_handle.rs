//! Reaching one actor or component through its handle or id.

use std::any::TypeId;
use std::ops::{Index, IndexMut};

use crate::id::{ACTOR, ActorId, ComponentHandle, ComponentId, Handle, Target};
use crate::object::live::{Live, live};
use crate::object::traits::{Actor, Component, Object};
use crate::world::World;
use crate::world::storage::place::Place;

/// A handle or id that can refer to a `T`: its `Handle` or `ComponentHandle`, or an untyped id.
///
/// An [`ActorId`] names the actor if `T` is an actor type, and otherwise its first `T` component.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot name a `{T}`",
    label = "expected a handle to a `{T}`, or an id",
    note = "to get a component from an actor's handle, write `world.component::<{T}>(handle)`"
)]
pub trait Names<T>: Into<Target> + sealed::Sealed {}

mod sealed {
    pub trait Sealed {}
}

impl<A> sealed::Sealed for Handle<A> {}
impl<C> sealed::Sealed for ComponentHandle<C> {}
impl sealed::Sealed for ActorId {}
impl sealed::Sealed for ComponentId {}
impl<A> Names<A> for Handle<A> {}
impl<C> Names<C> for ComponentHandle<C> {}
impl<T> Names<T> for ActorId {}
impl<T> Names<T> for ComponentId {}

/// Access by handle. It works on an actor that is deferred or destroyed, until the actor leaves.
impl World {
    /// Returns the place that `target` names when it is used as a `T`. The caller must still check the object's type,
    /// by downcasting.
    #[inline]
    fn locate<T: Object>(&self, target: Target) -> Option<Place> {
        match (const { T::__OBJECT.is_actor }, target.part) {
            (true, ACTOR) => Some(self.store.row(target.actor)?.part(ACTOR)),
            (true, _) => None,
            (false, ACTOR) => {
                self.store.objects_of_type(self.store.row(target.actor)?, TypeId::of::<T>()).next()
            }
            (false, _) => self.store.place(target),
        }
    }

    /// The actor or component, if it is there and is a `T`.
    #[inline]
    pub fn get<T: Object>(&self, handle: impl Names<T>) -> Option<&T> {
        self.store.object(self.locate::<T>(handle.into())?)
    }

    /// As [`get`](Self::get), to change.
    #[inline]
    pub fn get_mut<T: Object>(&mut self, handle: impl Names<T>) -> Option<&mut T> {
        let place = self.locate::<T>(handle.into())?;
        self.store_mut().object(place)
    }

    /// The actor or component along with the world, to call one of its helpers that takes `this`.
    ///
    /// ```
    /// # use actor_core::prelude::*;
    /// #[derive(Actor, Default)]
    /// struct Barrel { transform: Transform }
    ///
    /// impl Barrel {
    ///     fn explode(this: &mut Live<Self>) {
    ///         this.destroy();
    ///     }
    /// }
    ///
    /// # let mut game = Game::new(Level::new("yard"))?;
    /// # let world = game.world_mut();
    /// let barrel = world.spawn(Barrel::default());
    /// if let Some(mut barrel) = world.live(barrel) {
    ///     Barrel::explode(&mut barrel);
    /// }
    /// assert!(!world.is_alive(barrel));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn live<T: Object>(&mut self, handle: impl Names<T>) -> Option<Live<'_, T>> {
        let place = self.locate::<T>(handle.into())?;
        self.store.object::<T>(place)?;
        Some(live(self, place))
    }

    /// Two objects at once, to change. `None` if one is not there, or if they are the same, or if
    /// one is a component of the other.
    pub fn get_pair_mut<A: Object, B: Object>(
        &mut self,
        a: impl Names<A>,
        b: impl Names<B>,
    ) -> Option<(&mut A, &mut B)> {
        let (a, b) = (self.locate::<A>(a.into())?, self.locate::<B>(b.into())?);
        let [a, b] = self.store_mut().pair([a, b]);
        Some((a?.downcast_mut()?, b?.downcast_mut()?))
    }

    /// The typed handle for an id, if the actor is an `A`.
    pub fn cast<A: Actor>(&self, id: impl Into<ActorId>) -> Option<Handle<A>> {
        let id = id.into();
        self.get::<A>(id).map(|_| Handle::new(id))
    }

    /// The actor's first component of type `C`, enabled or not.
    pub fn component<C: Component>(&self, id: impl Into<ActorId>) -> Option<&C> {
        self.get(id.into())
    }

    /// As [`component`](Self::component), to change.
    pub fn component_mut<C: Component>(&mut self, id: impl Into<ActorId>) -> Option<&mut C> {
        self.get_mut(id.into())
    }

    /// A handle to the actor's first component of type `C`. Unlike a reference, it can be kept while the world
    /// changes.
    pub fn component_handle<C: Component>(
        &self,
        id: impl Into<ActorId>,
    ) -> Option<ComponentHandle<C>> {
        self.components(id).next().map(|(handle, _)| handle)
    }

    /// All the actor's components of type `C`, in attachment order.
    pub fn components<C: Component>(
        &self,
        id: impl Into<ActorId>,
    ) -> impl Iterator<Item = (ComponentHandle<C>, &C)> {
        let store = &self.store;
        (store.row(id.into()).into_iter())
            .flat_map(|row| store.objects_of_type(row, TypeId::of::<C>()))
            .filter_map(|at| {
                Some((ComponentHandle::new(store.component_id(at)), store.object(at)?))
            })
    }

    /// All the actor's components, of whatever type, in attachment order.
    pub fn component_ids(&self, id: impl Into<ActorId>) -> impl Iterator<Item = ComponentId> {
        let objects = self.store.row(id.into()).into_iter().flat_map(|row| self.store.objects(row));
        objects.skip(1).map(|place| self.store.component_id(place))
    }

    /// The name of the object's type: its struct's, unless the `name` option gives another.
    pub fn type_name(&self, target: impl Into<Target>) -> Option<&'static str> {
        Some(self.store.info(self.store.place(target.into())?).object.name)
    }
}

macro_rules! index_by {
    ($handle:ident: $bound:ident) => {
        /// # Panics
        /// If the handle is stale. [`World::get`] gives `None` instead.
        impl<T: $bound> Index<$handle<T>> for World {
            type Output = T;

            #[inline]
            #[track_caller]
            fn index(&self, handle: $handle<T>) -> &T {
                let Some(found) = self.get(handle) else {
                    panic_stale(T::__OBJECT.name, handle.into())
                };
                found
            }
        }

        impl<T: $bound> IndexMut<$handle<T>> for World {
            #[inline]
            #[track_caller]
            fn index_mut(&mut self, handle: $handle<T>) -> &mut T {
                let Some(found) = self.get_mut(handle) else {
                    panic_stale(T::__OBJECT.name, handle.into())
                };
                found
            }
        }
    };
}

index_by!(Handle: Actor);
index_by!(ComponentHandle: Component);

#[cold]
#[track_caller]
fn panic_stale(name: &str, target: Target) -> ! {
    let refresh = match target.part {
        ACTOR => ", and `#[find(refresh)]` for a field that is to find a replacement",
        _ => "",
    };
    panic!(
        "the handle {target:?} names no `{name}`; use `world.get(..)` where it may be stale{refresh}"
    )
}
