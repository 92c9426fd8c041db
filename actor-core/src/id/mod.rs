//! Generational ids and typed handles for actors and components, and the ids of timers and streamed levels.

#[cfg(feature = "serde")]
pub(crate) mod links;
#[cfg(feature = "serde")]
pub(crate) mod mentions;
#[cfg(feature = "serde")]
pub(crate) mod remap;

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

/// An object's index within its actor. The actor itself is 0, then come its declared components, and then those
/// attached at run time. An actor never reuses an index.
pub(crate) type Part = u32;

/// The part that is the actor itself.
pub(crate) const ACTOR: Part = 0;

/// Names an actor of any type.
///
/// Once its actor has left, an id resolves to nothing for good, and the default id never resolves.
/// Ids sort in an order that is the same on every run, but is not spawn order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ActorId {
    /// The index of the actor's slot, which is reused after the actor has gone.
    pub(crate) slot: u32,
    /// Distinguishes the successive occupants of a slot. It starts at 1, so that the default id never matches.
    pub(crate) generation: u32,
}

impl fmt::Debug for ActorId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}.{}", self.slot, self.generation)
    }
}

impl ActorId {
    /// A number that sorts as the id does.
    #[inline]
    pub(crate) fn sort_key(self) -> u64 {
        u64::from(self.slot) << 32 | u64::from(self.generation)
    }
}

/// Names an actor of type `A`: an [`ActorId`] that knows what it points at.
///
/// ```
/// # use actor_core::prelude::*;
/// #[derive(Actor, Default)]
/// struct Ship { transform: Transform, fuel: u32 }
///
/// let mut game = Game::new(Level::new("space"))?;
/// let ship: Handle<Ship> = game.world_mut().spawn(Ship::default());
/// game.world_mut()[ship].fuel = 9;
///
/// game.world_mut().destroy(ship);
/// game.step(0.0)?;
/// assert!(game.world().get(ship).is_none());
/// # Ok::<(), Error>(())
/// ```
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(transparent, bound = ""))]
pub struct Handle<A> {
    id: ActorId,
    #[cfg_attr(feature = "serde", serde(skip))]
    of: PhantomData<fn() -> A>,
}

impl<A> Handle<A> {
    #[inline]
    pub(crate) const fn new(id: ActorId) -> Self {
        Self { id, of: PhantomData }
    }

    /// The untyped id of the same actor.
    #[inline]
    pub const fn id(self) -> ActorId {
        self.id
    }

    /// Names one of this actor's component fields, given its key from `A::COMPONENTS`.
    pub const fn component<Owner: Is<A>, C>(
        self,
        key: ComponentKey<Owner, C>,
    ) -> ComponentHandle<C> {
        ComponentHandle::new(ComponentId { actor: self.id, part: key.id.part, owner: key.id.owner })
    }
}

/// A type equality bound, which only `A` implements. It gives a clearer compile error than a type mismatch would.
#[diagnostic::on_unimplemented(
    message = "this key is for a field of `{Self}`, but the actor is a `{A}`",
    label = "take the key from `{A}::COMPONENTS`"
)]
pub trait Is<A> {}

#[diagnostic::do_not_recommend]
impl<A> Is<A> for A {}

/// Names a component of any type, declared or attached. The default never resolves.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ComponentId {
    pub(crate) actor: ActorId,
    pub(crate) part: Part,
    /// A hash of the actor type's name, which keeps one type's key from equalling a handle to
    /// the same part of another type.
    pub(crate) owner: u32,
}

impl ComponentId {
    /// The actor that the component is on.
    pub const fn actor(self) -> ActorId {
        self.actor
    }
}

impl fmt::Debug for ComponentId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Target::from(*self).fmt(f)
    }
}

/// Names a component of type `C`: a [`ComponentId`] that knows what it points at.
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(transparent, bound = "")
)]
pub struct ComponentHandle<C> {
    id: ComponentId,
    #[cfg_attr(feature = "serde", serde(skip))]
    of: PhantomData<fn() -> C>,
}

impl<C> ComponentHandle<C> {
    #[inline]
    pub(crate) const fn new(id: ComponentId) -> Self {
        Self { id, of: PhantomData }
    }

    /// The untyped id of the same component.
    pub const fn id(self) -> ComponentId {
        self.id
    }

    /// The actor that the component is on.
    pub const fn actor(self) -> ActorId {
        self.id.actor
    }
}

/// Names a component field of the actor type `A`. The keys are in `A::COMPONENTS`.
///
/// A key equals a component's handle or id when that component is this field of any `A`.
pub struct ComponentKey<A, C> {
    id: FieldId,
    of: PhantomData<fn() -> (A, C)>,
}

/// The part of a [`ComponentId`] that is the same for every actor of one type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct FieldId {
    part: Part,
    owner: u32,
}

impl<A, C> ComponentKey<A, C> {
    pub(crate) const fn new(part: Part, owner: u32) -> Self {
        Self { id: FieldId { part, owner }, of: PhantomData }
    }

    pub(crate) const fn part(self) -> Part {
        self.id.part
    }
}

/// An actor or a component. Any handle or id converts into one.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Target {
    pub(crate) actor: ActorId,
    pub(crate) part: Part,
}

impl Target {
    /// The actor itself, or the one that the component is on.
    pub const fn actor(self) -> ActorId {
        self.actor
    }
}

/// What a message can be sent to: whatever converts into a [`Target`].
#[diagnostic::on_unimplemented(
    message = "a message cannot be sent to `{Self}`",
    label = "expected a handle or an id",
    note = "for `this`, write `this.id()`; for the `Option` from `find`, unwrap it with `?` or `if let`",
    note = "`publish` and `subscribe` take the source first, and a listener is an object with an `on_…` hook, not a closure"
)]
pub trait Recipient: Into<Target> {}

#[diagnostic::do_not_recommend]
impl<T: Into<Target>> Recipient for T {}

impl fmt::Debug for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.part {
            ACTOR => self.actor.fmt(f),
            part => write!(f, "{:?}/{part}", self.actor),
        }
    }
}

/// Implements the standard traits for a typed handle by forwarding to its `id`. A derive would wrongly require each
/// trait of the type parameters too.
macro_rules! impl_id_traits {
    ($name:ident<$($param:ident),*>) => {
        impl<$($param),*> Clone for $name<$($param),*> {
            fn clone(&self) -> Self {
                *self
            }
        }
        impl<$($param),*> Copy for $name<$($param),*> {}
        impl<$($param),*> PartialEq for $name<$($param),*> {
            fn eq(&self, other: &Self) -> bool {
                self.id == other.id
            }
        }
        impl<$($param),*> Eq for $name<$($param),*> {}
        impl<$($param),*> PartialOrd for $name<$($param),*> {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                Some(self.cmp(other))
            }
        }
        impl<$($param),*> Ord for $name<$($param),*> {
            fn cmp(&self, other: &Self) -> Ordering {
                self.id.cmp(&other.id)
            }
        }
        impl<$($param),*> Hash for $name<$($param),*> {
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.id.hash(state);
            }
        }
        impl<$($param),*> fmt::Debug for $name<$($param),*> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.id.fmt(f)
            }
        }
    };
}

impl_id_traits!(Handle<A>);
impl_id_traits!(ComponentHandle<C>);
impl_id_traits!(ComponentKey<A, C>);

/// Implements `PartialEq` between two types, in both directions.
macro_rules! impl_symmetric_eq {
    (<$($param:ident),*> |$a:ident: $left:ty, $b:ident: $right:ty| $equal:expr) => {
        impl<$($param),*> PartialEq<$right> for $left {
            fn eq(&self, $b: &$right) -> bool {
                let $a = self;
                $equal
            }
        }
        impl<$($param),*> PartialEq<$left> for $right {
            fn eq(&self, other: &$left) -> bool {
                other == self
            }
        }
    };
}

impl_symmetric_eq!(<A> |handle: Handle<A>, id: ActorId| handle.id == *id);
impl_symmetric_eq!(<C> |handle: ComponentHandle<C>, id: ComponentId| handle.id == *id);
impl_symmetric_eq!(<A, C> |key: ComponentKey<A, C>, handle: ComponentHandle<C>| *key == handle.id);
impl_symmetric_eq!(<A, C> |key: ComponentKey<A, C>, id: ComponentId| {
    key.id == FieldId { part: id.part, owner: id.owner }
});

impl<A> Default for Handle<A> {
    fn default() -> Self {
        Self::new(ActorId::default())
    }
}

impl<C> Default for ComponentHandle<C> {
    fn default() -> Self {
        Self::new(ComponentId::default())
    }
}

impl<A> From<Handle<A>> for ActorId {
    #[inline]
    fn from(handle: Handle<A>) -> Self {
        handle.id
    }
}

impl<C> From<ComponentHandle<C>> for ComponentId {
    fn from(handle: ComponentHandle<C>) -> Self {
        handle.id
    }
}

impl<T: Into<ActorId>> From<T> for Target {
    #[inline]
    fn from(actor: T) -> Self {
        Self { actor: actor.into(), part: ACTOR }
    }
}

impl From<ComponentId> for Target {
    #[inline]
    fn from(id: ComponentId) -> Self {
        Self { actor: id.actor, part: id.part }
    }
}

impl<C> From<ComponentHandle<C>> for Target {
    #[inline]
    fn from(handle: ComponentHandle<C>) -> Self {
        handle.id.into()
    }
}

/// Names a timer, for [`World::cancel`](crate::World::cancel). The default names none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TimerId(pub(crate) u64);

/// Names a running [sequence](macro@crate::behavior#sequences), for `wait!` and
/// [`World::stop_sequence`](crate::World::stop_sequence). The default names none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SequenceId(pub(crate) u64);

/// Names a streamed level, for [`World::stream_out`](crate::World::stream_out). The default names
/// none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SublevelId(pub(crate) u64);

/// Hashes a name with 32-bit FNV-1a, which can run at compile time and is the same in every build.
pub(crate) const fn name_hash(name: &str) -> u32 {
    let mut hash: u32 = 0x811c_9dc5;
    let mut rest = name.as_bytes();
    while let [byte, tail @ ..] = rest {
        hash = (hash ^ *byte as u32).wrapping_mul(0x0100_0193);
        rest = tail;
    }
    hash
}

/// Tells whether an actor is written to a save.
#[cfg(feature = "serde")]
pub(crate) type IsKept<'a> = &'a dyn Fn(ActorId) -> bool;
