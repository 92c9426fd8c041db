//! The wiring rules themselves, and the wording of their errors.
//!
//! A `const fn` cannot compare types, so the rules work on a [`ComponentSet`], in which the caller has already worked
//! out which rule names which member. Rules and members are referred to by index.

use super::error::WiringError;
use crate::id::name_hash;
use crate::world::tick::phase::{TickGroup, TickPhase};

/// One entry of a component's `requires`, `after`, `excludes` or `unique`.
#[derive(Clone, Copy)]
pub struct Rule {
    pub kind: RuleKind,
    /// The other type, as the component's author spelt it.
    pub other: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum RuleKind {
    /// The actor must have exactly one sibling of the other type, or a `#[wire]` must choose one.
    Requires,
    /// As `Requires`, and the sibling must also be declared earlier and tick no later.
    After,
    /// The actor must have no component of the other type.
    Excludes,
    /// The actor must have only one component of this type.
    Unique,
}

impl RuleKind {
    pub const fn is_requirement(self) -> bool {
        matches!(self, Self::Requires | Self::After)
    }
}

/// What the wiring rules need to know about a component type.
#[derive(Clone, Copy)]
pub struct WiringInfo {
    /// The struct's name, without generic arguments.
    pub name: &'static str,
    pub rules: &'static [Rule],
    /// The component's own `tick_group`, if it names one.
    pub group: Option<TickGroup>,
}

/// An actor's components, as the rules see them.
pub struct ComponentSet<'a> {
    /// The name of the actor's type.
    pub actor: &'a str,
    /// The phase in which the actor ticks.
    pub phase: TickPhase,
    pub members: &'a [Member<'a>],
    /// The component types in fields that lack `#[component]`. That mistake has its own error, so such a type is not
    /// also reported as missing.
    pub unmarked: &'a [Option<WiringInfo>],
    /// Whether some field's type is a generic parameter. It might turn out to be any component, so nothing is reported
    /// as missing.
    pub is_open: bool,
}

/// A component field, or a component attached at run time.
pub struct Member<'a> {
    /// The field's name, or `None` for an attached component.
    pub field: Option<&'a str>,
    pub type_name: &'a str,
    /// The length, if the field is an array.
    pub len: Option<usize>,
    /// This is `None` if the type is not a component, or is a generic parameter.
    pub wiring_info: Option<WiringInfo>,
    /// For each member of the set, the index of the rule of this member that names its type, if one does.
    pub relations: &'a [Option<usize>],
    /// For each `#[wire]` on the field, the index of the rule that names the wired type (if one does), and the index of
    /// the member that the wire chooses.
    pub wires: &'a [(Option<usize>, usize)],
}

impl Member<'_> {
    /// The number of components in this member.
    const fn count(&self) -> usize {
        match self.len {
            Some(len) => len,
            None => 1,
        }
    }

    /// The rules to check. An empty array has none.
    const fn rules(&self) -> &'static [Rule] {
        match self.wiring_info {
            Some(wiring_info) if self.count() > 0 => wiring_info.rules,
            _ => &[],
        }
    }

    const fn excludes(&self, other: usize) -> bool {
        match (self.wiring_info, self.relations[other]) {
            (Some(wiring_info), Some(rule)) => {
                matches!(wiring_info.rules[rule].kind, RuleKind::Excludes)
            }
            _ => false,
        }
    }

    /// The member that a `#[wire]` chooses for a rule.
    const fn wired_member(&self, rule: usize) -> Option<usize> {
        let mut wires = self.wires;
        while let [(wired_rule, member), rest @ ..] = wires {
            if matches!(wired_rule, Some(wired_rule) if *wired_rule == rule) {
                return Some(*member);
            }
            wires = rest;
        }
        None
    }

    /// Appends the words by which an error refers to this member.
    const fn append_name_to(&self, error: WiringError) -> WiringError {
        match (self.field, self.len) {
            (Some(field), None) => error.append(&["`", field, "`"]),
            (Some(field), Some(_)) => error.append(&["the array `", field, "`"]),
            (None, _) => error.append(&["one attached at run time"]),
        }
    }
}

/// The members whose type one rule names.
struct Matches {
    /// The number of components in them, counting each element of an array.
    count: usize,
    /// The index of the first such member. It is meaningless if `count` is zero.
    first: usize,
}

impl ComponentSet<'_> {
    /// Whether a member's type is known to be a component.
    pub const fn is_component(&self, member: usize) -> bool {
        self.members[member].wiring_info.is_some()
    }

    /// Returns the error for the first rule of a member that is broken.
    pub const fn check(&self, member: usize) -> Option<WiringError> {
        // Most components have no rules, and the compiler interprets this for every field of every actor.
        if self.members[member].rules().is_empty() {
            return None;
        }
        match self.check_requirements(member) {
            None => self.check_conflicts(member),
            unmet => unmet,
        }
    }

    /// Checks a member's `requires` and `after` rules.
    const fn check_requirements(&self, index: usize) -> Option<WiringError> {
        let member = &self.members[index];
        let mut rule = 0;
        while rule < member.rules().len() {
            let Rule { kind, other } = member.rules()[rule];
            let Matches { count, first } = self.find_matches(member, rule, self.members.len());
            let error = match (member.wired_member(rule), count) {
                _ if !kind.is_requirement() => None,
                (None, 0) => self.missing_error(member, other),
                (None, 2..) => Some(self.ambiguity_error(member, rule, first)),
                // Exactly one sibling is bound. Only `after` also constrains the order.
                _ if matches!(kind, RuleKind::Requires) => None,
                (Some(sibling), _) => self.check_order(index, sibling),
                (None, 1) => self.check_order(index, first),
            };
            if error.is_some() {
                return error;
            }
            rule += 1;
        }
        None
    }

    /// Checks a member of a loaded actor. Its requirements were bound when it was attached, so it does not matter if
    /// more siblings match by now.
    #[cfg(feature = "serde")]
    pub(crate) fn check_loaded(&self, index: usize) -> Option<WiringError> {
        let member = &self.members[index];
        let check_after = |(number, rule): (usize, &Rule)| {
            let Matches { count, first } = self.find_matches(member, number, self.members.len());
            let applies = rule.kind == RuleKind::After && member.field.is_none() && count > 0;
            applies.then(|| self.check_order(index, first))?
        };
        member
            .rules()
            .iter()
            .enumerate()
            .find_map(check_after)
            .or_else(|| self.check_conflicts(index))
    }

    /// Checks a member's `excludes` and `unique` rules. If two members break a rule against each other, only the later
    /// one gets the error.
    pub(crate) const fn check_conflicts(&self, index: usize) -> Option<WiringError> {
        let member = &self.members[index];
        let mut rule = 0;
        while rule < member.rules().len() {
            let Rule { kind, other } = member.rules()[rule];
            if kind.is_requirement() {
                rule += 1;
                continue;
            }
            let is_unique = matches!(kind, RuleKind::Unique);
            // `unique` looks no further than this member, so that the first of several gets no error.
            let among = if is_unique { index + 1 } else { self.members.len() };
            let Matches { count, first } = self.find_matches(member, rule, among);
            if is_unique && count > 1 {
                let (actor, name) = (self.actor, member.type_name);
                let start = ["`", name, "` is `unique`, but `", actor, "` has more than one ("];
                let error = self.append_matches(WiringError::new(&start), member, rule);
                return Some(error.append(&["): keep just one"]));
            }
            let blames_other = count > 0 && first > index && self.members[first].excludes(index);
            if matches!(kind, RuleKind::Excludes) && count > 0 && !blames_other {
                let (actor, name) = (self.actor, member.type_name);
                let start = ["`", name, "` excludes `", other, "`, but `", actor, "` has both ("];
                let error = member.append_name_to(WiringError::new(&start)).append(&[" and "]);
                return Some(self.members[first].append_name_to(error).append(&["): remove one"]));
            }
            rule += 1;
        }
        None
    }

    /// Whether a rule of `member` names the type of member number `other`, and that member is not an empty array.
    const fn is_match(&self, member: &Member<'_>, rule: usize, other: usize) -> bool {
        matches!(member.relations[other], Some(r) if r == rule) && self.members[other].count() > 0
    }

    /// Finds the members that match a rule, among the first `among` members.
    const fn find_matches(&self, member: &Member<'_>, rule: usize, mut among: usize) -> Matches {
        let mut found = Matches { count: 0, first: 0 };
        while among > 0 {
            among -= 1;
            if self.is_match(member, rule, among) {
                found = Matches { count: found.count + self.members[among].count(), first: among };
            }
        }
        found
    }

    /// Appends a list of the first few members that match a rule.
    const fn append_matches(
        &self,
        mut error: WiringError,
        member: &Member<'_>,
        rule: usize,
    ) -> WiringError {
        const MAX_LISTED: usize = 4;
        let mut other = 0;
        let mut listed = 0;
        while other < self.members.len() {
            if self.is_match(member, rule, other) {
                error = match listed {
                    0 => self.members[other].append_name_to(error),
                    MAX_LISTED => return error.append(&[", and more"]),
                    _ => self.members[other].append_name_to(error.append(&[", "])),
                };
                listed += 1;
            }
            other += 1;
        }
        error
    }

    /// The error for a required sibling that is absent, unless `unmarked` or `is_open` suppresses it.
    const fn missing_error(&self, member: &Member<'_>, other: &str) -> Option<WiringError> {
        let mut unmarked = self.unmarked;
        while let [field, rest @ ..] = unmarked {
            if matches!(field, Some(field) if name_hash(field.name) == name_hash(other)) {
                return None;
            }
            unmarked = rest;
        }
        if self.is_open {
            return None;
        }
        let (actor, name) = (self.actor, member.type_name);
        let error = ["`", name, "` requires `", other, "`, which `", actor, "` does not have: "];
        let error = WiringError::new(&error);
        Some(match member.field {
            Some(_) => error.append(&["add a `#[component]` field of type `", other, "`"]),
            None => error.append(&["attach the `", other, "` first"]),
        })
    }

    /// The error for a required sibling of which there are several, with no wire to choose one.
    const fn ambiguity_error(&self, member: &Member<'_>, rule: usize, first: usize) -> WiringError {
        let (actor, name, other) = (self.actor, member.type_name, member.rules()[rule].other);
        let start = ["`", name, "` requires one `", other, "`, but `", actor, "` has several ("];
        let error = self.append_matches(WiringError::new(&start), member, rule);
        let choice = &self.members[first];
        let element = if choice.len.is_some() { "[0]" } else { "" };
        match (member.field, choice.field) {
            (Some(field), Some(choice)) => error
                .append(&[
                    "): choose one, as in `#[wire(",
                    other,
                    " = ",
                    choice,
                    element,
                    ")]` on `",
                ])
                .append(&[field, "`"]),
            _ => error.append(&["): make it a field, and choose one with `#[wire]`"]),
        }
    }

    /// Checks an `after` rule: the sibling must be declared earlier, and must not tick in a later phase.
    const fn check_order(&self, index: usize, sibling_index: usize) -> Option<WiringError> {
        let (member, sibling) = (&self.members[index], &self.members[sibling_index]);
        let (name, other) = (member.type_name, sibling.type_name);
        let start = WiringError::new(&["`", name, "` must come after `", other, "`, but "]);
        if sibling_index > index {
            let error =
                sibling.append_name_to(start).append(&[" is declared later: move it above "]);
            return Some(member.append_name_to(error));
        }
        let (Some(own), Some(theirs)) = (member.wiring_info, sibling.wiring_info) else {
            return None;
        };
        let own = self.phase.or_group(own.group);
        let theirs = self.phase.or_group(theirs.group);
        if theirs.index() <= own.index() {
            return None;
        }
        Some(
            start
                .append(&[
                    "on `",
                    self.actor,
                    "` it ticks in ",
                    own.name(),
                    " and `",
                    other,
                    "` in ",
                ])
                .append(&[theirs.name(), ": give `", name, "` a `tick_group` that is no earlier"]),
        )
    }
}
