//! Checks between an actor and its components, and the run-time entry points to the wiring rules.
//!
//! The derive calls the `const fn`s here at compile time. The world calls the others for what the compiler cannot see:
//! the fields of a generic actor, and components that are attached at run time.

use smallvec::SmallVec;

use super::error::WiringError;
use super::rules::{ComponentSet, Member};
use crate::error::{Error, ErrorKind};
use crate::object::hook_param::kinds::ParamKind;
use crate::object::type_info::{ActorInfo, ComponentInfo, FieldInfo, Hooks};

/// Returns an error if a hook of `component` takes a `Transform` and the actor has none.
pub const fn check_transform(actor: &ActorInfo, component: &ComponentInfo) -> Option<WiringError> {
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

/// Runs `check_transform` and `check_parallel` on one component field.
pub const fn check_field(actor: &ActorInfo, field: usize) -> Option<WiringError> {
    let Some(component) = actor.fields[field].component else { return None };
    match check_transform(actor, component) {
        None => check_parallel(actor, component.wiring_info.name, &component.object.hooks),
        error => error,
    }
}

/// Runs every check on an actor type. The store calls it when it creates a pool for the type.
pub(crate) fn check_fields(actor: &ActorInfo) -> Result<(), Error> {
    into_result(check_parallel(actor, actor.object.name, &actor.object.hooks).or_else(|| {
        with_component_set(actor, &[], |components| {
            (0..actor.fields.len())
                .find_map(|field| components.check(field).or_else(|| check_field(actor, field)))
        })
    }))
}

/// Whether a rule of either component names the other's type.
pub(crate) fn are_related(a: &ComponentInfo, b: &ComponentInfo) -> bool {
    a.rule_types.contains(&b.object.type_id) || b.rule_types.contains(&a.object.type_id)
}

/// Picks the `attached` components that decide whether `new` may join them. They already obey the rules among
/// themselves, so only the related ones matter, and no rule tells two components of a type from more.
pub(crate) fn related_components(
    attached: impl Iterator<Item = &'static ComponentInfo>,
    new: &ComponentInfo,
) -> SmallVec<[&'static ComponentInfo; 8]> {
    let mut related = SmallVec::<[&ComponentInfo; 8]>::new();
    for component in attached.filter(|component| are_related(component, new)) {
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
    into_result(with_component_set(actor, &[attached, &[new]].concat(), |components| {
        let last = components.members.len() - 1;
        components
            .check(last)
            .or_else(|| (0..last).find_map(|member| components.check_conflicts(member)))
    }))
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
    into_result(with_component_set(actor, &attached, |components| {
        (0..components.members.len()).find_map(|member| components.check_loaded(member))
    }))
}

fn into_result(error: Option<WiringError>) -> Result<(), Error> {
    match error {
        Some(error) => Err(Error::new(ErrorKind::Wiring, error.text())),
        None => Ok(()),
    }
}

/// Builds the `ComponentSet` of an actor's fields followed by `attached`, and passes it to `inspect`. It computes from
/// `TypeId`s the same tables that the derive computes with probes.
fn with_component_set<R>(
    actor: &ActorInfo,
    attached: &[&'static ComponentInfo],
    inspect: impl FnOnce(&ComponentSet<'_>) -> R,
) -> R {
    let fields = actor.fields.iter().filter_map(|field| Some((field.component?, Some(field))));
    let all: Vec<(&ComponentInfo, Option<&FieldInfo>)> =
        fields.chain(attached.iter().map(|&component| (component, None))).collect();
    let field_of_part = |part| {
        // Part 0 is the actor itself.
        let mut end = 1;
        actor.fields.iter().position(|field| {
            end += field.len.unwrap_or(1);
            (part as usize) < end
        })
    };
    // Each member's `relations` and `wires`. They are collected first because `Member` only borrows them.
    let tables: Vec<(Vec<_>, Vec<_>)> = (all.iter())
        .map(|(component, field)| {
            let rule_for = |type_id| component.rule_types.iter().position(|&t| t == type_id);
            let relations = all.iter().map(|(other, _)| rule_for(other.object.type_id));
            let wires = field.iter().flat_map(|field| field.wires);
            let wires = wires.filter_map(|w| Some((rule_for(w.sibling), field_of_part(w.part)?)));
            (relations.collect(), wires.collect())
        })
        .collect();
    let members: Vec<_> = (all.iter().zip(&tables))
        .map(|((component, field), (relations, wires))| Member {
            field: field.map(|field| field.name),
            type_name: component.wiring_info.name,
            len: field.and_then(|field| field.len),
            wiring_info: Some(component.wiring_info),
            relations,
            wires,
        })
        .collect();
    let (actor, phase) = (actor.object.name, actor.phase);
    inspect(&ComponentSet { actor, phase, members: &members, unmarked: &[], is_open: false })
}
