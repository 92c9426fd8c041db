//! Checks between an actor and its components, and the run-time entry points to the wiring rules.
//!
//! The derive calls the `const fn`s here at compile time. The world calls the others for what the compiler cannot see:
//! the fields of a generic actor, and components that are attached at run time.

use smallvec::SmallVec;

use super::error::WiringError;
use super::members::{Keys, Member, Members, flatten};
use super::rules::ComponentSet;
use crate::error::{Error, ErrorKind};
use crate::object::fields::{FieldInfo, WireInfo, count_fields, count_parts, nth_component};
use crate::object::hook_param::kinds::{Borrow, ParamKind};
use crate::object::interface::Implementation;
use crate::object::type_info::{ActorInfo, ComponentInfo, Hooks};
use crate::object::type_key::TypeKey;

/// Returns an error if a hook of `component` takes a `Transform` and the actor has none.
pub(crate) const fn check_transform(
    actor: &ActorInfo,
    component: &ComponentInfo,
) -> Option<WiringError> {
    let (actor_name, name) = (actor.object.name, component.wiring_info.name);
    let mut borrows = component.object.hooks.borrows;
    while let [borrow, rest @ ..] = borrows {
        if matches!(borrow.kind, ParamKind::Transform) && !actor.has_transform {
            let start = ["a hook of `", name, "` takes a `Transform`, which `", actor_name];
            let fix = ["` does not have: add the field `transform: Transform`"];
            return Some(WiringError::new(&start).append(&fix));
        }
        borrows = rest;
    }
    None
}

/// Returns an error if the actor is `parallel`, but one of its objects has a tick that needs the world or changes a
/// resource. `name` and `hooks` are those of that object's type.
pub const fn check_parallel(actor: &ActorInfo, name: &str, hooks: &Hooks) -> Option<WiringError> {
    if !actor.parallel {
        return None;
    }
    let start = ["`", actor.object.name, "` is `parallel`, but `", name, "::"];
    if let Some(tick) = hooks.tick_with_world() {
        let fix = [tick, "` takes `this`: write it with `&mut self`, or remove `parallel`"];
        return Some(WiringError::new(&start).append(&fix));
    }
    let Some((tick, resource)) = hooks.tick_that_changes_a_resource() else { return None };
    let fix = "`, and send the change through `out: &mut Outbox`; or remove `parallel`";
    Some(WiringError::new(&start).append(&[
        tick,
        "` takes `&mut ",
        resource,
        "`: take `&",
        resource,
        fix,
    ]))
}

/// Runs `check_transform` and `check_parallel` on the type of a component field.
pub(crate) const fn check_component_on(
    actor: &ActorInfo,
    component: &ComponentInfo,
) -> Option<WiringError> {
    match check_transform(actor, component) {
        None => check_parallel(actor, component.wiring_info.name, &component.object.hooks),
        error => error,
    }
}

/// Runs every check on an actor type. The store calls it when it creates a pool for the type.
pub(crate) fn check_fields(actor: &ActorInfo) -> Result<(), Error> {
    into_result(check_parallel(actor, actor.object.name, &actor.object.hooks))?;
    check_each(actor, &[], &|components, member| components.check(member))?;
    into_result(components_of(actor).find_map(|component| check_component_on(actor, component)))
}

/// Whether either component names the other in a rule, or could get it for a parameter that is an interface.
pub(crate) fn are_related(a: &ComponentInfo, b: &ComponentInfo) -> bool {
    let names = |one: &ComponentInfo, other: &ComponentInfo| {
        one.rule_types.iter().any(|key| other.object.provides(key)) || takes_interface(one)
    };
    names(a, b) || names(b, a)
}

fn takes_interface(component: &ComponentInfo) -> bool {
    Borrow::any(component.object.hooks.borrows, ParamKind::Interface)
}

/// Whether a hook of one of the actor's component fields takes an interface.
pub(crate) fn has_interface_param(actor: &ActorInfo) -> bool {
    components_of(actor).any(takes_interface)
}

fn components_of(actor: &ActorInfo) -> impl Iterator<Item = &'static ComponentInfo> {
    (0..).map_while(|mut nth| nth_component(actor.fields, &mut nth))
}

/// Picks the `attached` components that decide whether `new` may join them. They already obey the rules among
/// themselves, so only the related ones matter, and no rule tells two components of a type from more.
pub(crate) fn related_components(
    actor: &ActorInfo,
    attached: impl Iterator<Item = &'static ComponentInfo> + Clone,
    new: &ComponentInfo,
) -> SmallVec<[&'static ComponentInfo; 8]> {
    let mut related = SmallVec::<[&ComponentInfo; 8]>::new();
    // Which sibling an interface parameter gets depends on all the others.
    let all_matter = attached.clone().any(takes_interface)
        || (attached.clone().next().is_some() && has_interface_param(actor));
    for component in attached.filter(|component| all_matter || are_related(component, new)) {
        if related.iter().filter(|other| other.object.type_id == component.object.type_id).count()
            < 2
        {
            related.push(component);
        }
    }
    related
}

/// Checks that `new` may be attached to an actor whose [`related_components`] are `attached`.
pub(crate) fn check_attachment(
    actor: &ActorInfo,
    attached: &[&'static ComponentInfo],
    new: &'static ComponentInfo,
) -> Result<(), Error> {
    into_result(check_transform(actor, new))?;
    // The new component's own rules come first, so that the error is about it if it can be.
    check_each(actor, &[attached, &[new]].concat(), &|components, turn| match turn {
        0 => components.check(components.members.0.len() - 1),
        _ => components.check_conflicts(turn - 1),
    })
}

/// Checks the rules, which may be newer than the save, between a loaded actor's fields and its attached components.
#[cfg(feature = "serde")]
pub(crate) fn check_loaded(
    actor: &ActorInfo,
    attached: impl Iterator<Item = &'static ComponentInfo>,
) -> Result<(), Error> {
    // No rule tells two components of a type from more, and the check is quadratic.
    let mut counts = crate::collections::type_map::TypeMap::<usize>::default();
    let is_among_first_two = |component: &&ComponentInfo| {
        let count = counts.entry(component.object.type_id).or_default();
        *count += 1;
        *count <= 2
    };
    let attached: Vec<_> = attached.filter(is_among_first_two).collect();
    check_each(actor, &attached, &|components, member| components.check_loaded(member))
}

fn into_result(error: Option<WiringError>) -> Result<(), Error> {
    match error {
        Some(error) => Err(Error::new(ErrorKind::Wiring, error.text())),
        None => Ok(()),
    }
}

/// Calls `check` once for each member of an actor's fields followed by `attached`, until it returns an error.
fn check_each(
    actor: &ActorInfo,
    attached: &[&'static ComponentInfo],
    check: &dyn Fn(&ComponentSet<'_>, usize) -> Option<WiringError>,
) -> Result<(), Error> {
    let mut error = None;
    with_members(actor.fields, attached, &mut |members| {
        let (actor, phase) = (actor.object.name, Some(actor.phase));
        let set = ComponentSet { actor, phase, members, unmarked: &[], is_open: false };
        error = (0..members.0.len()).find_map(|member| check(&set, member));
    });
    into_result(error)
}

/// Copies of the lists in a [`Member`], with keys that compare exactly.
struct ExactLists {
    implements: Vec<Implementation>,
    rules: Vec<TypeKey>,
    borrows: Vec<Borrow>,
    wires: Vec<WireInfo>,
}

/// Passes the members for `fields` followed by `attached` to `inspect`, with exact keys.
pub(super) fn with_members(
    fields: &[FieldInfo],
    attached: &[&'static ComponentInfo],
    inspect: &mut dyn FnMut(Members<'_>),
) {
    let mut lists = Vec::new();
    let mut members = vec![Member::UNKNOWN; count_fields(fields)];
    flatten(fields, &[], &mut members);
    for (first_part, component) in (count_parts(fields)..).zip(attached) {
        members.push(Member { first_part, end: members.len() + 1, ..Member::of(component) });
    }
    let numbered = &mut Vec::new();
    for member in &mut members {
        let mut list =
            ExactLists { implements: vec![], rules: vec![], borrows: vec![], wires: vec![] };
        for wire in member.wires {
            list.wires.push(WireInfo { sibling: wire.sibling.exact(numbered), ..*wire });
        }
        if let Some(keys) = &mut member.keys {
            keys.own = keys.own.exact(numbered);
            for &(mut implementation) in keys.implements {
                implementation.interface = implementation.interface.exact(numbered);
                list.implements.push(implementation);
            }
            for key in keys.rules {
                list.rules.push(key.exact(numbered));
            }
            for borrow in keys.borrows {
                list.borrows.push(Borrow { ty: borrow.ty.exact(numbered), ..*borrow });
            }
        }
        lists.push(list);
    }
    for (member, ExactLists { implements, rules, borrows, wires }) in members.iter_mut().zip(&lists)
    {
        member.keys = member.keys.map(|Keys { own, .. }| Keys { own, implements, rules, borrows });
        member.wires = wires;
    }
    inspect(Members(&members));
}
