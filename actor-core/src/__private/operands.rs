//! Decides from the types of an assignment's operands whether their temporaries can be dropped before it.
//!
//! In `this.n += this.world.iter::<A>().next()?.1.n` the iterator borrows `this`, and must be dropped first. In
//! `this.name += this.name.to_uppercase().trim()` the operand borrows from a temporary, which must be kept.
//! `#[behavior]` cannot tell which it has, so it writes both forms, and starts each with a call of one of the [`Gates`].
//! The closed gate returns [`Infallible`]. The code after such a call is unreachable, and is not borrow-checked.
//!
//! No bound can say that a type holds no borrow. So temporaries are dropped for the types that are known to be
//! [`Owned`], and kept for all others, as the language itself would keep them.

use std::convert::Infallible;
use std::marker::PhantomData;
use std::ops::{self, Deref, Range, RangeFrom, RangeInclusive, RangeTo, RangeToInclusive};

use glam::{IVec2, Vec2};

use crate::id::{ActorId, ComponentHandle, ComponentId, Handle};

/// A type that borrows nothing, as far as can be told from its `Role` in an assignment.
pub trait Owned<Role> {}

/// Declares the role of the right side of each compound assignment. A type that can be on both sides of the operator
/// is a quantity, such as a number, a vector or a set of flags, and never a reference.
macro_rules! operator_roles {
    ($($role:ident: $operator:ident),*) => {$(
        pub struct $role;
        impl<T: ops::$operator> Owned<$role> for T {}
    )*};
}

operator_roles!(Add: AddAssign, Sub: SubAssign, Mul: MulAssign, Div: DivAssign, Rem: RemAssign);
operator_roles!(BitXor: BitXorAssign, BitAnd: BitAndAssign, BitOr: BitOrAssign);
operator_roles!(Shl: ShlAssign, Shr: ShrAssign);

/// The role of an index, and of a value that the assignment takes by reference.
pub struct Plain;

macro_rules! owned {
    ($($ty:ty),*) => {$(impl Owned<Plain> for $ty {})*};
}

owned!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize, f32, f64);
owned!(bool, char, String, Vec2, IVec2, ActorId, ComponentId);
impl<A> Owned<Plain> for Handle<A> {}
impl<C> Owned<Plain> for ComponentHandle<C> {}
impl<T: Owned<Plain>> Owned<Plain> for Range<T> {}
impl<T: Owned<Plain>> Owned<Plain> for RangeFrom<T> {}
impl<T: Owned<Plain>> Owned<Plain> for RangeInclusive<T> {}
impl<T: Owned<Plain>> Owned<Plain> for RangeTo<T> {}
impl<T: Owned<Plain>> Owned<Plain> for RangeToInclusive<T> {}
impl<T: Owned<Plain>, const N: usize> Owned<Plain> for [T; N] {}
impl<A: Owned<Plain>, B: Owned<Plain>> Owned<Plain> for (A, B) {}

// A list of operands and the list of their roles are both nested pairs that start with `()`.
impl Owned<()> for () {}
impl<Rest: Owned<Roles>, Roles, T: Owned<Role>, Role> Owned<(Roles, Role)> for (Rest, T) {}

/// A list of the types of operands, with their roles.
pub struct Operands<Types, Roles>(PhantomData<(Types, Roles)>);

pub const NONE: Operands<(), ()> = Operands(PhantomData);

impl<Types, Roles> Operands<Types, Roles> {
    #[inline(always)]
    pub fn and<T, Role>(self, _: &T, _: Role) -> Operands<(Types, T), (Roles, Role)> {
        Operands(PhantomData)
    }
}

impl<Types: Owned<Roles>, Roles> Operands<Types, Roles> {
    /// Sets the type of the gates. If the bound does not hold, the call goes through `Deref` to [`MayBorrow::decide`].
    #[inline(always)]
    pub fn decide(&self, _: Gates<Dropped>) {}
}

impl<Types, Roles> Deref for Operands<Types, Roles> {
    type Target = MayBorrow;

    fn deref(&self) -> &MayBorrow {
        &MayBorrow
    }
}

pub struct MayBorrow;

impl MayBorrow {
    pub fn decide(&self, _: Gates<Kept>) {}
}

/// What is done with the temporaries.
pub trait Decision {
    const KEEPS: bool;
    type With: Gate;
    type Without: Gate;
}

pub enum Kept {}
pub enum Dropped {}

impl Decision for Kept {
    const KEEPS: bool = true;
    type With = ();
    type Without = Infallible;
}

impl Decision for Dropped {
    const KEEPS: bool = false;
    type With = Infallible;
    type Without = ();
}

/// The result of a gate: `()` if it is open, and `Infallible` if it is closed.
pub trait Gate {
    fn pass() -> Self;
}

impl Gate for () {
    #[inline(always)]
    fn pass() {}
}

impl Gate for Infallible {
    fn pass() -> Self {
        unreachable!("`keeps_temporaries` leads to the open gate")
    }
}

/// The gates of the two forms of one assignment. `D` is inferred from a later call of `decide`.
pub struct Gates<D>(PhantomData<D>);

impl<D> Clone for Gates<D> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<D> Copy for Gates<D> {}

impl<D: Decision> Gates<D> {
    #[inline(always)]
    pub fn undecided() -> Self {
        Self(PhantomData)
    }

    #[inline(always)]
    pub fn keeps_temporaries(self) -> bool {
        D::KEEPS
    }

    #[inline(always)]
    pub fn with_temporaries(self) -> D::With {
        Gate::pass()
    }

    #[inline(always)]
    pub fn without_temporaries(self) -> D::Without {
        Gate::pass()
    }
}
