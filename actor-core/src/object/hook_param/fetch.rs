//! Filling in the parameters of a hook in the `&mut self` form.

use std::any::TypeId;

use super::request::PartRequest;
use crate::input::Input;
use crate::math::transform::Transform;
use crate::object::traits::Object;
use crate::world::World;
use crate::world::storage::store::Place;

/// Where an object is, as far as such a hook needs to know.
pub trait ParamSource<'a, T>: Sized {
    /// The first of `types` is the object's own type, and the others are its parameters'.
    fn borrow_parts<const N: usize>(self, types: &[TypeId; N]) -> (&'a mut T, impl Fetch<'a>);
}

/// What a hook has borrowed besides itself, numbered as it was wanted.
pub trait Fetch<'a> {
    fn take<T: 'static>(&mut self, index: usize) -> Option<&'a mut T>;

    fn input(&self) -> &'a Input;

    #[inline(always)]
    fn transform(&mut self, index: usize) -> Option<&'a mut Transform> {
        self.take(index)
    }
}

/// The loan of an actor's own hook.
impl<'a> Fetch<'a> for &'a Input {
    fn take<T: 'static>(&mut self, _: usize) -> Option<&'a mut T> {
        None
    }

    #[inline(always)]
    fn input(&self) -> &'a Input {
        self
    }
}

/// The loan that comes of offering each part to each want.
pub(crate) struct RequestedParts<'a, const N: usize> {
    pub requests: [PartRequest<'a>; N],
    input: &'a Input,
}

impl<'a, const N: usize> RequestedParts<'a, N> {
    #[inline(always)]
    pub fn new(types: &[TypeId; N], input: &'a Input) -> Self {
        Self { requests: std::array::from_fn(|index| PartRequest::of_type(types[index])), input }
    }
}

impl<'a, const N: usize> Fetch<'a> for RequestedParts<'a, N> {
    #[inline(always)]
    fn take<T: 'static>(&mut self, index: usize) -> Option<&'a mut T> {
        self.requests[index].take()
    }

    #[inline(always)]
    fn input(&self) -> &'a Input {
        self.input
    }
}

/// The object, for a hook that borrows nothing else.
#[inline(always)]
pub fn fetch_self<'a, T: 'static>(source: impl ParamSource<'a, T>) -> &'a mut T {
    source.borrow_parts(const { &[TypeId::of::<T>()] }).0
}

/// A part that cannot be missing.
#[inline(always)]
pub fn required<T>(part: Option<&mut T>) -> &mut T {
    match part {
        Some(part) => part,
        None => unreachable!("the wiring rules ensure a `{}`", std::any::type_name::<T>()),
    }
}

/// For a parameter that only reads.
#[inline(always)]
pub fn as_shared<T>(part: Option<&mut T>) -> Option<&T> {
    part.map(|part| &*part)
}

/// Any object in a world.
pub struct WorldSource<'w>(pub &'w mut World, pub Place);

impl<'a, T: Object> ParamSource<'a, T> for WorldSource<'a> {
    #[inline]
    fn borrow_parts<const N: usize>(self, types: &[TypeId; N]) -> (&'a mut T, impl Fetch<'a>) {
        let Self(world, place) = self;
        let (store, input) = world.store_mut_and_input();
        let mut fetch = RequestedParts::new(types, input);
        let me = if const { T::__OBJECT.is_actor || N == 1 } {
            store.object(place)
        } else {
            store.component_and_siblings(place, &mut fetch.requests);
            fetch.take(0)
        };
        (required(me), fetch)
    }
}
