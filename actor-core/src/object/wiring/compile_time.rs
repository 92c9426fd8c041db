//! The checks that the derives of an actor and a bundle evaluate, one for each field and each `#[wire]`.

use super::checks::check_component_on;
use super::error::WiringError;
use super::listening::check_bundle_listens;
use super::members::{Binding, FieldFacts, Member, Members, Wanted, flatten};
use super::rules::{ComponentSet, WiringInfo};
use crate::id::Part;
use crate::object::fields::{BundleInfo, FieldInfo, count_fields, nth_component};
use crate::object::hook_param::kinds::{Borrow, ParamKind};
use crate::object::type_info::ActorInfo;
use crate::object::type_key::{MatchRule, TypeKey};
use crate::world::tick::phase::TickPhase;

/// An actor's or a bundle's struct, as its derive describes it.
///
/// In each method, `N` is at least the [`count_fields`] of its fields.
pub struct Declaration<'a> {
    pub name: &'a str,
    /// `None` for a bundle.
    pub phase: Option<TickPhase>,
    /// In a generic struct these leave out whatever depends on a parameter.
    pub fields: &'a [FieldInfo],
    /// One for each field, or none if no type has generic arguments.
    pub facts: &'a [FieldFacts<'a>],
    /// The whole description, for an actor that is not generic.
    pub actor: Option<&'a ActorInfo>,
    /// As in `ComponentSet`.
    pub unmarked: &'a [Option<WiringInfo>],
    pub is_open: bool,
}

impl<'a> Declaration<'a> {
    const fn members<const N: usize>(&self) -> [Member<'a>; N] {
        let mut members = [Member::UNKNOWN; N];
        flatten(self.fields, self.facts, &mut members);
        members
    }

    const fn list<'m>(&self, members: &'m [Member<'m>]) -> Members<'m> {
        Members(members.split_at(count_fields(self.fields)).0)
    }

    const fn position(&self, field: usize) -> usize {
        count_fields(self.fields.split_at(field).0)
    }

    /// Whether a field's type is known to be a component.
    pub const fn is_component(&self, field: usize) -> bool {
        self.fields[field].component.is_some()
            || (field < self.facts.len() && self.facts[field].wiring_info.is_some())
    }

    /// Returns the first mistake in the wiring of one field, or of the components in it.
    pub const fn check<const N: usize>(&self, field: usize) -> Option<WiringError> {
        // Most components have no rules, and the compiler interprets this for every field of every actor.
        let has_rules = match self.fields[field].component {
            Some(component) => {
                !component.wiring_info.rules.is_empty()
                    || Borrow::any(component.object.hooks.borrows, ParamKind::Interface)
            }
            None => true,
        };
        if has_rules && let Some(error) = self.check_rules::<N>(field) {
            // The bundle's own derive has reported a mistake that lies wholly inside it.
            let is_reported = matches!(self.fields[field].bundle, Some(it) if is_broken::<N>(it));
            return if is_reported { None } else { Some(error) };
        }
        match self.actor {
            Some(actor)
                if actor.parallel
                    || !actor.has_transform
                    || self.fields[field].bundle.is_some() =>
            {
                check_on_actor(actor, field)
            }
            _ => None,
        }
    }

    const fn check_rules<const N: usize>(&self, field: usize) -> Option<WiringError> {
        let members = self.members::<N>();
        let set = ComponentSet {
            actor: self.name,
            phase: self.phase,
            members: self.list(&members),
            unmarked: self.unmarked,
            is_open: self.is_open || self.phase.is_none() || has_unknown_bundle(self.fields),
        };
        let mut member = self.position(field);
        let end = members[member].end;
        while member < end {
            if let Some(error) = set.check(member) {
                return Some(error);
            }
            member += 1;
        }
        None
    }

    /// Checks that a wire chooses a component of its type, or one that implements its interface. `sibling` and `target`
    /// are its two sides as they are written.
    pub const fn check_wire_target<const N: usize>(
        &self,
        (field, wire): (usize, usize),
        sibling: &str,
        target: &str,
    ) -> Option<WiringError> {
        let members = self.members::<N>();
        let (key, list) = (&self.fields[field].wires[wire].sibling, self.list(&members));
        let Some((member, _)) = list.wire_target(self.position(field), wire) else { return None };
        let Member { keys: Some(keys), type_name, .. } = &members[member] else { return None };
        if key.is_foreign() || keys.provide(key).is_possible() {
            return None;
        }
        let error = WiringError::new(&["`", target, "` is a `", type_name]);
        Some(match key.is_interface {
            true => error
                .append(&["`, which does not implement `", key.name, "`: name a field whose type "])
                .append(&["has `implements(", key.name, ")`"]),
            false => {
                error.append(&["`, not a `", sibling, "`: name a field of type `", sibling, "`"])
            }
        })
    }

    /// Checks that a wire has an effect on the field, or on a component in it.
    pub const fn check_wire_use<const N: usize>(
        &self,
        (field, wire): (usize, usize),
        sibling: &str,
        owner: &str,
    ) -> Option<WiringError> {
        let members = self.members::<N>();
        let (key, list) = (&self.fields[field].wires[wire].sibling, self.list(&members));
        let from = self.position(field);
        if key.is_foreign() || has_unknown_bundle(self.fields) {
            return None;
        }
        let (mut member, mut is_met_inside) = (from, false);
        while member < members[from].end {
            if uses(&members[member], key) {
                match list.bind(Wanted::key(member, key)) {
                    Binding::Wired { from: inner, .. } | Binding::Matched { from: inner, .. }
                        if inner != from =>
                    {
                        is_met_inside = true;
                    }
                    _ => return None,
                }
            }
            member += 1;
        }
        let problem = if is_met_inside { "` has its own `" } else { "` does not use a `" };
        let fix = "`, so there is nothing to wire: remove this";
        Some(WiringError::new(&["`", owner, problem, sibling, fix]))
    }
}

/// Whether a member may require a sibling of this type, or take one in a hook.
const fn uses(member: &Member<'_>, sibling: &TypeKey) -> bool {
    let Some(keys) = &member.keys else { return member.count > 0 };
    let mut index = 0;
    while let Some(WiringInfo { rules, .. }) = member.wiring_info
        && index < rules.len()
    {
        if rules[index].kind.is_requirement() && sibling.compare(&keys.rules[index]).is_possible() {
            return true;
        }
        index += 1;
    }
    let mut borrows = keys.borrows;
    while let [borrow, rest @ ..] = borrows {
        if !matches!(sibling.compare(&borrow.ty), MatchRule::Different) {
            return true;
        }
        borrows = rest;
    }
    false
}

const fn has_unknown_bundle(mut fields: &[FieldInfo]) -> bool {
    while let [field, rest @ ..] = fields {
        if matches!(field.bundle, Some(it) if it.name.is_empty() || has_unknown_bundle(it.fields)) {
            return true;
        }
        fields = rest;
    }
    false
}

/// Whether a bundle that is not generic, this one or one inside it, breaks a rule by itself.
const fn is_broken<const N: usize>(bundle: &BundleInfo) -> bool {
    let BundleInfo { name, fields, .. } = *bundle;
    let alone = Declaration {
        name,
        phase: None,
        fields,
        facts: &[],
        actor: None,
        unmarked: &[],
        is_open: true,
    };
    let mut field = 0;
    while field < fields.len() {
        if (!bundle.is_generic && alone.check_rules::<N>(field).is_some())
            || matches!(fields[field].bundle, Some(inner) if is_broken::<N>(inner))
        {
            return true;
        }
        field += 1;
    }
    false
}

/// Checks what one field needs of the actor itself: a transform, ticks that suit `parallel`, and handlers.
const fn check_on_actor(actor: &ActorInfo, field: usize) -> Option<WiringError> {
    let only = std::slice::from_ref(&actor.fields[field]);
    let mut next = 0;
    while let Some(component) = nth_component(only, &mut { next }) {
        if let Some(error) = check_component_on(actor, component) {
            return Some(error);
        }
        next += 1;
    }
    match actor.fields[field].bundle {
        Some(bundle) => check_bundle_listens(actor, bundle),
        None => None,
    }
}

/// The part number of a component, given its key from `own_keys`.
pub const fn part_of<A, C>(key: crate::id::ComponentKey<A, C>) -> Part {
    key.part()
}
