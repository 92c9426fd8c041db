//! Borrowing several parts of one actor at once.
//!
//! The borrower lists what it wants, and the actor offers each of its parts once. No two wants can
//! get the same part, so nothing has to be locked or counted. Where the actor's type is known, all
//! of it folds into plain field borrows.

use std::any::{Any, TypeId};

use super::info::Wire;
use super::traits::Object;
use crate::values::ids::Part;
use crate::values::input::Input;
use crate::world::World;
use crate::world::storage::store::Place;

/// The part number under which an actor offers its transform.
pub const TRANSFORM: Part = Part::MAX;

/// A wish for one part, and the part once it has been offered.
pub struct Want<'a> {
    choice: Choice,
    found: Option<&'a mut dyn Any>,
}

#[derive(Clone, Copy)]
enum Choice {
    FirstOf(TypeId),
    Exactly(Part),
    Met,
}

impl<'a> Want<'a> {
    #[inline(always)]
    pub fn of<T: 'static>() -> Self {
        Self { choice: Choice::FirstOf(const { TypeId::of::<T>() }), found: None }
    }

    #[inline(always)]
    pub(crate) fn part(part: Part) -> Self {
        Self { choice: Choice::Exactly(part), found: None }
    }

    #[inline(always)]
    pub(crate) fn met(value: Option<&'a mut dyn Any>) -> Self {
        Self { choice: Choice::Met, found: value }
    }

    #[inline(always)]
    pub(crate) fn follow(&mut self, wires: &[Wire]) {
        let mut rest = wires;
        while let [wire, tail @ ..] = rest {
            if matches!(self.choice, Choice::FirstOf(wanted) if wanted == wire.sibling) {
                self.choice = Choice::Exactly(wire.part);
            }
            rest = tail;
        }
    }

    #[inline(always)]
    pub(crate) fn into_found(self) -> Option<&'a mut dyn Any> {
        self.found
    }

    #[inline(always)]
    pub(crate) fn take<T: 'static>(&mut self) -> Option<&'a mut T> {
        match std::mem::take(&mut self.found) {
            Some(found) => found.downcast_mut(),
            None => None,
        }
    }
}

/// Gives a part to the first want that it meets. Without a `type_id`, only its number counts.
#[inline(always)]
pub(crate) fn offer_any<'a>(
    mut wants: &mut [Want<'a>],
    part: Part,
    type_id: Option<TypeId>,
    value: &'a mut dyn Any,
) {
    while let [want, rest @ ..] = wants {
        let meets = match (want.choice, type_id) {
            (Choice::Exactly(wanted), _) => wanted == part,
            (Choice::FirstOf(wanted), Some(offered)) => wanted == offered,
            _ => false,
        };
        if meets {
            *want = Want::met(Some(value));
            return;
        }
        wants = rest;
    }
}

#[inline(always)]
pub fn offer<'a, T: 'static>(wants: &mut [Want<'a>], part: Part, value: &'a mut T) {
    offer_any(wants, part, const { Some(TypeId::of::<T>()) }, value);
}

#[inline(always)]
pub fn offer_each<'a, T: 'static>(wants: &mut [Want<'a>], first: Part, values: &'a mut [T]) {
    for (index, value) in values.iter_mut().enumerate() {
        offer(wants, first + index as Part, value);
    }
}

/// The element of an array field that is `part`, if one is.
#[inline]
pub fn element<T: 'static>(values: &[T], first: Part, part: Part) -> Option<&dyn Any> {
    Some(values.get(part.checked_sub(first)? as usize)?)
}

/// What a hook in the `&mut self` form has borrowed, besides itself.
pub struct Loan<'a, const N: usize> {
    pub(crate) wants: [Want<'a>; N],
    pub(crate) input: &'a Input,
}

impl<'a, const N: usize> Loan<'a, N> {
    #[inline(always)]
    pub fn maybe<T: 'static>(&mut self, index: usize) -> Option<&'a mut T> {
        self.wants[index].take()
    }

    #[inline(always)]
    pub fn maybe_shared<T: 'static>(&mut self, index: usize) -> Option<&'a T> {
        self.maybe(index).map(|found| &*found)
    }

    #[inline(always)]
    pub fn required<T: 'static>(&mut self, index: usize) -> &'a mut T {
        match self.maybe(index) {
            Some(found) => found,
            None => unreachable!("the wiring rules ensure a `{}`", std::any::type_name::<T>()),
        }
    }

    /// The input is the one thing on loan that is no part of the actor.
    #[inline(always)]
    pub fn shared<T: 'static>(&mut self, index: usize) -> &'a T {
        match (self.input as &dyn Any).downcast_ref() {
            Some(input) => input,
            None => self.required(index),
        }
    }
}

/// Where an object is, as far as a hook in the `&mut self` form needs to know.
///
/// The first of `wants` is for the object itself; the others are for its parameters.
pub trait Site<T>: Sized {
    fn lend<'a, const N: usize>(self, wants: [Want<'a>; N]) -> (&'a mut T, Loan<'a, N>)
    where
        Self: 'a;

    /// As `lend`, where no want is for a sibling. A site may have a shorter way then.
    #[inline(always)]
    fn lend_alone<'a, const N: usize>(self, wants: [Want<'a>; N]) -> (&'a mut T, Loan<'a, N>)
    where
        Self: 'a,
    {
        self.lend(wants)
    }
}

/// Any object in a world.
pub struct InWorld<'w>(pub &'w mut World, pub Place);

impl<T: Object> Site<T> for InWorld<'_> {
    #[inline]
    fn lend<'a, const N: usize>(self, mut wants: [Want<'a>; N]) -> (&'a mut T, Loan<'a, N>)
    where
        Self: 'a,
    {
        let Self(world, place) = self;
        world.touch(place.row);
        let me = if const { T::__OBJECT.is_actor || N == 1 } {
            world.store.object_mut(place)
        } else {
            world.store.lend(place, &mut wants);
            wants[0].take()
        };
        (me.expect("a hook runs where its object is"), Loan { wants, input: &world.input })
    }
}
