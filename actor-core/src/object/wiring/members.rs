//! An actor's fields as one flat list of [`Member`]s, and the search for the sibling that a component gets.
//!
//! The search is lexical scoping. It starts in the component's own bundle, and moves outward until a `#[wire]` or a
//! match settles it. Types are compared by their keys, which may leave the answer open. The world makes the keys exact
//! first, so for it they never do.

use super::error::WiringError;
use super::rules::{Rule, WiringInfo};
use crate::id::Part;
use crate::object::fields::{FieldInfo, WireInfo};
use crate::object::hook_param::kinds::Borrow;
use crate::object::interface::Implementation;
use crate::object::type_info::ComponentInfo;
use crate::object::type_key::{MatchRule, TypeKey};

/// What the derive has found out about a field by probing. Unlike keys, probes can see generic arguments.
pub struct FieldFacts<'a> {
    /// The type as the field spells it.
    pub type_name: &'a str,
    /// This is `None` if the type is not a component, or is a generic parameter.
    pub wiring_info: Option<WiringInfo>,
    /// For each field of the same struct, the index of the rule of this field that names its type, if one does.
    pub relations: &'a [Option<usize>],
    /// The same for the type in each of the field's wires.
    pub wire_rules: &'a [Option<usize>],
}

/// A component field, a bundle, or a component attached at run time. A bundle's members come right after it.
#[derive(Clone, Copy)]
pub(crate) struct Member<'a> {
    /// The field's name, or `None` for an attached component.
    pub field: Option<&'a str>,
    pub type_name: &'a str,
    /// The length, if the field is an array.
    pub len: Option<usize>,
    /// The number of components, which for a bundle is zero.
    pub count: usize,
    pub wiring_info: Option<WiringInfo>,
    /// This is `None` if the type is not a component, or depends on a generic parameter.
    pub keys: Option<Keys<'a>>,
    pub wires: &'a [WireInfo],
    /// For a field of the outermost struct, its index there and its facts, if the derive gave any.
    pub facts: Option<(usize, &'a FieldFacts<'a>)>,
    /// The bundle that it is in.
    pub parent: Option<usize>,
    /// The index after the last member inside it.
    pub end: usize,
    /// It counts from zero.
    pub first_part: Part,
}

/// The types that a component is, and that it names.
#[derive(Clone, Copy)]
pub(crate) struct Keys<'a> {
    pub own: TypeKey,
    pub implements: &'a [Implementation],
    pub rules: &'a [TypeKey],
    pub borrows: &'a [Borrow],
}

impl Keys<'_> {
    /// Whether the component is `wanted`, or implements it.
    pub const fn provide(&self, wanted: &TypeKey) -> MatchRule {
        if !wanted.is_interface {
            return wanted.compare(&self.own);
        }
        let (mut likeness, mut rest) = (MatchRule::Different, self.implements);
        while let [implementation, tail @ ..] = rest {
            likeness = likeness.or(wanted.compare(&implementation.interface));
            rest = tail;
        }
        likeness
    }
}

impl Member<'_> {
    pub const UNKNOWN: Self = Self {
        field: None,
        type_name: "",
        len: None,
        count: 1,
        wiring_info: None,
        keys: None,
        wires: &[],
        facts: None,
        parent: None,
        end: 0,
        first_part: 0,
    };

    pub const fn of(component: &'static ComponentInfo) -> Self {
        let keys = Keys {
            own: component.object.key,
            implements: component.object.connections.implements,
            rules: component.rule_types,
            borrows: component.object.hooks.borrows,
        };
        let (type_name, wiring_info) = (component.wiring_info.name, Some(component.wiring_info));
        Self { type_name, wiring_info, keys: Some(keys), ..Self::UNKNOWN }
    }

    /// The rules to check. An empty array has none.
    pub const fn rules(&self) -> &'static [Rule] {
        match self.wiring_info {
            Some(wiring_info) if self.count > 0 => wiring_info.rules,
            _ => &[],
        }
    }
}

/// Writes the members for `fields` to the start of `members`, which must have room for `count_fields` of them.
pub(crate) const fn flatten<'a>(
    fields: &'a [FieldInfo],
    facts: &'a [FieldFacts<'a>],
    members: &mut [Member<'a>],
) {
    flatten_into(fields, facts, None, members, &mut 0, &mut 0);
}

const fn flatten_into<'a>(
    fields: &'a [FieldInfo],
    facts: &'a [FieldFacts<'a>],
    parent: Option<usize>,
    members: &mut [Member<'a>],
    next: &mut usize,
    next_part: &mut Part,
) {
    let mut number = 0;
    while number < fields.len() {
        let (field, index) = (&fields[number], *next);
        let mut member = match field.component {
            Some(component) => Member::of(component),
            None => Member::UNKNOWN,
        };
        if number < facts.len() {
            member.facts = Some((number, &facts[number]));
            member.type_name = facts[number].type_name;
            member.wiring_info = facts[number].wiring_info;
        }
        (member.field, member.len, member.wires) = (Some(field.name), field.len, field.wires);
        (member.parent, member.first_part) = (parent, *next_part);
        *next += 1;
        if let Some(bundle) = field.bundle {
            member.count = 0;
            flatten_into(bundle.fields, &[], Some(index), members, next, next_part);
        } else if let Some(len) = field.len {
            member.count = len;
        }
        *next_part += member.count as Part;
        member.end = *next;
        members[index] = member;
        number += 1;
    }
}

/// A type or interface that one member names, in a rule or as a parameter of a hook.
#[derive(Clone, Copy)]
pub(crate) struct Wanted<'a> {
    /// The index of that member.
    pub by: usize,
    pub key: Option<&'a TypeKey>,
    pub rule: Option<usize>,
    pub is_interface: bool,
}

impl<'a> Wanted<'a> {
    pub const fn key(by: usize, key: &'a TypeKey) -> Self {
        Self { by, key: Some(key), rule: None, is_interface: key.is_interface }
    }
}

/// The members of one range that a [`Wanted`] names.
#[derive(Clone, Copy)]
pub(crate) struct Matches {
    /// The number of components that are certain to match, counting each element of an array.
    pub count: usize,
    /// The number of others that may.
    pub unsure: usize,
    /// The first member that is certain to match. It is meaningless if `count` is zero.
    pub first: usize,
}

/// The outcome of the search for a sibling. `from` is the field, in the scope where the search ended, that is or contains
/// the component: the one on which a `#[wire]` has its effect.
#[derive(Clone, Copy)]
pub(crate) enum Binding {
    Missing,
    /// It depends on generic arguments.
    Unknown,
    Wired {
        from: usize,
        member: usize,
        part: Part,
    },
    Matched {
        from: usize,
        matches: Matches,
    },
}

/// The flat list.
#[derive(Clone, Copy)]
pub(crate) struct Members<'a>(pub &'a [Member<'a>]);

impl<'a> Members<'a> {
    pub const fn wanted_by_rule(self, by: usize, rule: usize) -> Wanted<'a> {
        let member = &self.0[by];
        let key = match member.keys {
            Some(keys) => Some(&keys.rules[rule]),
            None => None,
        };
        let is_interface = match key {
            Some(key) => key.is_interface,
            None => member.rules()[rule].is_interface,
        };
        Wanted { by, key, rule: Some(rule), is_interface }
    }

    /// The range of the members that are in the same struct as `member`, at any depth.
    pub const fn scope_of(self, member: usize) -> (usize, usize) {
        match self.0[member].parent {
            Some(bundle) => (bundle + 1, self.0[bundle].end),
            None => (0, self.0.len()),
        }
    }

    pub const fn likeness(self, wanted: Wanted<'_>, other: usize) -> MatchRule {
        let candidate = &self.0[other];
        if candidate.count == 0 || (wanted.is_interface && other == wanted.by) {
            return MatchRule::Different;
        }
        if let (Some(rule), Some((_, facts)), Some((field, _))) =
            (wanted.rule, self.0[wanted.by].facts, candidate.facts)
            && !wanted.is_interface
        {
            let is_named = matches!(facts.relations[field], Some(named) if named == rule);
            return if is_named { MatchRule::Same } else { MatchRule::Different };
        }
        match (wanted.key, &candidate.keys) {
            (Some(key), Some(keys)) => keys.provide(key),
            _ => MatchRule::Maybe,
        }
    }

    pub const fn matches(self, wanted: Wanted<'_>, (start, mut end): (usize, usize)) -> Matches {
        let mut found = Matches { count: 0, unsure: 0, first: 0 };
        while end > start {
            end -= 1;
            match self.likeness(wanted, end) {
                MatchRule::Same => {
                    (found.count, found.first) = (found.count + self.0[end].count, end)
                }
                MatchRule::Maybe => found.unsure += self.0[end].count,
                MatchRule::Different => {}
            }
        }
        found
    }

    /// The member that a wire on the field `from` chooses, and the number of the part, if the derive could tell.
    pub const fn wire_target(self, from: usize, wire: usize) -> Option<(usize, Part)> {
        let (mut member, end) = self.scope_of(from);
        let part = self.0[member].first_part.saturating_add(self.0[from].wires[wire].part);
        while member < end {
            let Member { first_part, count, .. } = self.0[member];
            if first_part <= part && part - first_part < count as Part {
                return Some((member, part));
            }
            member += 1;
        }
        None
    }

    const fn wire_likeness(self, wanted: Wanted<'_>, from: usize, wire: usize) -> MatchRule {
        match (wanted.rule, self.0[from].facts, wanted.key) {
            (Some(rule), Some((_, facts)), _) if from == wanted.by => {
                match facts.wire_rules[wire] {
                    Some(named) if named == rule => MatchRule::Same,
                    _ => MatchRule::Different,
                }
            }
            (_, _, Some(key)) if !self.0[from].wires[wire].sibling.is_foreign() => {
                key.compare(&self.0[from].wires[wire].sibling)
            }
            _ => MatchRule::Maybe,
        }
    }

    pub const fn bind(self, wanted: Wanted<'_>) -> Binding {
        let mut from = wanted.by;
        loop {
            let mut wire = 0;
            while wire < self.0[from].wires.len() {
                match (self.wire_likeness(wanted, from, wire), self.wire_target(from, wire)) {
                    (MatchRule::Different, _) => {}
                    // A wire on a bundle may name a component of that very bundle.
                    (MatchRule::Same, Some((member, _))) if member == wanted.by => {}
                    (MatchRule::Same, Some((member, part))) => {
                        return Binding::Wired { from, member, part };
                    }
                    _ => return Binding::Unknown,
                }
                wire += 1;
            }
            let matches = self.matches(wanted, self.scope_of(from));
            if matches.count > 1 || (matches.count == 1 && matches.unsure == 0) {
                return Binding::Matched { from, matches };
            } else if matches.unsure > 0 {
                return Binding::Unknown;
            }
            let Some(bundle) = self.0[from].parent else { return Binding::Missing };
            from = bundle;
        }
    }

    /// The member and the part that a component gets: the wired one, or else the first that matches.
    pub const fn bound(self, wanted: Wanted<'_>) -> Option<(usize, Part)> {
        match self.bind(wanted) {
            Binding::Wired { member, part, .. } => Some((member, part)),
            Binding::Matched { matches: Matches { first, unsure: 0, .. }, .. } => {
                Some((first, self.0[first].first_part))
            }
            _ => None,
        }
    }

    /// Appends the path that leads to a member from the bundle `within`, or from the actor.
    pub const fn append_path(
        self,
        mut error: WiringError,
        member: usize,
        within: Option<usize>,
    ) -> WiringError {
        if let Some(bundle) = self.0[member].parent
            && !matches!(within, Some(within) if within == bundle)
        {
            error = self.append_path(error, bundle, within).append(&["."]);
        }
        match self.0[member].field {
            Some(field) => error.append(&[field]),
            None => error,
        }
    }

    /// Appends the words by which an error refers to a member.
    pub const fn append_name(self, error: WiringError, member: usize) -> WiringError {
        let start = match (self.0[member].field, self.0[member].len) {
            (Some(_), None) => "`",
            (Some(_), Some(_)) => "the array `",
            (None, _) => return error.append(&["one attached at run time"]),
        };
        self.append_path(error.append(&[start]), member, None).append(&["`"])
    }
}
