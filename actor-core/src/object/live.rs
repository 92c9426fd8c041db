//! `Live`, the `this` parameter of a hook that reaches the world.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use super::hook_param::fetch::WorldSource;
use super::hook_param::parts::Parts;
use super::interface::{Implementor, Interface, implementor_at};
use super::traits::{Actor, Component, Object};
use super::type_key::TypeKey;
use crate::error::Error;
use crate::id::{ACTOR, ActorId, ComponentHandle, ComponentId, ComponentKey, Handle, Is, Part};
use crate::math::transform::Transform;
use crate::object::wiring::requires::Requires;
use crate::world::World;
use crate::world::storage::place::{Place, Row};
use crate::world::storage::store_mut::StoreMut;

/// An actor or component together with the whole world: the `this` of a hook.
///
/// It derefs to the struct, so `this.speed` reads a field, while `this.world` reaches everything
/// else. It holds no borrow of the struct, and finds it anew at each use. So whatever the hook calls
/// may change the same actor, and a `Live` works to the end of its hook even if its object is
/// destroyed or detached.
///
/// ```
/// # use actor_core::prelude::*;
/// #[derive(Actor, Default)]
/// struct Shot { transform: Transform }
///
/// #[derive(Actor, Default)]
/// struct Turret { transform: Transform, fired: u32 }
///
/// #[behavior]
/// impl Turret {
///     fn tick(this: &mut Live<Self>) {
///         this.world.spawn(Shot::default().at(this.transform.position));
///         this.fired += 1;
///         if this.fired == 3 {
///             this.destroy();
///         }
///     }
/// }
/// ```
pub struct Live<'w, T> {
    /// The world, with this object in it.
    pub world: &'w mut World,
    __place: Place,
    __of: PhantomData<fn() -> T>,
}

/// Makes the `Live` of the object at `place`, which must be a `T`.
#[inline(always)]
pub fn live<T>(world: &mut World, place: Place) -> Live<'_, T> {
    Live { world, __place: place, __of: PhantomData }
}

// These are free functions because a method of `Live` would shadow any method of the same name on the user's struct.

/// Returns where the object is now.
#[inline(always)]
pub(crate) fn current_place<T>(this: &Live<'_, T>) -> Place {
    this.world.store().current_row(this.__place.row).part(this.__place.part)
}

fn sibling_place<T>(this: &Live<'_, T>, sibling: &TypeKey) -> Place {
    this.world.store().bound_sibling(current_place(this), sibling).expect(STILL_STORED)
}

/// What [`Live::sibling_handle`] accepts: a component, or an interface.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is neither a component nor an interface",
    label = "expected a type that this component `requires`"
)]
pub trait Sibling {
    /// A `ComponentHandle` or an `Implementor`.
    type Handle;

    #[doc(hidden)]
    const __SIBLING: TypeKey;

    #[doc(hidden)]
    fn __handle(id: ComponentId) -> Self::Handle;
}

#[diagnostic::do_not_recommend]
impl<C: Component> Sibling for C {
    type Handle = ComponentHandle<C>;

    const __SIBLING: TypeKey = C::__KEY;

    #[inline]
    fn __handle(id: ComponentId) -> ComponentHandle<C> {
        ComponentHandle::new(id)
    }
}

/// `Sibling::__handle` for an interface.
#[inline]
pub fn sibling_implementor<I: Interface + ?Sized>(id: ComponentId) -> Implementor<I> {
    implementor_at(id.into())
}

/// The fallback of `deref`, for an object whose actor is deferred or has moved since the `Live` was made.
#[cold]
#[inline(never)]
fn moved<T: Object>(world: &World, row: Row, part: Part) -> &T {
    world.store().object(world.store().current_row(row).part(part)).expect(STILL_STORED)
}

/// As `moved`, for `deref_mut` of an actor. Neither takes the `Live` itself, so that it can stay in registers.
#[cold]
#[inline(never)]
fn moved_actor_mut<A: Object>(store: StoreMut<'_>, row: Row) -> &mut A {
    let row = store.store().current_row(row);
    store.object(row.part(ACTOR)).expect(STILL_STORED)
}

const STILL_STORED: &str = "objects stay in storage until the flush, which no `Live` outlasts";

impl<T: Object> Deref for Live<'_, T> {
    type Target = T;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn deref(&self) -> &T {
        let (store, Place { row, part }) = (self.world.store(), self.__place);
        let found = if const { T::__OBJECT.is_actor } {
            store.pool(row).column.get_in_main(row.index)
        } else {
            store.object(self.__place)
        };
        found.unwrap_or_else(|| moved(self.world, row, part))
    }
}

impl<T: Object> DerefMut for Live<'_, T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn deref_mut(&mut self) -> &mut T {
        if const { T::__OBJECT.is_actor } {
            let row = self.__place.row;
            self.world
                .store_mut()
                .actor_in_main(row)
                .unwrap_or_else(|store| moved_actor_mut(store, row))
        } else {
            let place = current_place(self);
            self.world.store_mut().object(place).expect(STILL_STORED)
        }
    }
}

impl<T: Object + fmt::Debug> fmt::Debug for Live<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        T::fmt(self, f)
    }
}

impl<T: Object> Live<'_, T> {
    /// The id of this actor, or of the actor that this component is on.
    #[inline]
    pub fn id(&self) -> ActorId {
        self.world.store().id(self.__place.row)
    }

    /// Destroys this actor, or the actor that this component is on. See [`World::destroy`].
    #[inline]
    pub fn destroy(&mut self) {
        self.world.destroy(self.id());
    }

    /// The plain struct, for borrowing two of its fields at once, or for many accesses in a row.
    #[inline]
    pub fn me(&mut self) -> &mut T {
        self
    }
}

impl<A: Actor> Live<'_, A> {
    /// This actor's handle.
    pub fn handle(&self) -> Handle<A> {
        Handle::new(self.id())
    }

    /// Attaches a component to this actor.
    ///
    /// # Errors
    /// As [`World::attach`].
    pub fn attach<C: Component>(&mut self, component: C) -> Result<ComponentHandle<C>, Error> {
        self.world.attach(self.id(), component)
    }

    /// Enables or disables a component field, named by its key in `Self::COMPONENTS`.
    pub fn set_enabled<Owner: Is<A>, C>(&mut self, key: ComponentKey<Owner, C>, enabled: bool) {
        self.world.set_enabled(self.handle().component(key), enabled);
    }

    /// One of this actor's component fields along with the world, to call a helper of that component which takes `this`.
    ///
    /// It is written `Live::component(this, key)`, so that it hides no method of the actor.
    ///
    /// ```
    /// # use actor_core::prelude::*;
    /// # #[derive(Actor, Default)] struct Shot { transform: Transform }
    /// #[component]
    /// struct Gun { ammo: u32 }
    ///
    /// impl Gun {
    ///     fn fire(this: &mut Live<Self>) {
    ///         this.ammo -= 1;
    ///         this.world.spawn(Shot::default().at(this.world_transform().position));
    ///     }
    /// }
    ///
    /// #[derive(Actor)]
    /// struct Sentry { transform: Transform, #[component(Gun { ammo: 5 })] gun: Gun }
    ///
    /// #[behavior]
    /// impl Sentry {
    ///     fn begin_play(this: &mut Live<Self>) {
    ///         Gun::fire(&mut Live::component(this, Self::COMPONENTS.gun));
    ///     }
    /// }
    /// # let game = Game::new(Level::new("gate").actor(Sentry::default()))?;
    /// # assert_eq!(game.world().iter::<Sentry>().next().unwrap().1.gun.ammo, 4);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn component<Owner: Is<A>, C: Component>(
        this: &mut Self,
        key: ComponentKey<Owner, C>,
    ) -> Live<'_, C> {
        let row = current_place(this).row;
        live(this.world, row.part(key.part()))
    }
}

impl<T: Component> Live<'_, T> {
    /// This component's id.
    #[inline]
    pub fn component_id(&self) -> ComponentId {
        self.world.store().component_id(self.__place)
    }

    /// Removes this component from its actor.
    ///
    /// # Errors
    /// As [`World::detach`].
    pub fn detach(&mut self) -> Result<(), Error> {
        self.world.detach(self.component_id())
    }

    /// The actor that this component is on, if that is an `A`.
    pub fn actor<A: Actor>(&self) -> Option<&A> {
        self.world.get(self.id())
    }

    /// The actor's transform. On a controller or game mode without one, it is the identity.
    #[inline]
    pub fn transform(&self) -> &Transform {
        self.world.store().transform(current_place(self).row).unwrap_or(&Transform::IDENTITY)
    }

    /// The actor's transform, to change. On an actor without one, changes are not kept, and a debug build logs a
    /// warning.
    #[inline]
    pub fn transform_mut(&mut self) -> &mut Transform {
        let place = current_place(self);
        if World::warns_of_mistakes() {
            self.world.warn_if_no_transform(place);
        }
        self.world.store_mut().transform_or_spare(place.row)
    }

    /// Where this component is in the world, with its `offset` and every parent applied. It is a copy,
    /// so changing it moves nothing.
    pub fn world_transform(&self) -> Transform {
        self.world.world_transform_at(current_place(self))
    }

    /// A sibling that this component requires.
    #[inline]
    pub fn sibling<C: Component>(&self) -> &C
    where
        T: Requires<C>,
    {
        self.world.store().object(sibling_place(self, const { &C::__KEY })).expect(STILL_STORED)
    }

    /// A sibling that this component requires, to change.
    #[inline]
    pub fn sibling_mut<C: Component>(&mut self) -> &mut C
    where
        T: Requires<C>,
    {
        let place = sibling_place(self, const { &C::__KEY });
        self.world.store_mut().object(place).expect(STILL_STORED)
    }

    /// A handle to a sibling that this component requires: the one that was wired to it. For `dyn I` it is an
    /// [`Implementor`].
    ///
    /// It is written `Live::sibling_handle::<C>(this)`, so that it hides no method of the component.
    #[inline]
    pub fn sibling_handle<C: Sibling + ?Sized>(this: &Self) -> C::Handle
    where
        T: Requires<C>,
    {
        C::__handle(this.world.store().component_id(sibling_place(this, const { &C::__SIBLING })))
    }

    /// This component along with a tuple of up to six others, each `Transform` or a required
    /// sibling, all borrowed at once.
    ///
    /// ```
    /// # use actor_core::prelude::*;
    /// #[component]
    /// struct Motor { speed: f32 }
    ///
    /// #[component(requires(Motor))]
    /// struct Driver { distance: f32 }
    ///
    /// #[behavior]
    /// impl Driver {
    ///     fn tick(this: &mut Live<Self>, dt: f32) {
    ///         let (me, transform, motor) = this.parts::<(Transform, Motor)>();
    ///         transform.position.x += motor.speed * dt;
    ///         me.distance += motor.speed * dt;
    ///     }
    /// }
    /// ```
    #[inline]
    pub fn parts<P: Parts<T>>(&mut self) -> P::Borrowed<'_> {
        let place = current_place(self);
        P::borrow(WorldSource(self.world, place))
    }
}
