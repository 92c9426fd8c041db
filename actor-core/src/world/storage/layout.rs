//! Tables that are computed once for each actor type, so that the world need not search its components' hooks.

use std::any::{Any, TypeId};

use super::flags::{ObjectFlags, RowFlags};
use super::interval::TickInterval;
use crate::id::{Part, name_hash};
use crate::math::transform::Transform;
use crate::object::fields::{DeclaredPart, declared_parts};
use crate::object::find_field::FindSite;
use crate::object::hook_param::kinds::ParamKind;
use crate::object::interface::Implementation;
use crate::object::type_info::{
    ActorInfo, Answer, ComponentInfo, Handler, Hook, Hooks, ObjectInfo, Wire,
};
use crate::object::type_key::TypeKey;
use crate::object::wiring::binding::{bind_fields, can_bind_statically};
use crate::object::wiring::checks::has_interface_param;
use crate::world::collision::collider::Collider;
use crate::world::lifecycle::messages::{
    Created, Destroyed, Disabled, Enabled, Initialized, TransformChanged,
};
use crate::world::tick::phase::{TickListId, TickPhase};

/// The objects of an actor type and their hooks. It covers the actor and its fields, but not attached components.
pub(crate) struct Layout {
    pub info: &'static ActorInfo,
    pub name_hash: u32,
    /// The actor and then each declared component, indexed by part number.
    pub parts: Vec<PartInfo>,
    /// The field that holds each of `parts`. The actor has an empty one.
    pub fields: Vec<FieldLayout>,
    /// The type of each of `parts`.
    pub types: Vec<TypeId>,
    pub initial_states: Vec<ObjectFlags>,
    /// The states after the start stages, if no hook interferes.
    pub started_states: Vec<ObjectFlags>,
    /// The parts that have a `tick`, which are those that an interval can hold back.
    pub ticking_parts: Vec<Part>,
    /// The interval that each of `ticking_parts` starts with.
    pub initial_intervals: Vec<TickInterval>,
    /// The ticks in each list, indexed by [`TickListId::index`].
    pub ticks: [Ticks; TickListId::COUNT],
    /// The siblings that a field's tick takes in an `Option`, and that no field supplies. The inline loop sees only
    /// fields, so an actor leaves it while one of these is attached.
    pub optional_siblings: Vec<TypeKey>,
    /// The indices of the entries of `ticks` that are not empty.
    pub tick_lists: Vec<usize>,
    /// Every message handler, in part order.
    pub handlers: Vec<(Part, &'static Handler)>,
    /// Every `answer_…` hook, and every interface that is implemented, in part order.
    pub answers: Vec<(Part, &'static Answer)>,
    pub implementations: Vec<(Part, &'static Implementation)>,
    /// Whether a hook of some field takes an interface.
    pub has_interface_param: bool,
    /// Whether some field has `#[mount]`.
    pub has_mounts: bool,
    /// Whether some part has a `#[find]` field, and whether one of those has `refresh`.
    pub has_finds: bool,
    pub refreshes: bool,
    /// The parts that are `Collider`s.
    pub colliders: Vec<Part>,
    /// Whether some part has a `draw` hook.
    pub draws: bool,
    /// Whether starting an actor runs no hook and fills no `#[find]` field, so that the start stages can be skipped.
    pub can_skip_start: bool,
    /// Whether ending an actor runs none of its hooks.
    pub can_skip_end: bool,
    /// Whether every tick of a new actor is always due: none is switched off, disabled or on an interval.
    pub starts_without_tick_checks: bool,
    /// Whether some part handles `TransformChanged`.
    pub observes_transform: bool,
    /// The flags of an actor that has just started, if nothing else needs to know that one has spawned.
    pub quick_spawn_flags: Option<RowFlags>,
}

/// The type of one object of an actor.
#[derive(Clone, Copy)]
pub(crate) struct PartInfo {
    pub object: &'static ObjectInfo,
    /// `None` for the actor.
    pub component: Option<&'static ComponentInfo>,
    /// The sibling that it sits on.
    pub mount: Option<Part>,
}

/// Where a component is declared, and which siblings it gets.
#[derive(Default)]
pub(crate) struct FieldLayout {
    /// As in [`DeclaredPart`].
    pub path: String,
    #[cfg_attr(not(feature = "serde"), expect(dead_code, reason = "only saves ask"))]
    pub element: Option<usize>,
    pub wires: Vec<Wire>,
}

impl PartInfo {
    pub fn ticks(&self) -> bool {
        self.object.hooks.tick.is_some() || self.object.hooks.fixed_tick.is_some()
    }
}

/// An actor type's ticks in one list, in part order.
#[derive(Default)]
pub(crate) struct Ticks {
    pub hooks: Vec<TickHook>,
    /// Whether one of the hooks rules out the inline tick loop. It is in the `this` form, or its siblings cannot be
    /// worked out at compile time.
    pub needs_world: bool,
    /// Whether one of the hooks takes an `Outbox`, and so may interrupt that loop.
    pub takes_outbox: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct TickHook {
    pub part: Part,
    /// The part's index in `Layout::ticking_parts`. It means nothing for a `fixed_tick`.
    pub interval: u32,
    pub call: Hook<f32>,
}

impl Layout {
    pub fn new(info: &'static ActorInfo) -> Self {
        let (declared, wires) = (declared_parts(info.fields), bind_fields(info.fields));
        let mut parts = vec![PartInfo { object: info.object, component: None, mount: None }];
        let mut fields = vec![FieldLayout::default()];
        let mut initial_states = vec![ObjectFlags::initial(&info.object.defaults, false)];
        let mut finds = FindSite::all(info.object, info.fields);
        for DeclaredPart { path, element, position, component, disabled, mount } in &declared {
            let object = component.object;
            parts.push(PartInfo { object, component: Some(component), mount: *mount });
            let wires = wires[*position].clone();
            fields.push(FieldLayout { path: path.clone(), element: *element, wires });
            initial_states.push(ObjectFlags::initial(&object.defaults, *disabled));
            finds.append(&mut FindSite::all(object, &[]));
        }
        let numbered = || (0..).zip(parts.iter().map(|part| part.object));

        let ticking = || numbered().filter(|(_, object)| object.hooks.tick.is_some());
        let ticking_parts: Vec<Part> = ticking().map(|(part, _)| part).collect();
        let mut ticks: [Ticks; TickListId::COUNT] = Default::default();
        let (mut handlers, mut answers, mut implementations) = (Vec::new(), Vec::new(), Vec::new());
        let mut optional_siblings = Vec::new();
        for (part, object) in numbered() {
            for fixed in [false, true] {
                let Some(tick) = object.hooks.tick_of(fixed) else { continue };
                let phase = info.phase.or_group(object.defaults.tick_group);
                let ticks = &mut ticks[TickListId { fixed, phase }.index()];
                let interval = ticking_parts.partition_point(|&earlier| earlier < part) as u32;
                ticks.hooks.push(TickHook { part, interval, call: tick.call });
                ticks.takes_outbox |= tick.takes(ParamKind::Outbox);
                ticks.needs_world |= !tick.is_inline;
                let Some(field) = (part as usize).checked_sub(1) else { continue };
                ticks.needs_world |=
                    !can_bind_statically(info.fields, declared[field].position, tick.borrows);
                let wires = &fields[part as usize].wires;
                for borrow in tick.borrows {
                    if borrow.is_sibling() && wires.iter().all(|wire| wire.sibling != borrow.ty.id)
                    {
                        optional_siblings.push(borrow.ty);
                    }
                }
            }
            for (index, handler) in object.hooks.handlers.iter().enumerate() {
                let earlier = &object.hooks.handlers[..index];
                if earlier.iter().all(|it| it.message.id != handler.message.id) {
                    handlers.push((part, handler));
                }
            }
            answers.extend(object.hooks.answers.iter().map(|it| (part, it)));
            implementations.extend(object.connections.implements.iter().map(|it| (part, it)));
        }

        let any = |test: fn(&ObjectInfo) -> bool| parts.iter().any(|part| test(part.object));
        let has_start_hook = !finds.is_empty() || any(|object| !can_skip_start(object));
        let has_end_hook = any(|object| !can_skip_end(&object.hooks));

        let started = |&initial: &ObjectFlags| {
            let mut state = initial | ObjectFlags::STARTED;
            state.set(ObjectFlags::NOTIFIED_ENABLED, !state.contains(ObjectFlags::DISABLED));
            state
        };
        let needs_tick_checks =
            any(|object| object.defaults.tick_off || object.defaults.tick_interval > 0.0)
                || declared
                    .iter()
                    .zip(&parts[1..])
                    .any(|(field, part)| field.disabled && part.ticks());
        let observes_transform = handlers
            .iter()
            .any(|(_, handler)| handler.message.id == TypeId::of::<TransformChanged>());
        let is_quick_to_spawn =
            !has_start_hook && !observes_transform && info.phase != TickPhase::GameMode;
        let mut started_flags = RowFlags::EVERY_STAGE;
        started_flags.set(RowFlags::NEEDS_TICK_CHECKS, needs_tick_checks);
        started_flags.set(RowFlags::PERSISTENT, info.persistent);
        Self {
            info,
            fields,
            optional_siblings,
            answers,
            implementations,
            has_interface_param: has_interface_param(info),
            has_mounts: parts.iter().any(|part| part.mount.is_some()),
            has_finds: !finds.is_empty(),
            refreshes: finds.iter().any(|site| site.info.refresh),
            name_hash: name_hash(info.object.name),
            types: parts.iter().map(|part| part.object.type_id).collect(),
            initial_intervals: ticking()
                .map(|(_, object)| TickInterval::initial(&object.defaults))
                .collect(),
            ticking_parts,
            started_states: initial_states.iter().map(started).collect(),
            initial_states,
            tick_lists: (0..TickListId::COUNT)
                .filter(|&list_id| !ticks[list_id].hooks.is_empty())
                .collect(),
            ticks,
            colliders: numbered()
                .filter(|(_, object)| object.type_id == TypeId::of::<Collider>())
                .map(|(part, _)| part)
                .collect(),
            draws: any(|object| object.hooks.draw.is_some()),
            can_skip_start: !has_start_hook,
            can_skip_end: !has_end_hook,
            starts_without_tick_checks: !needs_tick_checks,
            observes_transform,
            quick_spawn_flags: is_quick_to_spawn.then_some(started_flags),
            handlers,
            parts,
        }
    }

    /// How many of the actor's component fields are of this type, counting each element of an array.
    pub fn count_of(&self, component: TypeId) -> usize {
        self.types.iter().filter(|&&type_id| type_id == component).count()
    }

    /// Where a component field sits on its actor: its `offset`, after those of the siblings that it is mounted on. It is
    /// `None` if none of them has one. `value` gives the actor's fields by part number.
    pub fn offset<'a>(
        &self,
        part: Part,
        value: &dyn Fn(Part) -> Option<&'a dyn Any>,
    ) -> Option<Transform> {
        let PartInfo { component, mount, .. } = self.parts[part as usize];
        let own = component.and_then(|it| Some((it.offset?)(value(part)?)));
        match (mount.and_then(|base| self.offset(base, value)), own) {
            (Some(base), Some(own)) => Some(base.compose(&own)),
            (base, own) => base.or(own),
        }
    }

    pub fn name(&self) -> &'static str {
        self.info.object.name
    }
}

/// Whether starting an object runs none of its hooks, and fills none of its own fields.
pub(crate) fn can_skip_start(ObjectInfo { hooks, connections, .. }: &ObjectInfo) -> bool {
    let messages = [TypeId::of::<Created>(), TypeId::of::<Initialized>(), TypeId::of::<Enabled>()];
    hooks.begin_play.is_none()
        && connections.finds.is_empty()
        && !hooks.handlers.iter().any(|handler| messages.contains(&handler.message.id))
}

/// Whether ending an object runs none of its hooks.
pub(crate) fn can_skip_end(hooks: &Hooks) -> bool {
    let messages = [TypeId::of::<Disabled>(), TypeId::of::<Destroyed>()];
    hooks.end_play.is_none()
        && !hooks.handlers.iter().any(|handler| messages.contains(&handler.message.id))
}
