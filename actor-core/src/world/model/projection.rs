//! Lending to a component's tick with the search for its siblings done at compile time.
//!
//! An unoptimised build copies whatever is wider than two pointers at each call, even an inlined one, so
//! nothing that is passed here is.

use std::any::{Any, TypeId};
use std::marker::PhantomData;

use super::info::{Borrow, FieldInfo, Tick};
use super::site::{Loan, Site};
use super::traits::{Actor, Component};
use crate::values::input::Input;
use crate::values::transform::Transform;

/// A component, and what else of its actor it may borrow.
pub type Projection<'a, C, const FIELDS: usize> = (&'a mut C, Others<'a, FIELDS>);

/// The transform, and the first few component fields. An array and the component's own field are `None`.
type Others<'a, const FIELDS: usize> =
    (Option<&'a mut Transform>, [Option<&'a mut dyn Any>; FIELDS]);

/// A site when it holds a [`Projection`], and a loan when it holds the [`Others`].
pub(super) struct Projected<'a, Parts, Of, const FIXED: bool> {
    parts: &'a mut Parts,
    input: &'a Input,
    of: PhantomData<Of>,
}

#[inline(always)]
pub(super) fn projected<'a, Parts, Of, const FIXED: bool>(
    parts: &'a mut Parts,
    input: &'a Input,
) -> Projected<'a, Parts, Of, FIXED> {
    Projected { parts, input, of: PhantomData }
}

impl<'a, A: Actor, C: Component, const FIXED: bool, const FIELDS: usize> Site<'a, C>
    for Projected<'a, Projection<'a, C, FIELDS>, A, FIXED>
{
    #[inline(always)]
    fn lend<const N: usize>(self, _: &[TypeId; N]) -> (&'a mut C, impl Loan<'a>) {
        let (me, parts) = self.parts;
        (&mut **me, Projected::<_, (A, C), FIXED> { parts, input: self.input, of: PhantomData })
    }
}

impl<'a, A: Actor, C: Component, const FIXED: bool, const FIELDS: usize> Loan<'a>
    for Projected<'a, Others<'a, FIELDS>, (A, C), FIXED>
{
    #[inline(always)]
    fn take<T: 'static>(&mut self, index: usize) -> Option<&'a mut T> {
        if let Some(sources) = const { &sources::<A, C, FIXED, FIELDS>() }
            && let Some(field) = sources[index]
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

const MAX_WANTS: usize = 8;

/// For each type that a tick wants, the only field of the projection that can be it. A constant cannot
/// compare types, so this goes by their names, and is `None` if those leave a doubt.
pub(super) const fn sources<A: Actor, C: Component, const FIXED: bool, const FIELDS: usize>()
-> Option<[Option<usize>; MAX_WANTS]> {
    match C::__OBJECT.hooks.tick_of(FIXED) {
        Some(Tick { borrows, .. }) if borrows.len() < MAX_WANTS => {
            match_names(C::__COMPONENT.needs.name, borrows, A::__ACTOR.fields, &mut [true; FIELDS])
        }
        _ => None,
    }
}

const fn match_names(
    own: &str,
    borrows: &[Borrow],
    fields: &[FieldInfo],
    is_free: &mut [bool],
) -> Option<[Option<usize>; MAX_WANTS]> {
    let mut sources = [None; MAX_WANTS];
    let mut want = 1;
    while want <= borrows.len() {
        let mut field = 0;
        while let Borrow::Sibling(name) = borrows[want - 1]
            && field < fields.len()
        {
            if let Some(component) = fields[field].component
                && is_same(component.needs.name, name)
            {
                let is_projected =
                    field < is_free.len() && fields[field].len.is_none() && !is_same(name, own);
                if !is_projected || !is_free[field] || sources[want].is_some() {
                    return None;
                }
                (sources[want], is_free[field]) = (Some(field), false);
            }
            field += 1;
        }
        want += 1;
    }
    Some(sources)
}

const fn is_same(a: &str, b: &str) -> bool {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    while let ([x, rest @ ..], [y, others @ ..]) = (a, b)
        && *x == *y
    {
        (a, b) = (rest, others);
    }
    a.is_empty() && b.is_empty()
}
