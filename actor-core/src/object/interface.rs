//! [`Interface`], the casts by which an object becomes one, and [`Implementor`], the handle that calls it.

use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::Deref;

use super::type_key::TypeKey;
use crate::id::Target;

/// The `dyn` type of a trait that has [`#[interface]`](macro@crate::interface). Never implement it by hand.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an interface",
    label = "expected `dyn` and a trait that has `#[interface]`",
    note = "`#[interface]` is not in the prelude: import it with `use actor_core::interface;`",
    note = "an actor or a component is reached by its own type, with `get`, `component` or `each`"
)]
pub trait Interface: 'static {
    #[doc(hidden)]
    const __KEY: TypeKey;

    /// A wrapper of a `Target`, which has the methods of an [`Implementor`].
    #[doc(hidden)]
    type __Methods: Methods;

    /// A `dyn` trait with the methods that take `this`.
    #[doc(hidden)]
    type __Calls: ?Sized + Sync + 'static;
}

#[allow(missing_docs, reason = "public only for generated code")]
mod private {
    use super::{Any, Interface, PhantomData, Target, TypeKey};

    pub trait Methods: Copy + Send + Sync + 'static {
        fn new(target: Target) -> Self;
        fn target(self) -> Target;
    }

    /// Implemented for each interface in a type's `implements`.
    pub trait Declares<I: ?Sized> {}

    /// An interface's supertrait asks for this, so an `impl` that the type does not declare is an error. The compiler
    /// shows the message only because `Self` here is not the type of that `impl`.
    #[diagnostic::on_unimplemented(
        message = "`{T}` has an `impl` of this interface, but does not declare it",
        label = "name the trait in `implements(..)`, in the `#[actor(..)]` or `#[component(..)]` of `{T}`"
    )]
    pub trait DeclaredBy<T> {}

    #[diagnostic::do_not_recommend]
    impl<I: ?Sized, T: Declares<I>> DeclaredBy<T> for I {}

    /// Holds for every object that implements the interface.
    pub trait ImplementedBy<T>: Interface {
        const CASTS: &'static Casts<Self>;
    }

    /// [`ImplementedBy`] with a message. `M` is `I::__Methods`. That is unknown for a trait that is no interface, which
    /// has its own error, and the compiler then picks the second impl.
    #[diagnostic::on_unimplemented(
        message = "`{Self}` declares the interface `{I}`, but has no `impl` of it",
        label = "implement the trait for `{Self}`, or remove it from `implements(..)`"
    )]
    pub trait Implements<I: ?Sized, M> {
        const CASTS: &'static (dyn Any + Sync);
    }

    #[diagnostic::do_not_recommend]
    impl<T, I: ImplementedBy<T> + ?Sized, M: Methods> Implements<I, M> for T {
        const CASTS: &'static (dyn Any + Sync) = I::CASTS;
    }

    #[diagnostic::do_not_recommend]
    impl<T, I: ?Sized> Implements<I, ()> for T {
        const CASTS: &'static (dyn Any + Sync) = &();
    }

    /// Turns the objects of one type into the interface `I`.
    pub struct Casts<I: Interface + ?Sized> {
        pub shared: fn(&dyn Any) -> &I,
        pub exclusive: fn(&mut dyn Any) -> &mut I,
        pub calls: &'static I::__Calls,
    }

    /// The type that implements `Interface::__Calls` for the objects of type `T`.
    pub struct CallsOf<T>(pub PhantomData<fn() -> T>);

    /// One entry of a type's `implements`.
    #[derive(Clone, Copy)]
    pub struct Implementation {
        pub(crate) interface: TypeKey,
        /// The `Casts` for that interface.
        casts: &'static (dyn Any + Sync),
    }

    impl Implementation {
        pub const fn new<I: Interface + ?Sized, T: Implements<I, I::__Methods>>() -> Self {
            Self { interface: I::__KEY, casts: T::CASTS }
        }

        #[inline(always)]
        pub(crate) fn casts<I: Interface + ?Sized>(&self) -> Option<&'static Casts<I>> {
            (self.casts as &dyn Any).downcast_ref()
        }
    }
}

pub use self::private::*;

/// A handle to an actor or component that implements the interface `I`, from
/// [`World::implementor`](crate::World::implementor). It borrows nothing, so it can be kept in a field and saved.
///
/// It has each method of the trait whose result borrows nothing. Each takes the world first, and returns an `Option`,
/// which is `None` if the object has gone. See [`#[interface]`](macro@crate::interface).
///
/// It converts into a [`Target`], so it can be sent to. The default names nothing.
pub struct Implementor<I: Interface + ?Sized>(I::__Methods);

impl<I: Interface + ?Sized> Deref for Implementor<I> {
    type Target = I::__Methods;

    #[inline]
    fn deref(&self) -> &I::__Methods {
        &self.0
    }
}

/// This is not an associated function, which could hide one of the interface's methods.
#[inline]
pub(crate) fn implementor_at<I: Interface + ?Sized>(target: Target) -> Implementor<I> {
    Implementor(Methods::new(target))
}

impl<I: Interface + ?Sized> From<Implementor<I>> for Target {
    #[inline]
    fn from(implementor: Implementor<I>) -> Self {
        implementor.0.target()
    }
}

impl<I: Interface + ?Sized> Clone for Implementor<I> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<I: Interface + ?Sized> Copy for Implementor<I> {}

impl<I: Interface + ?Sized> Default for Implementor<I> {
    fn default() -> Self {
        implementor_at(Target::default())
    }
}

impl<I: Interface + ?Sized> PartialEq for Implementor<I> {
    fn eq(&self, other: &Self) -> bool {
        self.0.target() == other.0.target()
    }
}

impl<I: Interface + ?Sized> Eq for Implementor<I> {}

impl<I: Interface + ?Sized> Hash for Implementor<I> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.target().hash(state);
    }
}

impl<I: Interface + ?Sized> fmt::Debug for Implementor<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.target().fmt(f)
    }
}

#[cfg(feature = "serde")]
impl<I: Interface + ?Sized> serde::Serialize for Implementor<I> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serde::Serialize::serialize(&self.0.target(), serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de, I: Interface + ?Sized> serde::Deserialize<'de> for Implementor<I> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        serde::Deserialize::deserialize(deserializer).map(implementor_at)
    }
}
