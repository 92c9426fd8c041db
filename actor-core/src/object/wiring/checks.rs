//! Puts the wiring rules to what the compiler could not see: the fields of a generic actor, and
//! components attached at run time.

use super::error::Complaint;
use super::rules::{Assembly, Member, RuleKind};
use crate::error::{Error, ErrorKind};
use crate::object::type_info::{ActorInfo, Borrow, ComponentInfo, FieldInfo};
use crate::world::storage::layout::PartInfo;

/// Whether the actor's options let it carry `component`.
pub const fn misfit(actor: &ActorInfo, component: &ComponentInfo) -> Option<Complaint> {
    let (actor_name, name) = (actor.object.name, component.needs.name);
    let mut borrows = component.object.hooks.borrows;
    while let [borrow, rest @ ..] = borrows {
        if matches!(borrow, Borrow::Transform) && !actor.has_transform {
            let start = ["a hook of `", name, "` takes a `Transform`, which `", actor_name];
            let fix = ["` does not have: add the field `transform: Transform`"];
            return Some(Complaint::new(&start).and(&fix));
        }
        borrows = rest;
    }
    None
}

/// Whether a tick of `object` keeps a `parallel` actor from being one.
pub const fn unparallel(actor: &ActorInfo, name: &str, tick: Option<&str>) -> Option<Complaint> {
    let (true, Some(tick)) = (actor.parallel, tick) else { return None };
    let start = ["`", actor.object.name, "` is `parallel`, but `", name, "::", tick];
    let fix = ["` takes `this`: write it with `&mut self`, or remove `parallel`"];
    Some(Complaint::new(&start).and(&fix))
}

/// All that can be wrong between an actor and the type of one of its fields.
pub const fn field_misfit(actor: &ActorInfo, field: usize) -> Option<Complaint> {
    let Some(component) = actor.fields[field].component else { return None };
    match misfit(actor, component) {
        None => unparallel(actor, component.needs.name, component.object.hooks.tick_with_world()),
        complaint => complaint,
    }
}

pub(crate) fn check_fields(actor: &ActorInfo) -> Result<(), Error> {
    let own_tick = actor.object.hooks.tick_with_world();
    refuse(unparallel(actor, actor.object.name, own_tick).or_else(|| {
        with_assembly(actor, &[], |assembly| {
            (0..actor.fields.len())
                .find_map(|field| assembly.check(field).or_else(|| field_misfit(actor, field)))
        })
    }))
}

/// Whether `new` may join the components that the actor has.
pub(crate) fn check_attachment(
    actor: &ActorInfo,
    declared: &[PartInfo],
    attached: impl Iterator<Item = &'static ComponentInfo> + Clone,
    new: &'static ComponentInfo,
) -> Result<(), Error> {
    refuse(misfit(actor, new))?;
    let mut present = declared.iter().filter_map(|part| part.component).chain(attached.clone());
    let excludes = |c: &ComponentInfo| c.needs.rules.iter().any(|r| r.kind == RuleKind::Excludes);
    if new.needs.rules.is_empty() && !present.any(excludes) {
        return Ok(());
    }
    let attached: Vec<_> = attached.chain([new]).collect();
    refuse(with_assembly(actor, &attached, |assembly| {
        let last = assembly.members.len() - 1;
        assembly.check(last).or_else(|| (0..last).find_map(|member| assembly.conflict(member)))
    }))
}

fn refuse(complaint: Option<Complaint>) -> Result<(), Error> {
    complaint.map_or(Ok(()), |complaint| Err(Error::new(ErrorKind::Wiring, complaint.text())))
}

fn with_assembly<R>(
    actor: &ActorInfo,
    attached: &[&'static ComponentInfo],
    inspect: impl FnOnce(&Assembly<'_>) -> R,
) -> R {
    let fields = actor.fields.iter().filter_map(|field| Some((field.component?, Some(field))));
    let all: Vec<(&ComponentInfo, Option<&FieldInfo>)> =
        fields.chain(attached.iter().map(|&component| (component, None))).collect();
    let field_of_part = |part| {
        let mut end = 1;
        actor.fields.iter().position(|field| {
            end += field.len.unwrap_or(1);
            (part as usize) < end
        })
    };
    let facts: Vec<(Vec<_>, Vec<_>)> = (all.iter())
        .map(|(component, field)| {
            let rule_for = |type_id| component.rule_types.iter().position(|&t| t == type_id);
            let relations = all.iter().map(|(other, _)| rule_for(other.object.type_id));
            let wires = field.iter().flat_map(|field| field.wires);
            let wires = wires.filter_map(|w| Some((rule_for(w.sibling), field_of_part(w.part)?)));
            (relations.collect(), wires.collect())
        })
        .collect();
    let members: Vec<_> = (all.iter().zip(&facts))
        .map(|((component, field), (relations, wires))| Member {
            field: field.map(|field| field.name),
            type_name: component.needs.name,
            len: field.and_then(|field| field.len),
            needs: Some(component.needs),
            relations,
            wires,
        })
        .collect();
    let (actor, phase) = (actor.object.name, actor.phase);
    inspect(&Assembly { actor, phase, members: &members, strays: &[], is_open: false })
}
