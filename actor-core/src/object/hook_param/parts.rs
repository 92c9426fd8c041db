//! The tuples that `Live::parts` accepts. The compiler checks that each names only the transform and required siblings,
//! and none of them twice.
//!
//! A `where` clause cannot say that two types differ. So each type that a component may borrow gets a distinct
//! type-level number ([`PartOf::Number`]), and [`Differs`] is implemented for every pair of unequal numbers.

use super::fetch::{Fetch, ParamSource, WorldSource, required};
use super::kinds::{Borrow, ParamKind};
use crate::math::transform::Transform;
use crate::object::traits::Component;
use crate::object::type_key::TypeKey;
use crate::object::wiring::requires::{Next, Requires, Zero};
use crate::world::World;

/// A tuple that `Owner` can borrow through [`Live::parts`](crate::Live::parts).
#[diagnostic::on_unimplemented(
    message = "`parts` cannot borrow `{Self}`",
    label = "write a tuple of `Transform` and required siblings, such as `(Transform, Motor)` or `(Motor,)`"
)]
pub trait Parts<Owner: 'static> {
    type Borrowed<'a>;
    fn borrow(source: WorldSource<'_>) -> Self::Borrowed<'_>;
}

/// One member of a [`Parts`] tuple.
#[diagnostic::on_unimplemented(
    message = "`{Owner}` does not declare that it requires `{Self}`",
    label = "`parts` takes `Transform` and required siblings",
    note = "declare it with `#[component(requires({Self}))]`"
)]
pub trait PartOf<Owner>: 'static {
    /// Zero for the transform, and one more than its `Requires::__Number` for a sibling.
    type Number;

    const BORROW: Borrow;

    fn take<'a>(fetch: &mut impl Fetch<'a>, index: usize) -> Option<&'a mut Self>;
}

#[diagnostic::do_not_recommend]
impl<Owner> PartOf<Owner> for Transform {
    type Number = Zero;

    const BORROW: Borrow = Borrow::new(ParamKind::Transform, TypeKey::foreign::<Self>());

    #[inline(always)]
    fn take<'a>(fetch: &mut impl Fetch<'a>, index: usize) -> Option<&'a mut Self> {
        fetch.transform(index)
    }
}

#[diagnostic::do_not_recommend]
impl<Owner: Requires<C>, C: Component> PartOf<Owner> for C {
    type Number = Next<Owner::__Number>;

    const BORROW: Borrow = Borrow::new(ParamKind::Sibling, C::__KEY);

    #[inline(always)]
    fn take<'a>(fetch: &mut impl Fetch<'a>, index: usize) -> Option<&'a mut Self> {
        fetch.part(index)
    }
}

/// Holds if the type-level numbers `Self` and `Number` are unequal. `T` is only for the error message.
#[diagnostic::on_unimplemented(message = "`{T}` is borrowed twice", label = "name each type once")]
pub trait Differs<Number, T> {}
#[diagnostic::do_not_recommend]
impl<N, T> Differs<Next<N>, T> for Zero {}
#[diagnostic::do_not_recommend]
impl<N, T> Differs<Zero, T> for Next<N> {}
#[diagnostic::do_not_recommend]
impl<N: Differs<M, T>, M, T> Differs<Next<M>, T> for Next<N> {}

/// Implements `Parts` for one size of tuple. Each member comes with its fetch index and the members before it.
macro_rules! parts {
    ($($part:ident $index:literal [$($earlier:ident)*])*) => {
        impl<Owner: Component, $($part: PartOf<Owner>),*> Parts<Owner> for ($($part,)*)
        where
            $($($part::Number: Differs<$earlier::Number, $part>,)*)*
        {
            type Borrowed<'a> = (&'a mut Owner, $(&'a mut $part),*);

            #[inline]
            fn borrow(source: WorldSource<'_>) -> Self::Borrowed<'_> {
                let borrows = const { &[Borrow::NONE, $($part::BORROW),*] };
                if World::warns_of_mistakes() && Borrow::any(borrows, ParamKind::Transform) {
                    source.0.warn_if_no_transform(source.1);
                }
                let (me, mut fetch) = source.borrow(borrows);
                (me, $(required($part::take(&mut fetch, $index))),*)
            }
        }
    };
}

parts!(A 1 []);
parts!(A 1 [] B 2 [A]);
parts!(A 1 [] B 2 [A] C 3 [A B]);
parts!(A 1 [] B 2 [A] C 3 [A B] D 4 [A B C]);
parts!(A 1 [] B 2 [A] C 3 [A B] D 4 [A B C] E 5 [A B C D]);
parts!(A 1 [] B 2 [A] C 3 [A B] D 4 [A B C] E 5 [A B C D] F 6 [A B C D E]);
