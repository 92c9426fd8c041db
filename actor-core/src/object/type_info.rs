//! The constants in which the macros describe a type.

use std::any::{Any, TypeId};

use super::cloning::Boxed;
use super::wiring::rules::WiringInfo;
use crate::draw::canvas::Canvas;
use crate::error::{Cause, Error};
use crate::id::Part;
use crate::math::transform::Transform;
use crate::world::World;
use crate::world::lifecycle::status::EndReason;
use crate::world::storage::slots::Row;
use crate::world::tick::phase::Phase;
use crate::world::tick::phase::TickGroup;

pub type Outcome = Result<(), Cause>;
/// The place comes in two halves, which fit in registers.
pub type Hook<V> = fn(&mut World, Row, Part, V) -> Outcome;
pub type DrawHook = fn(&dyn Any, &mut Canvas, &World) -> Outcome;

/// A type that stands for a value.
pub trait Fact<V> {
    const VALUE: V;
}

/// What actors and components have in common.
pub struct ObjectInfo {
    pub name: &'static str,
    pub type_id: TypeId,
    pub is_actor: bool,
    pub hooks: Hooks,
    pub defaults: Scheduling,
}

#[derive(Clone, Copy)]
pub struct Scheduling {
    pub tick_when_paused: bool,
    pub always_run: bool,
    pub tick_off: bool,
    pub tick_group: Option<TickGroup>,
    pub tick_interval: f32,
}

impl Scheduling {
    pub const DEFAULT: Self = Self {
        tick_when_paused: false,
        always_run: false,
        tick_off: false,
        tick_group: None,
        tick_interval: 0.0,
    };
}

pub struct Hooks {
    pub begin_play: Option<Hook<()>>,
    pub tick: Option<Tick>,
    pub fixed_tick: Option<Tick>,
    pub end_play: Option<Hook<EndReason>>,
    pub draw: Option<DrawHook>,
    pub handlers: &'static [Handler],
    /// The reference parameters of all the hooks.
    pub borrows: &'static [Borrow],
}

impl Hooks {
    pub const NONE: Self = Self {
        begin_play: None,
        tick: None,
        fixed_tick: None,
        end_play: None,
        draw: None,
        handlers: &[],
        borrows: &[],
    };

    pub(crate) const fn tick_of(&self, fixed: bool) -> Option<Tick> {
        if fixed { self.fixed_tick } else { self.tick }
    }

    /// The name of a tick that is in the `this` form.
    pub const fn tick_with_world(&self) -> Option<&'static str> {
        match (self.tick, self.fixed_tick) {
            (Some(Tick { is_inline: false, .. }), _) => Some("tick"),
            (_, Some(Tick { is_inline: false, .. })) => Some("fixed_tick"),
            _ => None,
        }
    }

    pub(crate) fn handler(&self, message: TypeId) -> Option<&'static Handler> {
        self.handlers.iter().find(|handler| handler.message == message)
    }
}

#[derive(Clone, Copy)]
pub struct Tick {
    pub call: Hook<f32>,
    /// Whether it is in the `&mut self` form, which can run without the world.
    pub is_inline: bool,
    /// Its reference parameters.
    pub borrows: &'static [Borrow],
}

pub struct Handler {
    pub name: &'static str,
    pub message: TypeId,
    pub call: fn(&mut World, Row, Part, &dyn Any) -> Outcome,
}

/// What a reference parameter of a hook stands for.
#[derive(Clone, Copy)]
pub enum Borrow {
    Transform,
    /// With its struct's name.
    Sibling(&'static str),
    Other,
}

pub struct ComponentInfo {
    pub object: &'static ObjectInfo,
    pub wiring_info: WiringInfo,
    /// The type that each of `wiring_info.rules` names.
    pub rule_types: &'static [TypeId],
    pub offset: Option<fn(&dyn Any) -> Transform>,
    pub clone: fn(&dyn Any) -> Result<Boxed, Error>,
}

impl ComponentInfo {
    pub(crate) fn required_types(&self) -> impl Iterator<Item = TypeId> {
        let rules = self.wiring_info.rules.iter().zip(self.rule_types);
        rules.filter(|(rule, _)| rule.kind.is_requirement()).map(|(_, &type_id)| type_id)
    }
}

pub struct ActorInfo {
    pub object: &'static ObjectInfo,
    /// Gives away the role too.
    pub phase: Phase,
    pub tags: &'static [&'static str],
    pub persistent: bool,
    pub parallel: bool,
    pub has_transform: bool,
    pub has_finds: bool,
    pub fields: &'static [FieldInfo],
}

/// A `#[component]` field.
pub struct FieldInfo {
    pub name: &'static str,
    /// `Some` for an array.
    pub len: Option<usize>,
    /// `None` only in code that does not compile.
    pub component: Option<&'static ComponentInfo>,
    pub disabled: bool,
    pub wires: &'static [Wire],
}

/// Binds a component's sibling of one type to one part.
#[derive(Clone, Copy)]
pub struct Wire {
    pub sibling: TypeId,
    pub part: Part,
}
