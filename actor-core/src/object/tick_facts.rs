//! What is known at compile time about the ticks of an actor type. It decides which tests the inline loop contains.

use std::any::TypeId;

use super::fields::nth_component;
use super::hook_param::kinds::ParamKind;
use super::traits::Actor;
use super::type_info::Tick;

/// Whether the tick exists and is in the `&mut self` form.
pub(super) const fn is_inline(tick: Option<Tick>) -> bool {
    matches!(tick, Some(Tick { is_inline: true, .. }))
}

/// Whether a component field of `A` names a `tick_group`. If none does, the loop only ever runs in the actor's own
/// phase, and need not compare phases.
pub(super) const fn has_component_tick_groups<A: Actor>() -> bool {
    let mut next = 0;
    while let Some(component) = nth_component(A::__ACTOR.fields, &mut { next }) {
        if component.wiring_info.group.is_some() {
            return true;
        }
        next += 1;
    }
    false
}

/// Whether `A` or one of its fields has an inline tick of this kind, which takes a `param` if one is given.
pub(super) const fn has_tick<A: Actor>(fixed: bool, param: Option<ParamKind>) -> bool {
    const fn fits(tick: Option<Tick>, param: Option<ParamKind>) -> bool {
        match (tick, param) {
            (Some(tick), Some(kind)) => tick.takes(kind),
            _ => is_inline(tick),
        }
    }
    let mut next = 0;
    while let Some(component) = nth_component(A::__ACTOR.fields, &mut { next }) {
        if fits(component.object.hooks.tick_of(fixed), param) {
            return true;
        }
        next += 1;
    }
    fits(A::__OBJECT.hooks.tick_of(fixed), param)
}

/// Whether the loop stops after a hook that leaves something to be done.
///
/// For an outbox it must. For the error of a type that takes resources it need not, but a loop with no call in it can
/// keep those in registers.
pub(super) const fn can_stop<A: Actor, const FIXED: bool>() -> bool {
    !A::__ACTOR.parallel && takes_any_global::<A>(FIXED)
}

/// Whether a tick of `A` or of one of its fields takes a resource or the outbox.
pub(super) const fn takes_any_global<A: Actor>(fixed: bool) -> bool {
    has_tick::<A>(fixed, Some(ParamKind::Outbox)) || has_tick::<A>(fixed, Some(ParamKind::Resource))
}

/// The `nth` resource, counting from zero, that the ticks of `A` and its fields cannot do without.
pub(super) const fn required_resource<A: Actor>(fixed: bool, mut nth: usize) -> Option<TypeId> {
    let (mut tick, mut next) = (A::__OBJECT.hooks.tick_of(fixed), 0);
    loop {
        if let Some(Tick { mut borrows, .. }) = tick {
            while let [borrow, rest @ ..] = borrows {
                if matches!(borrow.kind, ParamKind::Resource) && !borrow.is_optional {
                    if nth == 0 {
                        return Some(borrow.ty.id);
                    }
                    nth -= 1;
                }
                borrows = rest;
            }
        }
        let Some(component) = nth_component(A::__ACTOR.fields, &mut { next }) else { return None };
        (tick, next) = (component.object.hooks.tick_of(fixed), next + 1);
    }
}
