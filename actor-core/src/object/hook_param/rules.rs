//! The compile-time check of one reference parameter.

use super::kinds::ParamKind;
use crate::object::wiring::error::WiringError;

/// How a reference parameter is written.
#[derive(Clone, Copy)]
pub enum PassBy {
    /// `&T`
    Shared,
    /// `&mut T`
    Exclusive,
    /// `Option<&T>` or `Option<&mut T>`
    Optional,
}

/// What the compiler knows about a parameter, and about the type that owns the hook.
pub struct ParamFacts {
    pub kind: ParamKind,
    pub pass: PassBy,
    /// Any type that is of no other kind counts as `ParamKind::Resource`. This says whether it really is one.
    pub is_resource: bool,
    pub owner_is_actor: bool,
    /// Whether the owner names the type in `requires` or `after`, or is no component and so has its own error.
    pub is_required: bool,
}

/// Fails the compilation unless the world can supply the parameter `name` to a hook of `owner`. `unknown_fix` is the
/// advice for a type that no hook can take.
///
/// The message is built in another function because the compiler interprets this one for every parameter, at a cost
/// for each local variable.
#[track_caller]
pub const fn check_param(facts: ParamFacts, name: &str, owner: &str, unknown_fix: &str) {
    let is_valid = match (facts.kind, facts.pass) {
        (ParamKind::Resource, _) => facts.is_resource,
        (ParamKind::Sibling | ParamKind::Interface, PassBy::Optional) => !facts.owner_is_actor,
        (ParamKind::Sibling | ParamKind::Interface, _) => {
            !facts.owner_is_actor && facts.is_required
        }
        (ParamKind::Transform, PassBy::Shared | PassBy::Exclusive) => !facts.owner_is_actor,
        (ParamKind::Input | ParamKind::Time, PassBy::Shared)
        | (ParamKind::Outbox, PassBy::Exclusive) => true,
        _ => false,
    };
    if !is_valid {
        panic!("{}", param_error(facts, name, owner, unknown_fix).text());
    }
}

const fn param_error(facts: ParamFacts, name: &str, owner: &str, unknown_fix: &str) -> WiringError {
    match (facts.kind, facts.pass) {
        (ParamKind::Resource | ParamKind::None, _) => {
            WiringError::new(&["a hook cannot borrow `", name, "`: ", unknown_fix])
        }
        (ParamKind::Sibling | ParamKind::Interface | ParamKind::Transform, _)
            if facts.owner_is_actor =>
        {
            let fix = "` is no parameter: remove this, and use the field of `self`";
            WiringError::new(&["`", owner, "` is an actor, so its `", name, fix])
        }
        (ParamKind::Sibling | ParamKind::Interface, _) => {
            WiringError::new(&["`", owner, "` does not declare that it requires `", name])
                .append(&["`: add `requires(", name, ")` to its `#[component]`, "])
                .append(&["or take `Option<&", name, ">` if it can do without"])
        }
        (_, PassBy::Optional) => {
            WiringError::new(&["`", name, "` is always there: take it without the `Option`"])
        }
        (ParamKind::Outbox, _) => {
            WiringError::new(&["a hook writes to its outbox: write `&mut ", name, "`"])
        }
        (ParamKind::Time, _) => {
            WiringError::new(&["a hook cannot change the time: write `&", name, "`"])
        }
        _ => WiringError::new(&["a hook cannot change the input: write `&", name, "`"]),
    }
}
