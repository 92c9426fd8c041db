//! Everything that generated code refers to, and the batcher for its benchmark. It is not API, and may change at any
//! time.

mod assets;
mod conversions;
mod diagnostics;
pub mod operands;
mod probe;
mod register;
pub mod sequence;
#[cfg(feature = "serde")]
mod serde_probe;

pub use std::any::{Any, TypeId};
pub use std::marker::PhantomData;
pub use std::option::Option::{self, None, Some};

pub use self::diagnostics::*;
pub use self::probe::*;
#[cfg(feature = "serde")]
pub use self::serde_probe::*;
pub use crate::__register_type as register_type;
pub use crate::assets::root::{embed_assets, find_assets};
pub use crate::float_free::FloatFree;
#[cfg(feature = "window")]
pub use crate::host::Batcher;
pub use crate::id::{ComponentId, ComponentKey, Target};

pub use crate::math::transform::Transform;
pub use crate::object::bundle::{ActorScope, Bundle, FieldScope, Scope, first_part_of, own_keys};
pub use crate::object::cloning::{CloneRegistration, Cloner};
pub use crate::object::erased::{downcast, downcast_mut};
pub use crate::object::fields::{Accessor, BundleInfo, FieldInfo, WireInfo, count_fields};
pub use crate::object::find_field::{FindInfo, FoundByTag, FoundByType};
pub use crate::object::hook_param::bounds::{
    EndValue, HookResult, Question, QuestionFirst, TickValue, message,
};
pub use crate::object::hook_param::fetch::{ParamSource, WorldSource, fetch_self};
pub use crate::object::hook_param::kinds::{Borrow, HookParam, ParamKind, missing};
pub use crate::object::hook_param::projection::{SelfAndTransform, projector};
pub use crate::object::hook_param::request::{PartRequest, TRANSFORM, element, offer, offer_each};
pub use crate::object::hook_param::rules::{ParamFacts, PassBy, check_param};
pub use crate::object::inline_tick::Ticker;
pub use crate::object::interface::{
    CallsOf, Casts, DeclaredBy, Declares, Implementation, ImplementedBy, Implementor, Interface,
    Methods,
};
pub use crate::object::live::{Live, Sibling, live, sibling_implementor};
pub use crate::object::traits::{Actor, Component, GameMode, Message, Object, Resource};
pub use crate::object::type_info::{
    ActorInfo, Answer, ComponentInfo, Connections, Fact, Handler, Hooks, ObjectInfo, Outcome,
    Scheduling, Tick,
};
pub use crate::object::type_key::TypeKey;
pub use crate::object::wiring::checks::check_parallel;
pub use crate::object::wiring::compile_time::{Declaration, part_of};
pub use crate::object::wiring::listening::check_listen;
pub use crate::object::wiring::members::FieldFacts;
pub use crate::object::wiring::peers::{LevelInfo, Supply};
pub use crate::object::wiring::requires::{Next, Requires, Zero};
pub use crate::object::wiring::rules::{Rule, RuleKind, WiringInfo};
pub use crate::world::World;
pub use crate::world::levels::level::Level;
pub use crate::world::levels::level_field::{LevelField, LevelFieldFacts};
pub use crate::world::lookup::interfaces::call_with_world;
pub use crate::world::storage::place::Place;
pub use crate::world::tick::phase::{TickGroup, TickPhase};
pub use actor_derive::{ComponentFinds, folder_contents};
pub use inventory::submit;

use crate::id::{Part, name_hash};

/// Implemented by the derive that `#[component]` adds to a struct with `#[find]` fields.
pub trait HasFinds {
    const FINDS: &'static [FindInfo];
}

/// Casts an array's length, or an index into it, to `Part`.
#[inline(always)]
pub const fn part_count(len: usize) -> Part {
    len as Part
}

/// As `part_count`, for a `#[wire]` into an array whose length is a generic parameter. The derive cannot check that
/// index itself.
pub const fn checked_element(index: usize, len: usize) -> Part {
    assert!(index < len, "a `#[wire]` or `#[mount]` names an element past the end of its array");
    part_count(index)
}

/// Makes the key of one component field, for the actor's `COMPONENTS`.
pub const fn key<A, C>(actor: &str, part: Part) -> ComponentKey<A, C> {
    ComponentKey::new(part, name_hash(actor))
}

/// Makes the keys of an array field, whose part numbers count up from `first`.
pub const fn keys<A, C, const N: usize>(actor: &str, first: Part) -> [ComponentKey<A, C>; N] {
    let mut keys = [key(actor, first); N];
    let mut index = 1;
    while index < N {
        keys[index] = key(actor, first + part_count(index));
        index += 1;
    }
    keys
}
