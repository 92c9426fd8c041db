//! Tables that are computed once for each actor type, so that the world need not search its components' hooks.

use std::any::TypeId;

use super::flags::{ObjectFlags, RowFlags};
use super::interval::TickInterval;
use crate::id::{Part, name_hash};
use crate::object::hook_param::kinds::ParamKind;
use crate::object::type_info::{
    ActorInfo, ComponentInfo, FieldInfo, Handler, Hook, Hooks, ObjectInfo, Wire,
};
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
    pub optional_siblings: Vec<TypeId>,
    /// The indices of the entries of `ticks` that are not empty.
    pub tick_lists: Vec<usize>,
    /// Every message handler, in part order.
    pub handlers: Vec<(Part, &'static Handler)>,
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

/// The type of one object of an actor, and the field that holds it.
#[derive(Clone, Copy)]
pub(crate) struct PartInfo {
    pub object: &'static ObjectInfo,
    /// `None` for the actor.
    pub component: Option<&'static ComponentInfo>,
    /// `None` for the actor and for attached components.
    pub field: Option<&'static FieldInfo>,
}

impl PartInfo {
    pub fn wires(&self) -> &'static [Wire] {
        self.field.map_or(&[], |field| field.wires)
    }

    pub fn ticks(&self) -> bool {
        self.object.hooks.tick.is_some() || self.object.hooks.fixed_tick.is_some()
    }
}

/// An actor type's ticks in one list, in part order.
#[derive(Default)]
pub(crate) struct Ticks {
    pub hooks: Vec<TickHook>,
    /// Whether one of the hooks is in the `this` form, which rules out the inline tick loop.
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
        let mut parts = vec![PartInfo { object: info.object, component: None, field: None }];
        for field in info.fields {
            let component = field.component.expect("the derive has checked each field");
            let part = PartInfo {
                object: component.object,
                component: Some(component),
                field: Some(field),
            };
            parts.extend(std::iter::repeat_n(part, field.len.unwrap_or(1)));
        }
        let numbered = || (0..).zip(parts.iter().map(|part| part.object));

        let ticking = || numbered().filter(|(_, object)| object.hooks.tick.is_some());
        let ticking_parts: Vec<Part> = ticking().map(|(part, _)| part).collect();
        let mut ticks: [Ticks; TickListId::COUNT] = Default::default();
        for (part, object) in numbered() {
            for fixed in [false, true] {
                let Some(tick) = object.hooks.tick_of(fixed) else { continue };
                let phase = info.phase.or_group(object.defaults.tick_group);
                let ticks = &mut ticks[TickListId { fixed, phase }.index()];
                let interval = ticking_parts.partition_point(|&earlier| earlier < part) as u32;
                ticks.hooks.push(TickHook { part, interval, call: tick.call });
                ticks.takes_outbox |= tick.takes(ParamKind::Outbox);
                ticks.needs_world |= !tick.is_inline;
            }
        }
        let handlers: Vec<_> = numbered()
            .flat_map(|(part, object)| object.hooks.handlers.iter().map(move |h| (part, h)))
            .collect();

        let any = |test: fn(&ObjectInfo) -> bool| parts.iter().any(|part| test(part.object));
        let disabled = |part: &PartInfo| part.field.is_some_and(|field| field.disabled);
        let has_start_hook = info.has_finds || any(|object| !can_skip_start(&object.hooks));
        let has_end_hook = any(|object| !can_skip_end(&object.hooks));
        let initial_states: Vec<_> = parts
            .iter()
            .map(|part| ObjectFlags::initial(&part.object.defaults, disabled(part)))
            .collect();
        let started = |&initial: &ObjectFlags| {
            let mut state = initial | ObjectFlags::STARTED;
            state.set(ObjectFlags::NOTIFIED_ENABLED, !state.contains(ObjectFlags::DISABLED));
            state
        };
        let needs_tick_checks =
            any(|object| object.defaults.tick_off || object.defaults.tick_interval > 0.0)
                || parts.iter().any(|part| disabled(part) && part.ticks());
        let observes_transform =
            handlers.iter().any(|(_, handler)| handler.message == TypeId::of::<TransformChanged>());
        let is_quick_to_spawn =
            !has_start_hook && !observes_transform && info.phase != TickPhase::GameMode;
        let mut started_flags = RowFlags::EVERY_STAGE;
        started_flags.set(RowFlags::NEEDS_TICK_CHECKS, needs_tick_checks);
        started_flags.set(RowFlags::PERSISTENT, info.persistent);
        let types: Vec<_> = parts.iter().map(|part| part.object.type_id).collect();
        let mut optional_siblings = Vec::new();
        for part in &parts {
            let hooks = &part.object.hooks;
            for borrow in hooks.tick.iter().chain(&hooks.fixed_tick).flat_map(|tick| tick.borrows) {
                if matches!(borrow.kind, ParamKind::Sibling) && !types.contains(&borrow.type_id) {
                    optional_siblings.push(borrow.type_id);
                }
            }
        }
        Self {
            optional_siblings,
            info,
            name_hash: name_hash(info.object.name),
            types,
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

    pub fn name(&self) -> &'static str {
        self.info.object.name
    }
}

/// Whether starting an object runs none of its hooks.
pub(crate) fn can_skip_start(hooks: &Hooks) -> bool {
    let messages = [TypeId::of::<Created>(), TypeId::of::<Initialized>(), TypeId::of::<Enabled>()];
    hooks.begin_play.is_none()
        && !hooks.handlers.iter().any(|handler| messages.contains(&handler.message))
}

/// Whether ending an object runs none of its hooks.
pub(crate) fn can_skip_end(hooks: &Hooks) -> bool {
    let messages = [TypeId::of::<Disabled>(), TypeId::of::<Destroyed>()];
    hooks.end_play.is_none()
        && !hooks.handlers.iter().any(|handler| messages.contains(&handler.message))
}
