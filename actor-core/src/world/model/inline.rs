//! The fast path: all the `&mut self` ticks of one actor type, compiled into one loop.

use std::any::Any;

use super::cell::Cell;
use super::info::{Outcome, Tick, Wire};
use super::lending::{Loan, Site, TRANSFORM, Want, offer_any};
use super::traits::{Actor, Component};
use crate::values::error::Cause;
use crate::values::ids::{ACTOR, Part};
use crate::values::input::Input;
use crate::values::transform::Transform;
use crate::wiring::rules::Phase;

/// What is the same for every actor of one loop.
#[derive(Clone, Copy)]
pub(crate) struct Round<'a> {
    pub input: &'a Input,
    pub dt: f32,
    pub phase: Phase,
}

/// A tick that returned `Err`.
pub(crate) struct Failure {
    pub index: u32,
    pub part: Part,
    pub cause: Cause,
}

/// Ticks `actors`, the first of which is in row `first` of its pool.
#[inline]
pub(crate) fn tick_all<A: Actor, const FIXED: bool>(
    actors: &mut [impl Cell<Actor = A>],
    first: u32,
    round: Round<'_>,
    failures: &mut Vec<Failure>,
) {
    let is_actors_phase = const { !has_own_groups::<A>() } || round.phase == A::__ACTOR.phase;
    let mut ticker = Ticker::<FIXED> { round, is_actors_phase, index: first, failures };
    let mut rest = actors;
    while let [actor, tail @ ..] = rest {
        if let Some(actor) = actor.get_mut() {
            if const { is_inline(A::__OBJECT.hooks.tick_of(FIXED)) } && is_actors_phase {
                let outcome = A::__tick::<FIXED>(Whole { actor, input: round.input }, round.dt);
                ticker.note(ACTOR, outcome);
            }
            actor.__tick_fields(&mut ticker);
        }
        ticker.index += 1;
        rest = tail;
    }
}

const fn is_inline(tick: Option<Tick>) -> bool {
    matches!(tick, Some(Tick { is_inline: true, .. }))
}

const fn has_own_groups<A: Actor>() -> bool {
    let mut fields = A::__ACTOR.fields;
    while let [field, rest @ ..] = fields {
        if matches!(field.component, Some(component) if component.needs.group.is_some()) {
            return true;
        }
        fields = rest;
    }
    false
}

/// Ticks the component fields that the derive shows it.
pub struct Ticker<'a, const FIXED: bool> {
    round: Round<'a>,
    is_actors_phase: bool,
    index: u32,
    failures: &'a mut Vec<Failure>,
}

/// A component, and its actor's transform.
pub type Projection<'a, C> = (&'a mut C, Option<&'a mut dyn Any>);

impl<const FIXED: bool> Ticker<'_, FIXED> {
    #[inline(always)]
    pub(crate) fn field<A: Actor, C: Component>(
        &mut self,
        actor: &mut A,
        wires: &'static [Wire],
        part: Part,
        project: impl FnOnce(&mut A) -> Projection<'_, C>,
    ) {
        if const { is_inline(C::__OBJECT.hooks.tick_of(FIXED)) } {
            let Round { input, dt, phase } = self.round;
            let is_due = match const { C::__COMPONENT.needs.group } {
                Some(group) => phase == Phase::Group(group),
                None => self.is_actors_phase,
            };
            if is_due {
                let outcome = C::__tick::<FIXED>(Field { actor, part, wires, project, input }, dt);
                self.note(part, outcome);
            }
        }
    }

    #[inline(always)]
    fn note(&mut self, part: Part, outcome: Outcome) {
        if let Err(cause) = outcome {
            self.failures.push(Failure { index: self.index, part, cause });
        }
    }
}

struct Whole<'s, A> {
    actor: &'s mut A,
    input: &'s Input,
}

impl<A> Site<A> for Whole<'_, A> {
    #[inline(always)]
    fn lend<'a, const N: usize>(self, wants: [Want<'a>; N]) -> (&'a mut A, Loan<'a, N>)
    where
        Self: 'a,
    {
        (self.actor, Loan { wants, input: self.input })
    }
}

struct Field<'s, A, P> {
    actor: &'s mut A,
    part: Part,
    wires: &'static [Wire],
    project: P,
    input: &'s Input,
}

impl<A: Actor, C: Component, P> Site<C> for Field<'_, A, P>
where
    P: FnOnce(&mut A) -> Projection<'_, C>,
{
    #[inline(always)]
    fn lend<'a, const N: usize>(self, mut wants: [Want<'a>; N]) -> (&'a mut C, Loan<'a, N>)
    where
        Self: 'a,
    {
        wants[0] = Want::part(self.part);
        let mut index = 1;
        while index < N {
            wants[index].follow(self.wires);
            index += 1;
        }
        self.actor.__lend(&mut wants);
        let mut loan = Loan { wants, input: self.input };
        (loan.required(0), loan)
    }

    #[inline(always)]
    fn lend_alone<'a, const N: usize>(self, mut wants: [Want<'a>; N]) -> (&'a mut C, Loan<'a, N>)
    where
        Self: 'a,
    {
        let (me, transform) = (self.project)(self.actor);
        if let (Some(transform), [_, others @ ..]) = (transform, &mut wants as &mut [_]) {
            let type_id = const { Some(std::any::TypeId::of::<Transform>()) };
            offer_any(others, TRANSFORM, type_id, transform);
        }
        (me, Loan { wants, input: self.input })
    }
}
