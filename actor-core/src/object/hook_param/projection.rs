//! Parameter sources for the inline tick loop, which find a component's siblings at compile time.
//!
//! The optimiser reduces the general search in [`request`](super::request) to field borrows, but a debug build would
//! run it for every tick. These sources keep debug builds fast. For the same reason each is only two pointers wide: an
//! unoptimised build copies anything wider at every call, even an inlined one. So they have no room for resources or
//! the outbox.

use std::any::Any;
use std::marker::PhantomData;

use super::fetch::{Fetch, Frame, ParamSource, required};
use super::kinds::{Borrow, ParamKind};
use crate::math::transform::Transform;
use crate::object::traits::{Actor, Component, Object};
use crate::object::type_info::Tick;
use crate::object::type_key::str_eq;
use crate::object::wiring::binding::needs_static_binding;

/// A component and its actor's transform, which is all that most ticks need.
pub type SelfAndTransform<'a, C> = (&'a mut C, Option<&'a mut Transform>);

/// An actor split into disjoint borrows: its transform, and each component field in order. The entry for an array field
/// is `None`.
pub type Projection<'a, const FIELDS: usize> =
    (Option<&'a mut Transform>, [Option<&'a mut dyn Any>; FIELDS]);

/// Returns its argument. Passing a closure through it makes the compiler infer that the closure's result borrows from
/// its parameter.
#[inline(always)]
pub fn projector<A, const FIELDS: usize>(
    project: impl FnOnce(&mut A) -> Projection<'_, FIELDS> + Copy,
) -> impl FnOnce(&mut A) -> Projection<'_, FIELDS> + Copy {
    project
}

/// The parameter source for a tick that takes no sibling.
pub(crate) struct NoSiblings<'a, C> {
    pub parts: &'a mut SelfAndTransform<'a, C>,
    pub frame: &'a Frame<'a>,
}

impl<'a, C> ParamSource<'a, C> for NoSiblings<'a, C> {
    #[inline(always)]
    fn borrow<const N: usize>(self, _: &[Borrow; N]) -> (&'a mut C, impl Fetch<'a>) {
        (&mut *self.parts.0, (&mut self.parts.1, self.frame))
    }
}

/// The fetch of [`NoSiblings`], which holds only the transform and the frame.
impl<'a> Fetch<'a> for (&'a mut Option<&'a mut Transform>, &'a Frame<'a>) {
    #[inline(always)]
    fn frame(&self) -> Frame<'a> {
        *self.1
    }

    #[inline(always)]
    fn transform(&mut self, _: usize) -> Option<&'a mut Transform> {
        self.0.take()
    }
}

/// The parameter source, and also the fetch, for the `C` in component field number `FIELD` of an `A`. It takes each
/// sibling from the projection at the index that [`param_fields`] has computed.
pub(crate) struct Projected<'a, A, C, const FIXED: bool, const FIELD: usize, const FIELDS: usize> {
    pub parts: &'a mut Projection<'a, FIELDS>,
    pub frame: &'a Frame<'a>,
    pub of: PhantomData<(A, C)>,
}

impl<'a, A: Actor, C: Component, const FIXED: bool, const FIELD: usize, const FIELDS: usize>
    ParamSource<'a, C> for Projected<'a, A, C, FIXED, FIELD, FIELDS>
{
    #[inline(always)]
    fn borrow<const N: usize>(mut self, _: &[Borrow; N]) -> (&'a mut C, impl Fetch<'a>) {
        (required(self.part(0)), self)
    }
}

impl<'a, A: Actor, C: Component, const FIXED: bool, const FIELD: usize, const FIELDS: usize>
    Fetch<'a> for Projected<'a, A, C, FIXED, FIELD, FIELDS>
{
    #[inline(always)]
    fn part<T: 'static>(&mut self, index: usize) -> Option<&'a mut T> {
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
    fn frame(&self) -> Frame<'a> {
        *self.frame
    }

    #[inline(always)]
    fn transform(&mut self, _: usize) -> Option<&'a mut Transform> {
        self.parts.0.take()
    }
}

/// The reference parameters of `C`'s tick.
pub(crate) const fn tick_borrows<C: Object, const FIXED: bool>() -> &'static [Borrow] {
    match C::__OBJECT.hooks.tick_of(FIXED) {
        Some(Tick { borrows, .. }) => borrows,
        None => &[],
    }
}

/// Whether `C`'s tick takes a parameter of this kind.
pub(crate) const fn takes<C: Object, const FIXED: bool>(kind: ParamKind) -> bool {
    Borrow::any(tick_borrows::<C, FIXED>(), kind)
}

/// Whether `C`'s tick takes a sibling, by its type or by an interface.
pub(crate) const fn takes_siblings<C: Object, const FIXED: bool>() -> bool {
    takes::<C, FIXED>(ParamKind::Sibling) || takes::<C, FIXED>(ParamKind::Interface)
}

/// Whether `C`'s tick takes something that only the general fetch holds.
pub(crate) const fn takes_globals<C: Object, const FIXED: bool>() -> bool {
    takes::<C, FIXED>(ParamKind::Resource) || takes::<C, FIXED>(ParamKind::Outbox)
}

/// The size of the table that [`param_fields`] returns, including the entry for `self`.
const MAX_PARAMS: usize = 8;

/// Maps each parameter of `C`'s tick, with `self` at index 0, to the component field of `A` that supplies it. An entry
/// is `None` if the parameter is not a sibling or the actor has no such field.
///
/// A `const fn` cannot compare `TypeId`s, so this matches struct names, and the downcast in `part` confirms the type.
/// The whole result is `None` if names cannot decide: an array, a bundle or an interface is involved, two fields match one parameter, or one
/// field matches two. It is also `None` if there are too many parameters. The caller then uses the general search.
pub(crate) const fn param_fields<
    A: Actor,
    C: Component,
    const FIXED: bool,
    const FIELD: usize,
    const FIELDS: usize,
>() -> Option<[Option<usize>; MAX_PARAMS]> {
    let borrows = tick_borrows::<C, FIXED>();
    let fields = A::__ACTOR.fields;
    if FIELDS == 0
        || needs_static_binding(fields, borrows)
        || borrows.len() >= MAX_PARAMS
        || fields[FIELD].len.is_some()
    {
        return None;
    }
    let mut param_fields = [None; MAX_PARAMS];
    let mut is_free = [true; FIELDS];
    param_fields[0] = Some(FIELD);
    is_free[FIELD] = false;
    let mut param = 1;
    while param <= borrows.len() {
        let mut field = 0;
        while let Borrow { kind: ParamKind::Sibling, ty, .. } = borrows[param - 1]
            && field < FIELDS
        {
            if let Some(component) = fields[field].component
                && str_eq(component.wiring_info.name, ty.name)
            {
                if fields[field].len.is_some() || !is_free[field] || param_fields[param].is_some() {
                    return None;
                }
                param_fields[param] = Some(field);
                is_free[field] = false;
            }
            field += 1;
        }
        param += 1;
    }
    Some(param_fields)
}
