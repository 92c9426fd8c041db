//! The traits through which a `&mut self` hook gets its parameters, and their general implementations.

use std::any::TypeId;

use super::request::PartRequest;
use crate::input::Input;
use crate::math::transform::Transform;
use crate::object::traits::Object;
use crate::world::World;
use crate::world::storage::place::Place;

/// Knows where an object of type `T` is, and can borrow it together with its hook's parameters.
pub trait ParamSource<'a, T>: Sized {
    /// Returns the object, and a `Fetch` that holds the other borrows. `types[0]` is the object's own type, and the
    /// rest are the types of the hook's reference parameters, in order.
    fn borrow_parts<const N: usize>(self, types: &[TypeId; N]) -> (&'a mut T, impl Fetch<'a>);
}

/// The borrows that a hook gets besides `self`. An `index` is a position in the `types` that were given to
/// [`ParamSource::borrow_parts`].
pub trait Fetch<'a> {
    /// Moves a borrow out. Returns `None` if the actor has no such part, or if it has been taken already.
    fn take<T: 'static>(&mut self, index: usize) -> Option<&'a mut T>;

    fn input(&self) -> &'a Input;

    /// As `take`, for the transform. Sources that hold the transform separately override it.
    #[inline(always)]
    fn transform(&mut self, index: usize) -> Option<&'a mut Transform> {
        self.take(index)
    }
}

/// The fetch for an actor's own hook. `self` already borrows the whole actor, so only the input is left.
impl<'a> Fetch<'a> for &'a Input {
    fn take<T: 'static>(&mut self, _: usize) -> Option<&'a mut T> {
        None
    }

    #[inline(always)]
    fn input(&self) -> &'a Input {
        self
    }
}

/// The general fetch: one request for each parameter, which the actor fills by offering its parts.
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

/// Borrows only the object, for a hook that has no reference parameters.
#[inline(always)]
pub fn fetch_self<'a, T: 'static>(source: impl ParamSource<'a, T>) -> &'a mut T {
    source.borrow_parts(const { &[TypeId::of::<T>()] }).0
}

/// Unwraps a part that the wiring rules guarantee.
#[inline(always)]
pub fn required<T>(part: Option<&mut T>) -> &mut T {
    match part {
        Some(part) => part,
        None => unreachable!("the wiring rules ensure a `{}`", std::any::type_name::<T>()),
    }
}

/// Converts an optional part for a parameter of type `Option<&T>`.
#[inline(always)]
pub fn as_shared<T>(part: Option<&mut T>) -> Option<&T> {
    part.map(|part| &*part)
}

/// The parameter source for the object at any place in a world. Borrowing through it marks the actor dirty.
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
