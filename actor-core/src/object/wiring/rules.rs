//! The wiring rules themselves, and the wording of their errors. Rules and members are referred to by index.

use super::error::WiringError;
use super::members::{Binding, Matches, Member, Members, Wanted};
use crate::object::hook_param::kinds::{Borrow, ParamKind};
use crate::object::type_key::{MatchRule, str_eq};
use crate::world::tick::phase::{TickGroup, TickPhase};

/// One entry of a component's `requires`, `after`, `excludes` or `unique`.
#[derive(Clone, Copy)]
pub struct Rule {
    pub kind: RuleKind,
    /// The other type, as the component's author spelt it.
    pub other: &'static str,
    pub is_interface: bool,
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

/// The components of an actor, or of a bundle by itself, as the rules see them.
pub(crate) struct ComponentSet<'a> {
    /// The name of the actor's or bundle's type.
    pub actor: &'a str,
    /// The phase in which the actor ticks. A bundle has none.
    pub phase: Option<TickPhase>,
    pub members: Members<'a>,
    /// The component types in fields that lack `#[component]`. That mistake has its own error, so such a type is not
    /// also reported as missing.
    pub unmarked: &'a [Option<WiringInfo>],
    /// Whether there may be further components, so that nothing can be reported as missing.
    pub is_open: bool,
}

impl ComponentSet<'_> {
    const fn member(&self, index: usize) -> &Member<'_> {
        &self.members.0[index]
    }

    const fn everywhere(&self) -> (usize, usize) {
        (0, self.members.0.len())
    }

    /// Returns the error for the first rule of a member that is broken.
    pub const fn check(&self, member: usize) -> Option<WiringError> {
        match self.check_requirements(member) {
            None => self.check_conflicts(member),
            unmet => unmet,
        }
    }

    /// Checks a member's `requires` and `after` rules.
    const fn check_requirements(&self, index: usize) -> Option<WiringError> {
        let rules = self.member(index).rules();
        let mut rule = 0;
        while rule < rules.len() {
            let (kind, wanted) = (rules[rule].kind, self.members.wanted_by_rule(index, rule));
            rule += 1;
            if !kind.is_requirement() {
                continue;
            }
            let error = match self.members.bind(wanted) {
                Binding::Unknown => None,
                Binding::Missing => self.missing_error(wanted, rules[rule - 1].other),
                Binding::Matched { from, matches: matches @ Matches { count: 2.., .. } } => {
                    Some(self.ambiguity_error(wanted, rules[rule - 1].other, from, matches.first))
                }
                // Exactly one sibling is bound. Only `after` also constrains the order.
                _ if matches!(kind, RuleKind::Requires) => None,
                Binding::Wired { member, .. } => self.check_order(index, member),
                Binding::Matched { matches, .. } => self.check_order(index, matches.first),
            };
            if error.is_some() {
                return error;
            }
        }
        None
    }

    /// Checks a member of a loaded actor. Its requirements were bound when it was attached, so it does not matter if
    /// more siblings match by now.
    #[cfg(feature = "serde")]
    pub fn check_loaded(&self, index: usize) -> Option<WiringError> {
        let member = self.member(index);
        let check_after = |(number, rule): (usize, &Rule)| {
            let wanted = self.members.wanted_by_rule(index, number);
            let Matches { count, first, .. } = self.members.matches(wanted, self.everywhere());
            let applies = rule.kind == RuleKind::After && member.field.is_none() && count > 0;
            applies.then(|| self.check_order(index, first))?
        };
        let disorder = member.rules().iter().enumerate().find_map(check_after);
        disorder.or_else(|| self.check_exclusions(index))
    }

    /// Checks the rules of a member that a further component can break.
    pub const fn check_conflicts(&self, index: usize) -> Option<WiringError> {
        match self.check_exclusions(index) {
            None => self.check_params(index),
            broken => broken,
        }
    }

    /// Checks a member's `excludes` and `unique` rules, which span the whole actor. If two members break a rule against
    /// each other, only the later one gets the error.
    const fn check_exclusions(&self, index: usize) -> Option<WiringError> {
        let (actor, member) = (self.actor, self.member(index));
        let name = member.type_name;
        let mut rule = 0;
        while rule < member.rules().len() {
            let Rule { kind, other, .. } = member.rules()[rule];
            let wanted = self.members.wanted_by_rule(index, rule);
            // `unique` looks no further than this member, so that the first of several gets no error.
            if matches!(kind, RuleKind::Unique)
                && self.members.matches(wanted, (0, index + 1)).count > 1
            {
                let start = ["`", name, "` is `unique`, but `", actor, "` has more than one ("];
                let error =
                    self.append_matches(WiringError::new(&start), wanted, self.everywhere());
                return Some(error.append(&["): keep just one"]));
            }
            if matches!(kind, RuleKind::Excludes)
                && let Matches { count: 1.., first, .. } =
                    self.members.matches(wanted, self.everywhere())
                && !(first > index && self.excludes(first, index))
            {
                let start = ["`", name, "` excludes `", other, "`, but `", actor, "` has both ("];
                let error = self.members.append_name(WiringError::new(&start), index);
                let error = self.members.append_name(error.append(&[" and "]), first);
                return Some(error.append(&["): remove one"]));
            }
            rule += 1;
        }
        None
    }

    const fn excludes(&self, index: usize, other: usize) -> bool {
        let rules = self.member(index).rules();
        let mut rule = 0;
        while rule < rules.len() {
            let likeness = self.members.likeness(self.members.wanted_by_rule(index, rule), other);
            if matches!((rules[rule].kind, likeness), (RuleKind::Excludes, MatchRule::Same)) {
                return true;
            }
            rule += 1;
        }
        false
    }

    /// Checks that no two parameters of one hook would be the same sibling. Two types never are, so one of them must be
    /// an interface.
    const fn check_params(&self, index: usize) -> Option<WiringError> {
        let Member { keys: Some(keys), count: 1.., .. } = self.member(index) else { return None };
        let (mut hook, mut later) = (0, 0);
        while later < keys.borrows.len() {
            let second = &keys.borrows[later];
            if matches!(second.kind, ParamKind::None) {
                hook = later;
            }
            let mut earlier = hook + 1;
            while earlier < later {
                let first = &keys.borrows[earlier];
                if (first.ty.is_interface || second.ty.is_interface)
                    && let Some((sibling, a)) = self.bound_param(index, first)
                    && let Some((_, b)) = self.bound_param(index, second)
                    && a == b
                {
                    let hook = keys.borrows[hook].name;
                    return Some(self.aliasing_error(index, hook, [first, second], sibling));
                }
                earlier += 1;
            }
            later += 1;
        }
        None
    }

    const fn bound_param(&self, index: usize, param: &Borrow) -> Option<(usize, crate::id::Part)> {
        if param.is_sibling() { self.members.bound(Wanted::key(index, &param.ty)) } else { None }
    }

    const fn aliasing_error(
        &self,
        index: usize,
        hook: &str,
        [first, second]: [&Borrow; 2],
        sibling: usize,
    ) -> WiringError {
        const fn append_type(error: WiringError, param: &Borrow) -> WiringError {
            error.append(&[if param.ty.is_interface { "`dyn " } else { "`" }, param.ty.name, "`"])
        }
        let error = WiringError::new(&["`", self.member(index).type_name, "::", hook, "` takes "]);
        let error = append_type(append_type(error, first).append(&[" and "]), second);
        let error = error.append(&[", which on `", self.actor, "` are the same sibling ("]);
        let fix = "): keep one parameter, or choose another sibling with `#[wire]`";
        self.members.append_name(error, sibling).append(&[fix])
    }

    /// Appends a list of the first few members of a range that match.
    const fn append_matches(
        &self,
        mut error: WiringError,
        wanted: Wanted<'_>,
        (mut other, end): (usize, usize),
    ) -> WiringError {
        const MAX_LISTED: usize = 4;
        let mut listed = 0;
        while other < end {
            if matches!(self.members.likeness(wanted, other), MatchRule::Same) {
                error = match listed {
                    0 => self.members.append_name(error, other),
                    MAX_LISTED => return error.append(&[", and more"]),
                    _ => self.members.append_name(error.append(&[", "]), other),
                };
                listed += 1;
            }
            other += 1;
        }
        error
    }

    /// Starts an error with a member's type. One inside a bundle also gets its path, since the error points at the bundle.
    const fn error_about(&self, index: usize) -> WiringError {
        let error = WiringError::new(&["`", self.member(index).type_name, "`"]);
        match self.member(index).parent {
            Some(_) => self.members.append_name(error.append(&[" in "]), index),
            None => error,
        }
    }

    /// The error for a required sibling that is absent, unless `unmarked` or `is_open` suppresses it.
    const fn missing_error(&self, wanted: Wanted<'_>, other: &str) -> Option<WiringError> {
        let mut unmarked = self.unmarked;
        while let [field, rest @ ..] = unmarked {
            if matches!(field, Some(field) if wanted.is_interface || str_eq(field.name, other)) {
                return None;
            }
            unmarked = rest;
        }
        if self.is_open {
            return None;
        }
        let middle = [" requires `", other, "`, which `", self.actor, "` does not have: "];
        let error = self.error_about(wanted.by).append(&middle);
        let interface = match wanted.key {
            Some(key) => key.name,
            None => other,
        };
        Some(match (self.member(wanted.by).field, wanted.is_interface) {
            (Some(_), false) => error.append(&["add a `#[component]` field of type `", other, "`"]),
            (None, false) => error.append(&["attach the `", other, "` first"]),
            (Some(_), true) => error
                .append(&["add another `#[component]` field, whose type has `implements("])
                .append(&[interface, ")`"]),
            (None, true) => {
                error.append(&["first attach a component that has `implements(", interface, ")`"])
            }
        })
    }

    /// The error for a required sibling of which there are several, with no wire on `from` to choose one.
    const fn ambiguity_error(
        &self,
        wanted: Wanted<'_>,
        other: &str,
        from: usize,
        first: usize,
    ) -> WiringError {
        let middle = [" requires one `", other, "`, but `", self.actor, "` has several ("];
        let error = self.error_about(wanted.by).append(&middle);
        let error = self.append_matches(error, wanted, self.members.scope_of(from));
        if self.member(from).field.is_none() || self.member(first).field.is_none() {
            return error.append(&["): make it a field, and choose one with `#[wire]`"]);
        }
        let error = error.append(&["): choose one, as in `#[wire(", other, " = "]);
        let error = self.members.append_path(error, first, self.member(from).parent);
        let element = if self.member(first).len.is_some() { "[0]" } else { "" };
        self.members.append_path(error.append(&[element, ")]` on `"]), from, None).append(&["`"])
    }

    /// Checks an `after` rule: the sibling must be declared earlier, and must not tick in a later phase.
    const fn check_order(&self, index: usize, sibling_index: usize) -> Option<WiringError> {
        let (member, sibling) = (self.member(index), self.member(sibling_index));
        let (name, other) = (member.type_name, sibling.type_name);
        let start = WiringError::new(&["`", name, "` must come after `", other, "`, but "]);
        if sibling_index > index {
            let error = self.members.append_name(start, sibling_index);
            let error = error.append(&[" is declared later: move it above "]);
            return Some(self.members.append_name(error, index));
        }
        let (Some(phase), Some(own), Some(theirs)) =
            (self.phase, member.wiring_info, sibling.wiring_info)
        else {
            return None;
        };
        let (own, theirs) = (phase.or_group(own.group), phase.or_group(theirs.group));
        if theirs.index() <= own.index() {
            return None;
        }
        let error =
            start.append(&["on `", self.actor, "` it ticks in ", own.name(), " and `", other]);
        let fix = ["` in ", theirs.name(), ": give `", name, "` a `tick_group` that is no earlier"];
        Some(error.append(&fix))
    }
}
