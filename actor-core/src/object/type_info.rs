//! The constant tables in which the macros describe a type to the world.

use std::any::{Any, TypeId};

use super::fields::FieldInfo;
use super::find_field::FindInfo;
use super::hook_param::kinds::{Borrow, ParamKind};
use super::interface::Implementation;
use super::sequence::SequenceInfo;
use super::type_key::TypeKey;
use super::wiring::rules::WiringInfo;
use crate::draw::canvas::Canvas;
use crate::error::Cause;
use crate::id::Part;
use crate::math::transform::Transform;
use crate::world::World;
use crate::world::lifecycle::status::EndReason;
use crate::world::storage::place::{Place, Row};
use crate::world::tick::phase::{TickGroup, TickPhase};

/// What a hook returned, converted to one type.
pub type Outcome = Result<(), Cause>;
/// A type-erased hook that takes a value `V`. The object's place is passed as a separate row and part, so that both go
/// in registers.
pub type Hook<V> = fn(&mut World, Row, Part, V) -> Outcome;
pub type DrawHook = fn(&dyn Any, &mut Canvas, &World, Place) -> Outcome;

/// A type that stands for a constant. The derive uses it to check generic types before monomorphisation.
pub trait Fact<V> {
    const VALUE: V;
}

/// The description that actor and component types have in common.
pub struct ObjectInfo {
    pub name: &'static str,
    pub type_id: TypeId,
    pub key: TypeKey,
    pub is_actor: bool,
    pub hooks: Hooks,
    pub defaults: Scheduling,
    pub connections: Connections,
}

/// What a type declares about its dealings with other actors.
pub struct Connections {
    pub implements: &'static [Implementation],
    pub publishes: &'static [TypeKey],
    /// Its own `#[find]` fields. Those of an actor's bundles are not among them.
    pub finds: &'static [FindInfo],
}

impl Connections {
    pub const NONE: Self = Self { implements: &[], publishes: &[], finds: &[] };
}

impl ObjectInfo {
    #[inline]
    pub(crate) fn implementation(&self, interface: TypeId) -> Option<&'static Implementation> {
        self.connections.implements.iter().find(|it| it.interface.id == interface)
    }

    /// Whether this is the type of `sibling`, or implements it.
    pub(crate) fn provides(&self, sibling: &TypeKey) -> bool {
        self.type_id == sibling.id || self.implementation(sibling.id).is_some()
    }

    pub(crate) fn publishes(&self, message: TypeId) -> bool {
        self.connections.publishes.iter().any(|it| it.id == message)
    }
}

/// The scheduling options in a type's attribute, with which each new object starts.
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

/// The hooks of a type's `#[behavior]` block.
pub struct Hooks {
    pub begin_play: Option<Hook<()>>,
    pub tick: Option<Tick>,
    pub fixed_tick: Option<Tick>,
    pub end_play: Option<Hook<EndReason>>,
    pub draw: Option<DrawHook>,
    /// Whether `draw` takes `&World`. If not, what it draws depends only on its own actor.
    pub draw_reads_world: bool,
    /// The `on_…` hooks, and then a [`Handler::awaiting`] for each `wait_for!`. Only the first for a message counts.
    pub handlers: &'static [Handler],
    pub answers: &'static [Answer],
    pub sequences: &'static [&'static SequenceInfo],
    /// The reference parameters of all the hooks. Those of each hook follow a [`Borrow::hook`].
    pub borrows: &'static [Borrow],
}

impl Hooks {
    pub const NONE: Self = Self {
        begin_play: None,
        tick: None,
        fixed_tick: None,
        end_play: None,
        draw: None,
        draw_reads_world: false,
        handlers: &[],
        answers: &[],
        sequences: &[],
        borrows: &[],
    };

    pub(crate) const fn tick_of(&self, fixed: bool) -> Option<Tick> {
        if fixed { self.fixed_tick } else { self.tick }
    }

    /// Returns the name of the first tick hook that is in the `this` form, if there is one.
    pub const fn tick_with_world(&self) -> Option<&'static str> {
        match (self.tick, self.fixed_tick) {
            (Some(Tick { is_inline: false, .. }), _) => Some("tick"),
            (_, Some(Tick { is_inline: false, .. })) => Some("fixed_tick"),
            _ => None,
        }
    }

    /// Returns the name of the first tick hook that takes a resource by `&mut`, and that of the resource.
    pub(crate) const fn tick_that_changes_a_resource(
        &self,
    ) -> Option<(&'static str, &'static str)> {
        if let Some(tick) = self.tick
            && let Some(resource) = tick.changed_resource()
        {
            Some(("tick", resource))
        } else if let Some(tick) = self.fixed_tick
            && let Some(resource) = tick.changed_resource()
        {
            Some(("fixed_tick", resource))
        } else {
            None
        }
    }

    /// Whether a tick can change anything but its own actor.
    pub(crate) fn ticks_act_outside(&self) -> bool {
        let acts_outside = |tick: Tick| {
            !tick.is_inline || tick.takes(ParamKind::Outbox) || tick.changed_resource().is_some()
        };
        self.tick.is_some_and(acts_outside) || self.fixed_tick.is_some_and(acts_outside)
    }

    pub(crate) fn handler(&self, message: TypeId) -> Option<&'static Handler> {
        self.handlers.iter().find(|handler| handler.message.id == message)
    }

    pub(crate) fn answer(&self, message: TypeId) -> Option<&'static Answer> {
        self.answers.iter().find(|answer| answer.message == message)
    }
}

/// A `tick` or `fixed_tick` hook.
#[derive(Clone, Copy)]
pub struct Tick {
    pub call: Hook<f32>,
    /// Whether the hook is in the `&mut self` form, which can run without the world.
    pub is_inline: bool,
    /// The hook's reference parameters, in order.
    pub borrows: &'static [Borrow],
}

impl Tick {
    pub(crate) const fn takes(&self, kind: ParamKind) -> bool {
        Borrow::any(self.borrows, kind)
    }

    const fn changed_resource(&self) -> Option<&'static str> {
        Borrow::changed_resource(self.borrows)
    }
}

/// An `on_…` hook, which handles one type of message.
pub struct Handler {
    pub name: &'static str,
    pub message: TypeKey,
    pub call: fn(&mut World, Row, Part, &dyn Any) -> Outcome,
}

impl Handler {
    /// A handler that does nothing. It brings a message to an object whose sequence may be waiting for it.
    pub const fn awaiting(sequence: &'static str, message: TypeKey) -> Self {
        Self { name: sequence, message, call: |_, _, _, _| Ok(()) }
    }
}

/// An `answer_…` hook, which answers one type of question.
pub struct Answer {
    pub name: &'static str,
    pub message: TypeId,
    pub call: fn(&mut World, Row, Part, &mut dyn Any) -> Outcome,
}

/// The description of a component type.
pub struct ComponentInfo {
    pub object: &'static ObjectInfo,
    pub wiring_info: WiringInfo,
    /// The type that each of `wiring_info.rules` names.
    pub rule_types: &'static [TypeKey],
    /// Reads the component's `offset` field, if it has one.
    pub offset: Option<fn(&dyn Any) -> Transform>,
}

impl ComponentInfo {
    /// The types and interfaces that the component names in `requires` or `after`.
    pub(crate) fn required_types(&self) -> impl Iterator<Item = &'static TypeKey> {
        let rules = self.wiring_info.rules.iter().zip(self.rule_types);
        rules.filter(|(rule, _)| rule.kind.is_requirement()).map(|(_, key)| key)
    }
}

/// The description of an actor type.
pub struct ActorInfo {
    pub object: &'static ObjectInfo,
    /// The phase in which the actor ticks. Controllers and game modes have phases of their own, so this also identifies
    /// them.
    pub phase: TickPhase,
    pub tags: &'static [&'static str],
    pub persistent: bool,
    pub parallel: bool,
    pub has_transform: bool,

    pub fields: &'static [FieldInfo],
}

/// Tells a component which part of its actor to use as its sibling of one type or interface.
#[derive(Clone, Copy)]
pub struct Wire {
    pub sibling: TypeId,
    pub part: Part,
}
