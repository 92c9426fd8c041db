//! The fast path: all the `&mut self` ticks of one actor type, compiled into one loop.

use std::any::TypeId;
use std::marker::PhantomData;

use super::hook_param::fetch::{Fetch, ParamSource, RequestedParts, required};
use super::hook_param::projection::{
    NoSiblings, Projected, Projection, SelfAndTransform, param_fields, takes_sibling,
};
use super::hook_param::request::PartRequest;
use super::traits::{Actor, Component};
use super::type_info::{Tick, Wire};
use crate::error::Cause;
use crate::id::{ACTOR, Part};
use crate::input::Input;
use crate::world::storage::cell::Cell;
use crate::world::tick::phase::Phase;

/// What is the same for every actor of one loop.
#[derive(Clone, Copy)]
pub(crate) struct TickContext<'a> {
    pub input: &'a Input,
    pub dt: f32,
    pub phase: Phase,
}

/// A tick that returned `Err`.
pub(crate) struct TickError {
    pub index: u32,
    pub part: Part,
    pub cause: Cause,
}

/// Ticks `actors`, the first of which is in row `first` of its pool.
#[inline]
pub(crate) fn tick_all<A: Actor, const FIXED: bool>(
    actors: &mut [impl Cell<Actor = A>],
    first: u32,
    context: TickContext<'_>,
    tick_errors: &mut Vec<TickError>,
) {
    let is_actor_phase =
        const { !has_component_tick_groups::<A>() } || context.phase == A::__ACTOR.phase;
    let mut ticker = Ticker::<FIXED> { context, is_actor_phase, index: first, tick_errors };
    for actor in actors {
        if let Some(actor) = actor.get_mut() {
            if const { is_inline(A::__OBJECT.hooks.tick_of(FIXED)) }
                && is_actor_phase
                && let Err(cause) =
                    A::__tick::<FIXED>(ActorSource { actor, input: context.input }, context.dt)
            {
                ticker.push_error(ACTOR, cause);
            }
            actor.__tick_fields(&mut ticker);
        }
        ticker.index += 1;
    }
}

const fn is_inline(tick: Option<Tick>) -> bool {
    matches!(tick, Some(Tick { is_inline: true, .. }))
}

const fn has_component_tick_groups<A: Actor>() -> bool {
    let mut fields = A::__ACTOR.fields;
    while let [field, rest @ ..] = fields {
        if matches!(field.component, Some(component) if component.wiring_info.group.is_some()) {
            return true;
        }
        fields = rest;
    }
    false
}

/// Ticks the component fields that the derive shows it.
pub struct Ticker<'a, const FIXED: bool> {
    context: TickContext<'a>,
    is_actor_phase: bool,
    index: u32,
    tick_errors: &'a mut Vec<TickError>,
}

impl<const FIXED: bool> Ticker<'_, FIXED> {
    #[inline(always)]
    pub(crate) fn field<A: Actor, C: Component, const FIELD: usize, const FIELDS: usize>(
        &mut self,
        actor: &mut A,
        part: Part,
        self_and_transform: impl FnOnce(&mut A) -> SelfAndTransform<'_, C>,
        project: impl FnOnce(&mut A) -> Projection<'_, FIELDS>,
    ) {
        if const { is_inline(C::__OBJECT.hooks.tick_of(FIXED)) } {
            if const { C::__COMPONENT.wiring_info.group.is_some() } {
                if Some(self.context.phase)
                    != const { C::__COMPONENT.wiring_info.group }.map(Phase::Group)
                {
                    return;
                }
            } else if !self.is_actor_phase {
                return;
            }
            let TickContext { input, dt, .. } = self.context;
            // All three ways fold into plain field borrows. Without optimisation, each is slower than the last.
            let outcome = if const { !takes_sibling::<C, FIXED>() } {
                C::__tick::<FIXED>(NoSiblings { parts: &mut self_and_transform(actor), input }, dt)
            } else if const { param_fields::<A, C, FIXED, FIELD, FIELDS>().is_some() } {
                let parts = &mut project(actor);
                C::__tick::<FIXED>(
                    Projected::<A, C, FIXED, FIELD, FIELDS> { parts, input, of: PhantomData },
                    dt,
                )
            } else {
                let wires = const { A::__ACTOR.fields[FIELD].wires };
                C::__tick::<FIXED>(FieldSource { actor, part, wires, input }, dt)
            };
            if let Err(cause) = outcome {
                self.push_error(part, cause);
            }
        }
    }

    #[inline(always)]
    fn push_error(&mut self, part: Part, cause: Cause) {
        self.tick_errors.push(TickError { index: self.index, part, cause });
    }
}

struct ActorSource<'s, A> {
    actor: &'s mut A,
    input: &'s Input,
}

impl<'a, A> ParamSource<'a, A> for ActorSource<'a, A> {
    #[inline(always)]
    fn borrow_parts<const N: usize>(self, _: &[TypeId; N]) -> (&'a mut A, impl Fetch<'a>) {
        (self.actor, self.input)
    }
}

struct FieldSource<'a, A> {
    actor: &'a mut A,
    part: Part,
    wires: &'static [Wire],
    input: &'a Input,
}

impl<'a, A: Actor, C: Component> ParamSource<'a, C> for FieldSource<'a, A> {
    #[inline(always)]
    fn borrow_parts<const N: usize>(self, types: &[TypeId; N]) -> (&'a mut C, impl Fetch<'a>) {
        let mut fetch = RequestedParts::new(types, self.input);
        fetch.requests.iter_mut().for_each(|request| request.follow_wires(self.wires));
        fetch.requests[0] = PartRequest::part(self.part);
        self.actor.__borrow_parts(&mut fetch.requests);
        (required(fetch.take(0)), fetch)
    }
}
