//! Filling in the parameters of a hook in the `&mut self` form.

use std::any::TypeId;

use super::request::Want;
use crate::input::Input;
use crate::math::transform::Transform;
use crate::object::traits::Object;
use crate::world::World;
use crate::world::storage::store::Place;

/// Where an object is, as far as such a hook needs to know.
pub trait Site<'a, T>: Sized {
    /// The first of `wanted` is the object's own type, and the others are its parameters'.
    fn lend<const N: usize>(self, wanted: &[TypeId; N]) -> (&'a mut T, impl Loan<'a>);
}

/// What a hook has borrowed besides itself, numbered as it was wanted.
pub trait Loan<'a> {
    fn take<T: 'static>(&mut self, index: usize) -> Option<&'a mut T>;

    fn input(&self) -> &'a Input;

    #[inline(always)]
    fn transform(&mut self, index: usize) -> Option<&'a mut Transform> {
        self.take(index)
    }
}

/// The loan of an actor's own hook.
impl<'a> Loan<'a> for &'a Input {
    fn take<T: 'static>(&mut self, _: usize) -> Option<&'a mut T> {
        None
    }

    #[inline(always)]
    fn input(&self) -> &'a Input {
        self
    }
}

/// The loan that comes of offering each part to each want.
pub(crate) struct Gathered<'a, const N: usize> {
    pub wants: [Want<'a>; N],
    input: &'a Input,
}

impl<'a, const N: usize> Gathered<'a, N> {
    #[inline(always)]
    pub fn new(wanted: &[TypeId; N], input: &'a Input) -> Self {
        Self { wants: std::array::from_fn(|index| Want::of_type(wanted[index])), input }
    }
}

impl<'a, const N: usize> Loan<'a> for Gathered<'a, N> {
    #[inline(always)]
    fn take<T: 'static>(&mut self, index: usize) -> Option<&'a mut T> {
        self.wants[index].take()
    }

    #[inline(always)]
    fn input(&self) -> &'a Input {
        self.input
    }
}

/// The object, for a hook that borrows nothing else.
#[inline(always)]
pub fn alone<'a, T: 'static>(site: impl Site<'a, T>) -> &'a mut T {
    site.lend(const { &[TypeId::of::<T>()] }).0
}

/// A part that cannot be missing.
#[inline(always)]
pub fn present<T>(part: Option<&mut T>) -> &mut T {
    match part {
        Some(part) => part,
        None => unreachable!("the wiring rules ensure a `{}`", std::any::type_name::<T>()),
    }
}

/// For a parameter that only reads.
#[inline(always)]
pub fn lowered<T>(part: Option<&mut T>) -> Option<&T> {
    part.map(|part| &*part)
}

/// Any object in a world.
pub struct InWorld<'w>(pub &'w mut World, pub Place);

impl<'a, T: Object> Site<'a, T> for InWorld<'a> {
    #[inline]
    fn lend<const N: usize>(self, wanted: &[TypeId; N]) -> (&'a mut T, impl Loan<'a>) {
        let Self(world, place) = self;
        world.touch(place.row);
        let mut loan = Gathered::new(wanted, &world.input);
        let me = if const { T::__OBJECT.is_actor || N == 1 } {
            world.store.object_mut(place)
        } else {
            world.store.lend(place, &mut loan.wants);
            loan.take(0)
        };
        (present(me), loan)
    }
}
