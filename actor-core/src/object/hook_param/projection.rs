//! Lending to a component's tick with the search for its siblings done at compile time.
//!
//! An unoptimised build copies whatever is wider than two pointers at each call, even an inlined one, so
//! nothing that is passed here is.

use std::any::{Any, TypeId};
use std::marker::PhantomData;

use super::fetch::{Fetch, ParamSource, required};
use crate::input::Input;
use crate::math::transform::Transform;
use crate::object::traits::{Actor, Component};
use crate::object::type_info::{Borrow, Tick};

/// A component and its actor's transform: all that most ticks need.
pub type SelfAndTransform<'a, C> = (&'a mut C, Option<&'a mut Transform>);

/// The transform and each component field. An array is `None`.
pub type Projection<'a, const FIELDS: usize> =
    (Option<&'a mut Transform>, [Option<&'a mut dyn Any>; FIELDS]);

/// Gives a closure its signature.
#[inline(always)]
pub fn projector<A, const FIELDS: usize>(
    project: impl FnOnce(&mut A) -> Projection<'_, FIELDS> + Copy,
) -> impl FnOnce(&mut A) -> Projection<'_, FIELDS> + Copy {
    project
}

/// The site of a tick that borrows no sibling.
pub(crate) struct NoSiblings<'a, C> {
    pub parts: &'a mut SelfAndTransform<'a, C>,
    pub input: &'a Input,
}

impl<'a, C> ParamSource<'a, C> for NoSiblings<'a, C> {
    #[inline(always)]
    fn borrow_parts<const N: usize>(self, _: &[TypeId; N]) -> (&'a mut C, impl Fetch<'a>) {
        (&mut *self.parts.0, (&mut self.parts.1, self.input))
    }
}

impl<'a> Fetch<'a> for (&'a mut Option<&'a mut Transform>, &'a Input) {
    fn take<T: 'static>(&mut self, _: usize) -> Option<&'a mut T> {
        None
    }

    #[inline(always)]
    fn input(&self) -> &'a Input {
        self.1
    }

    #[inline(always)]
    fn transform(&mut self, _: usize) -> Option<&'a mut Transform> {
        self.0.take()
    }
}

/// Both the site and the loan of the `C` that is component field number `FIELD` of an `A`.
pub(crate) struct Projected<'a, A, C, const FIXED: bool, const FIELD: usize, const FIELDS: usize> {
    pub parts: &'a mut Projection<'a, FIELDS>,
    pub input: &'a Input,
    pub of: PhantomData<(A, C)>,
}

impl<'a, A: Actor, C: Component, const FIXED: bool, const FIELD: usize, const FIELDS: usize>
    ParamSource<'a, C> for Projected<'a, A, C, FIXED, FIELD, FIELDS>
{
    #[inline(always)]
    fn borrow_parts<const N: usize>(mut self, _: &[TypeId; N]) -> (&'a mut C, impl Fetch<'a>) {
        (required(self.take(0)), self)
    }
}

impl<'a, A: Actor, C: Component, const FIXED: bool, const FIELD: usize, const FIELDS: usize>
    Fetch<'a> for Projected<'a, A, C, FIXED, FIELD, FIELDS>
{
    #[inline(always)]
    fn take<T: 'static>(&mut self, index: usize) -> Option<&'a mut T> {
        if let Some(param_fields) = const { &param_fields::<A, C, FIXED, FIELD, FIELDS>() }
            && let Some(field) = param_fields[index]
            && let Some(found) = Option::take(&mut self.parts.1[field])
        {
            found.downcast_mut()
        } else {
            None
        }
    }

    #[inline(always)]
    fn input(&self) -> &'a Input {
        self.input
    }

    #[inline(always)]
    fn transform(&mut self, _: usize) -> Option<&'a mut Transform> {
        self.parts.0.take()
    }
}

const fn tick_borrows<C: Component, const FIXED: bool>() -> &'static [Borrow] {
    match C::__OBJECT.hooks.tick_of(FIXED) {
        Some(Tick { borrows, .. }) => borrows,
        None => &[],
    }
}

pub(crate) const fn takes_sibling<C: Component, const FIXED: bool>() -> bool {
    let mut borrows = tick_borrows::<C, FIXED>();
    while let [borrow, rest @ ..] = borrows {
        if matches!(borrow, Borrow::Sibling(_)) {
            return true;
        }
        borrows = rest;
    }
    false
}

const MAX_PARAMS: usize = 8;

/// For each type that a tick wants, its own first, the only field of the projection that can be it. A constant
/// cannot compare types, so this goes by their names, and is `None` if those leave a doubt.
pub(crate) const fn param_fields<
    A: Actor,
    C: Component,
    const FIXED: bool,
    const FIELD: usize,
    const FIELDS: usize,
>() -> Option<[Option<usize>; MAX_PARAMS]> {
    let (borrows, fields) = (tick_borrows::<C, FIXED>(), A::__ACTOR.fields);
    if borrows.len() >= MAX_PARAMS || fields[FIELD].len.is_some() {
        return None;
    }
    let (mut param_fields, mut is_free) = ([None; MAX_PARAMS], [true; FIELDS]);
    (param_fields[0], is_free[FIELD]) = (Some(FIELD), false);
    let mut request = 1;
    while request <= borrows.len() {
        let mut field = 0;
        while let Borrow::Sibling(name) = borrows[request - 1]
            && field < FIELDS
        {
            if let Some(component) = fields[field].component
                && str_eq(component.wiring_info.name, name)
            {
                if fields[field].len.is_some() || !is_free[field] || param_fields[request].is_some()
                {
                    return None;
                }
                (param_fields[request], is_free[field]) = (Some(field), false);
            }
            field += 1;
        }
        request += 1;
    }
    Some(param_fields)
}

const fn str_eq(a: &str, b: &str) -> bool {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    while let ([x, rest @ ..], [y, others @ ..]) = (a, b)
        && *x == *y
    {
        (a, b) = (rest, others);
    }
    a.is_empty() && b.is_empty()
}
