//! The fast path for ticks: all the `&mut self` ticks of one actor type, compiled into one loop.
//!
//! Calling each tick through a function pointer would cost an indirect call and a lookup for every object. Instead,
//! [`tick_all`] is instantiated for each actor type and walks a slice of its pool. For each actor it runs the actor's
//! own tick and then the derived `__tick_fields`, which passes each component field to [`Ticker::field`]. The tests in
//! `const` blocks are decided at compile time, so the optimised loop is what one would write by hand.
//!
//! The loop checks no flags. The caller gives it only rows in which every tick is due, and none of those ticks may need
//! the world. Throughout, `FIXED` selects `fixed_tick` in place of `tick`.
//!
//! What a tick puts in its `Outbox` needs the world, and must happen before the next hook. So the loop stops there and
//! reports how far it got. Only a `parallel` type goes on, since its outbox waits for the end of the batch.

use std::marker::PhantomData;

use super::bundle::{Scope, position_of};
use super::hook_param::fetch::{Fetch, Frame, FullFetch, Globals, ParamSource, required};
use super::hook_param::kinds::{Borrow, ParamKind};
use super::hook_param::projection::{
    NoSiblings, Projected, Projection, SelfAndTransform, param_fields, takes, takes_globals,
    takes_siblings, tick_borrows,
};
use super::hook_param::request::PartRequest;
use super::tick_facts::{
    can_stop, has_component_tick_groups, has_tick, is_inline, required_resource, takes_any_global,
};
use super::traits::{Actor, Component, Object};
use super::type_info::Outcome;
use super::wiring::binding::{StaticSibling, bind_statically, needs_static_binding};
use crate::collections::type_index::TypeHash;
use crate::error::Cause;
use crate::id::{ACTOR, ActorId, Part, Target};
use crate::world::outbox::Outbox;
use crate::world::resources::borrow::{Entries, ResourceEntry, ResourcesMut};
use crate::world::storage::row_value::RowValue;
use crate::world::tick::phase::{TickListId, TickPhase};

/// What one loop needs besides its actors.
pub(crate) struct TickContext<'a> {
    pub list: TickListId,
    pub dt: f32,
    /// The ids of all the pool's rows.
    pub ids: &'a [ActorId],
    pub globals: Globals<'a>,
    pub errors: &'a mut Vec<TickError>,
}

/// A tick that returned `Err`. The loop has no access to the world, so the caller reports these afterwards.
pub(crate) struct TickError {
    /// The actor's row in its pool.
    pub index: u32,
    pub part: Part,
    pub cause: Cause,
}

/// How far a loop got.
#[derive(Clone, Copy)]
pub(crate) enum TickProgress {
    Finished,
    /// The hook of this row and part has failed or has put something in the outbox, and nothing after it has ticked.
    StoppedAfter {
        index: u32,
        part: Part,
    },
    /// Nothing has ticked, because a hook needs a resource that is absent.
    MissingResource,
}

/// Ticks `actors`, the first of which is in row `first` of its pool.
#[inline]
pub(crate) fn tick_rows<C: RowValue>(
    actors: &mut [C],
    first: u32,
    context: &mut TickContext<'_>,
) -> TickProgress {
    #[cfg(feature = "rayon")]
    if const { C::Actor::__ACTOR.parallel } {
        return super::parallel_tick::tick_on_threads(actors, first, context, tick_on_this_thread);
    }
    tick_on_this_thread(actors, first, context)
}

#[inline]
fn tick_on_this_thread<C: RowValue>(
    actors: &mut [C],
    first: u32,
    context: &mut TickContext<'_>,
) -> TickProgress {
    let TickContext { list, dt, ids, globals: Globals { frame, resources, outbox }, errors } =
        context;
    let (hash, positions) = (resources.hash, resources.positions);
    let (shared, exclusive) = match &mut resources.entries {
        Entries::Exclusive(entries) if const { !C::Actor::__ACTOR.parallel } => {
            (&[][..], &mut **entries)
        }
        Entries::Exclusive(entries) => (&**entries, &mut [][..]),
        Entries::Shared(entries) => (*entries, &mut [][..]),
    };
    let rest = LoopInputs { first, phase: list.phase, dt: *dt, ids, frame, hash, shared, errors };
    // A type that has no tick of one kind is in no such list, and that loop is not compiled.
    if const { has_tick::<C::Actor>(true, None) } && list.fixed {
        tick_loop::<C::Actor, true>(actors, positions, exclusive, outbox, rest)
    } else if const { has_tick::<C::Actor>(false, None) } {
        tick_loop::<C::Actor, false>(actors, positions, exclusive, outbox, rest)
    } else {
        TickProgress::Finished
    }
}

/// The arguments of `tick_all` that no hook's write could be taken to change.
struct LoopInputs<'a> {
    first: u32,
    phase: TickPhase,
    dt: f32,
    ids: &'a [ActorId],
    frame: &'a Frame<'a>,
    hash: TypeHash,
    shared: &'a [ResourceEntry],
    errors: &'a mut Vec<TickError>,
}

/// Calls `tick_all`. If a tick takes a resource or the outbox, that is a real call with those as arguments of their own.
/// Only then does the optimiser know that a hook's writes leave them alone, and look each resource up just once.
#[inline(always)]
fn tick_loop<A: Actor, const FIXED: bool>(
    actors: &mut [impl RowValue<Actor = A>],
    positions: &[u32],
    exclusive: &mut [ResourceEntry],
    outbox: &mut Outbox,
    rest: LoopInputs<'_>,
) -> TickProgress {
    #[inline(never)]
    fn apart<A: Actor, const FIXED: bool>(
        actors: &mut [impl RowValue<Actor = A>],
        positions: &[u32],
        exclusive: &mut [ResourceEntry],
        outbox: &mut Outbox,
        rest: LoopInputs<'_>,
    ) -> TickProgress {
        tick_all::<A, FIXED>(actors, positions, exclusive, outbox, rest)
    }
    if const { takes_any_global::<A>(FIXED) } {
        apart::<A, FIXED>(actors, positions, exclusive, outbox, rest)
    } else {
        tick_all::<A, FIXED>(actors, positions, exclusive, outbox, rest)
    }
}

#[inline(always)]
fn tick_all<A: Actor, const FIXED: bool>(
    actors: &mut [impl RowValue<Actor = A>],
    positions: &[u32],
    exclusive: &mut [ResourceEntry],
    outbox: &mut Outbox,
    LoopInputs { first, phase, dt, ids, frame, hash, shared, errors }: LoopInputs<'_>,
) -> TickProgress {
    let is_actor_phase = const { !has_component_tick_groups::<A>() } || phase == A::__ACTOR.phase;
    let entries = if const { A::__ACTOR.parallel } {
        Entries::Shared(shared)
    } else {
        Entries::Exclusive(exclusive)
    };
    let globals =
        Globals { frame: *frame, resources: ResourcesMut { hash, positions, entries }, outbox };
    let ids = if const { has_tick::<A>(FIXED, Some(ParamKind::Outbox)) } {
        &ids[first as usize..][..actors.len()]
    } else {
        &[]
    };

    let mut ticker = Ticker::<FIXED> {
        frame,
        globals,
        dt,
        phase,
        is_actor_phase,
        index: first,
        id: ActorId::default(),
        stopped_after: None,
        errors,
    };
    // The optimiser learns from these two tests that their twins inside the loop always pass, and removes those.
    if const { has_tick::<A>(FIXED, Some(ParamKind::Resource)) }
        && !has_resources::<A, FIXED>(&ticker.globals.resources)
    {
        return TickProgress::MissingResource;
    }
    if const { can_stop::<A, FIXED>() } {
        assert!(ticker.globals.outbox.is_empty(), "the outbox is emptied after every hook");
    }
    let mut offset = 0;
    while offset < actors.len() {
        if const { has_tick::<A>(FIXED, Some(ParamKind::Outbox)) } {
            ticker.id = ids[offset];
        }
        if let Some(actor) = actors[offset].get_mut() {
            if const { is_inline(A::__OBJECT.hooks.tick_of(FIXED)) } && is_actor_phase {
                ticker.actor(actor);
            }
            actor.__tick_fields(&mut ticker);
            if const { can_stop::<A, FIXED>() }
                && let Some(part) = ticker.stopped_after
            {
                return TickProgress::StoppedAfter { index: ticker.index, part };
            }
        }
        ticker.index += 1;
        offset += 1;
    }
    TickProgress::Finished
}

/// Whether the first few resources that `A`'s ticks require are there. Any others are only looked up inside the loop.
#[inline(always)]
fn has_resources<A: Actor, const FIXED: bool>(resources: &ResourcesMut<'_>) -> bool {
    // A loop would be unrolled too late to be of use.
    macro_rules! all_present {
        ($($nth:literal)*) => {
            $((match const { required_resource::<A>(FIXED, $nth) } {
                Some(resource) => resources.contains(resource),
                None => true,
            }))&&*
        };
    }
    all_present!(0 1 2 3 4 5)
}

/// The state of the loop in `tick_all`. The derived `__tick_fields` passes each component field to it.
pub struct Ticker<'a, const FIXED: bool> {
    /// The same as `globals.frame`, behind one pointer for the sake of debug builds.
    frame: &'a Frame<'a>,
    globals: Globals<'a>,
    dt: f32,
    phase: TickPhase,
    /// Whether this is the actor's own phase, in which the components without a `tick_group` tick too.
    is_actor_phase: bool,
    /// The row of the actor that is being ticked.
    index: u32,
    /// That actor's id, if one of its ticks takes the outbox.
    id: ActorId,
    /// The part whose tick has stopped the loop, after which no other may run.
    stopped_after: Option<Part>,
    errors: &'a mut Vec<TickError>,
}

impl<const FIXED: bool> Ticker<'_, FIXED> {
    /// Runs the actor's own tick.
    #[inline(always)]
    fn actor<A: Actor>(&mut self, actor: &mut A) {
        let outcome = if const { takes_globals::<A, FIXED>() } {
            A::__tick::<FIXED>(
                ActorSource { actor, id: self.id, globals: self.globals.reborrow() },
                self.dt,
            )
        } else {
            A::__tick::<FIXED>(ActorAlone { actor, frame: self.frame }, self.dt)
        };
        self.finish::<A, A>(ACTOR, outcome);
    }

    /// Runs the tick of the `C` in field number `FIELD` of `S`, if it is inline and belongs to this phase.
    ///
    /// `FIELDS` is the number of `A`'s fields, or zero inside a bundle. `part` is the component's part number, which tells the
    /// elements of an array apart. The two closures are generated by the derive, and split the actor into disjoint
    /// borrows: `self_and_transform` gives this component and the transform, and `project` gives every field.
    #[inline(always)]
    pub(crate) fn field<
        A: Actor,
        S: Scope,
        C: Component,
        const FIELD: usize,
        const FIELDS: usize,
    >(
        &mut self,
        actor: &mut A,
        part: Part,
        self_and_transform: impl FnOnce(&mut A) -> SelfAndTransform<'_, C>,
        project: impl FnOnce(&mut A) -> Projection<'_, FIELDS>,
    ) {
        if const { is_inline(C::__OBJECT.hooks.tick_of(FIXED)) } {
            if const { can_stop::<A, FIXED>() } && self.stopped_after.is_some() {
                return;
            }
            if const { C::__COMPONENT.wiring_info.group.is_some() } {
                if Some(self.phase)
                    != const { C::__COMPONENT.wiring_info.group }.map(TickPhase::Group)
                {
                    return;
                }
            } else if !self.is_actor_phase {
                return;
            }
            let (frame, dt) = (self.frame, self.dt);
            // The optimiser reduces all three sources to plain field borrows. In a debug build each is slower than the
            // one before, so the first that can serve this tick is chosen.
            let outcome = if const { !takes_globals::<C, FIXED>() && !takes_siblings::<C, FIXED>() }
            {
                C::__tick::<FIXED>(NoSiblings { parts: &mut self_and_transform(actor), frame }, dt)
            } else if const {
                !takes_globals::<C, FIXED>()
                    && param_fields::<A, C, FIXED, FIELD, FIELDS>().is_some()
            } {
                let parts = &mut project(actor);
                C::__tick::<FIXED>(
                    Projected::<A, C, FIXED, FIELD, FIELDS> { parts, frame, of: PhantomData },
                    dt,
                )
            } else {
                let (target, globals) = (Target { actor: self.id, part }, self.globals.reborrow());
                let source = FieldSource::<A, S, FIXED, FIELD> {
                    actor,
                    target,
                    globals,
                    scope: PhantomData,
                };
                C::__tick::<FIXED>(source, dt)
            };
            self.finish::<A, C>(part, outcome);
        }
    }

    /// Records what the tick of a `T` has left to be done.
    #[inline(always)]
    fn finish<A: Actor, T: Object>(&mut self, part: Part, outcome: Outcome) {
        if let Err(cause) = outcome {
            self.errors.push(TickError { index: self.index, part, cause });
            if const { can_stop::<A, FIXED>() } {
                self.stopped_after = Some(part);
            }
        }
        if const { !A::__ACTOR.parallel && takes::<T, FIXED>(ParamKind::Outbox) }
            && !self.globals.outbox.is_empty()
        {
            self.stopped_after = Some(part);
        }
    }
}

/// The parameter source for an actor's own tick, if that takes no resource or outbox.
struct ActorAlone<'a, A> {
    actor: &'a mut A,
    frame: &'a Frame<'a>,
}

impl<'a, A> ParamSource<'a, A> for ActorAlone<'a, A> {
    #[inline(always)]
    fn borrow<const N: usize>(self, _: &[Borrow; N]) -> (&'a mut A, impl Fetch<'a>) {
        (self.actor, self.frame)
    }
}

/// The general parameter source for an actor's own tick.
struct ActorSource<'a, A> {
    actor: &'a mut A,
    id: ActorId,
    globals: Globals<'a>,
}

impl<'a, A> ParamSource<'a, A> for ActorSource<'a, A> {
    #[inline(always)]
    fn borrow<const N: usize>(self, borrows: &[Borrow; N]) -> (&'a mut A, impl Fetch<'a>) {
        (self.actor, FullFetch::new(borrows, self.globals, || self.id.into()))
    }
}

/// The general parameter source for a component field. It handles the cases that [`param_fields`] cannot resolve.
struct FieldSource<'a, A, S, const FIXED: bool, const FIELD: usize> {
    actor: &'a mut A,
    target: Target,
    globals: Globals<'a>,
    scope: PhantomData<S>,
}

impl<'a, A: Actor, S: Scope, C: Component, const FIXED: bool, const FIELD: usize> ParamSource<'a, C>
    for FieldSource<'a, A, S, FIXED, FIELD>
{
    #[inline(always)]
    fn borrow<const N: usize>(self, borrows: &[Borrow; N]) -> (&'a mut C, impl Fetch<'a>) {
        let mut fetch = FullFetch::new(borrows, self.globals, || self.target);
        if const { needs_static_binding(A::__ACTOR.fields, tick_borrows::<C, FIXED>()) } {
            let siblings = const {
                &bind_statically::<N>(
                    A::__ACTOR.fields,
                    position_of::<S>(FIELD),
                    tick_borrows::<C, FIXED>(),
                )
            };
            let mut index = 1;
            while index < N {
                if let StaticSibling::Part(part, implementation) = siblings[index] {
                    fetch.requests[index] = PartRequest::part(part);
                    fetch.implementations[index] = implementation;
                }
                index += 1;
            }
        } else {
            for request in &mut fetch.requests {
                request.follow_field_wires(const { S::FIELDS[FIELD].wires });
            }
        }
        fetch.requests[0] = PartRequest::part(self.target.part);
        self.actor.__borrow_parts(&mut fetch.requests);
        (required(fetch.part(0)), fetch)
    }
}
