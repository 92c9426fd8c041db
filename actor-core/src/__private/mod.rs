//! All that generated code refers to, and the batcher for its benchmark. It is not API, and may change at any time.

mod diagnostics;
#[cfg(feature = "serde")]
mod filing;
mod probe;
mod register;

pub use std::any::{Any, TypeId};
pub use std::option::Option::{self, None, Some};

pub use self::diagnostics::*;
#[cfg(feature = "serde")]
pub use self::filing::*;
pub use self::probe::*;
pub use crate::__file_type as file_type;
pub use crate::float_free::FloatFree;
#[cfg(feature = "window")]
pub use crate::host::Batcher;
pub use crate::values::ids::ComponentKey;
pub use crate::values::input::Input;
pub use crate::values::states::TickGroup;
pub use crate::values::transform::Transform;
pub use crate::wiring::rules::{Assembly, Member, Needs, Phase, Rule, RuleKind};
pub use crate::world::lifecycle::find::Finder;
pub use crate::world::model::assembly::{field_misfit, unparallel};
pub use crate::world::model::cloning::{Cloner, Registration, clone_component};
pub use crate::world::model::info::{
    ActorInfo, Borrow, ComponentInfo, Fact, FieldInfo, Handler, Hooks, ObjectInfo, Outcome,
    Scheduling, Tick, Wire,
};
pub use crate::world::model::inline::Ticker;
pub use crate::world::model::lending::{TRANSFORM, Want, element, offer, offer_each};
pub use crate::world::model::live::live;
pub use crate::world::model::params::{
    EndValue, HookResult, Next, Requires, TickValue, Zero, exactly, message,
};
pub use crate::world::model::projection::projector;
pub use crate::world::model::site::{InWorld, Site, alone, lowered, present};
pub use crate::world::model::traits::{Actor, Component, GameMode, Message, Object, Resource};
pub use inventory::submit;

use crate::values::ids::{Part, name_hash};

/// How many part numbers an array of this length takes.
#[inline(always)]
pub const fn parts_in(len: usize) -> Part {
    len as Part
}

/// For a wire into an array whose length is a generic parameter.
pub const fn checked_element(index: usize, len: usize) -> Part {
    assert!(index < len, "a `#[wire]` names an element past the end of its array");
    parts_in(index)
}

pub const fn key<A, C>(actor: &str, part: Part) -> ComponentKey<A, C> {
    ComponentKey::new(part, name_hash(actor))
}

pub const fn keys<A, C, const N: usize>(actor: &str, first: Part) -> [ComponentKey<A, C>; N] {
    let mut keys = [key(actor, first); N];
    let mut index = 1;
    while index < N {
        keys[index] = key(actor, first + parts_in(index));
        index += 1;
    }
    keys
}
