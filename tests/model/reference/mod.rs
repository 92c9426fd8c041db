//! The reference model: the rules of `docs/lifecycle.md`, `docs/messages.md` and `docs/wiring.md`, written for clarity
//! and not for speed. Nothing is cached, and every query is a linear scan or a recursion. The model shares only plain
//! enums with the runtime.

mod ending;
mod ending_later;
mod finds;
mod frame;
mod hierarchy;
mod interfaces;
mod levels;
mod messages;
mod operations;
mod outbox;
mod possession;
mod schedule;
mod starting;
mod subscriptions;
mod switches;
mod tags;
mod timers;

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

use actor_core::{EndReason, ErrorKind, TickGroup, WorldState};

use self::levels::Origin;
use self::starting::Stage;
use self::subscriptions::Link;
use self::tags::HeldTag;
use self::timers::Timer;
use crate::interface::{
    FORGETFUL_TICK, Hook, Kind, LevelPlan, Millis, Name, Operation, Subscription,
};
use crate::script;

/// An actor or a component.
#[derive(Clone, Default)]
pub struct Object {
    kind: Kind,
    /// The actor that owns this component. An actor names itself.
    actor: Name,
    /// This is false before the object joins the world, and after it leaves or is detached.
    exists: bool,
    /// Whether `detach` is running this component's ending hooks. It no longer exists, but can still publish.
    is_being_detached: bool,
    /// Whether this component is a field of its actor, and so cannot be detached.
    is_field: bool,
    /// The sibling that this component requires, which cannot be detached before it.
    requires: Option<Name>,
    /// What each `#[find]` field holds.
    found: Vec<Vec<Name>>,
    /// The subscriptions that the fields with `refresh` asked for when they were last brought up to date.
    followed: Vec<Subscription>,

    is_disabled: bool,
    is_tick_off: bool,
    ticks_when_paused: bool,
    always_runs: bool,
    /// The object's own tick group. `None` means that it has its actor's, or the default.
    group: Option<TickGroup>,
    was_given_group: bool,
    interval: Millis,
    /// The time since the last `tick`, counting only the frames in which the object could have ticked.
    waited: Millis,

    // These flags record which lifecycle hooks have run, so that none runs twice.
    was_created: bool,
    was_initialized: bool,
    has_begun: bool,
    /// Whether `Enabled` was sent more recently than `Disabled`.
    was_sent_enabled: bool,
    has_ended: bool,
    was_sent_destroyed: bool,

    // The remaining fields apply to actors only.
    /// The actor itself, followed by its components in attachment order. Detached components stay in the list.
    members: Vec<Name>,
    /// The position relative to the parent.
    x: i32,
    parent: Option<Name>,
    /// The last starting stage that the actor has been through. A newly attached component catches up to it.
    completed_stage: Stage,
    is_deferred: bool,
    /// This is set from the moment that the actor is marked as dying.
    end_reason: Option<EndReason>,
    /// The actor's own `set_active(false)` setting, regardless of its ancestors.
    is_switched_off: bool,
    /// Whether the actor was inactive when its parent left. It is about to leave too, so losing the parent must not
    /// activate it.
    is_orphaned_inactive: bool,
    is_persistent: bool,
    /// In the order in which the actor got them.
    tags: Vec<HeldTag>,
    /// Where a level declared this actor, or `None` if it was spawned at run time.
    origin: Option<Origin>,
    has_crossed_levels: bool,
    sublevel: Option<usize>,
}

/// The whole state of the modelled world.
#[derive(Default)]
pub struct Model {
    /// Every object, indexed by `Name`.
    objects: Vec<Object>,
    /// Every actor that exists, including deferred and dying ones.
    spawn_order: Vec<Name>,
    /// The game mode.
    mode: Option<Name>,
    /// The `tick_after` links, as (follower, leader) pairs.
    prerequisites: Vec<(Name, Name)>,
    /// The `watch` links, as (watched, watcher) pairs.
    watches: Vec<(Name, Name)>,
    /// The possession links, as (controller, pawn) pairs.
    possessions: Vec<(Name, Name)>,
    /// The subscriptions, oldest first. Those of an object that has gone deliver nothing, and go with the level.
    links: Vec<Link>,
    links_made: usize,
    /// The arguments of the `destroy_later` and `detach_later` calls that are waiting for the end of the frame.
    postponed: VecDeque<Name>,
    timers: Vec<Timer>,
    timers_made: usize,
    /// While a `parallel` batch ticks, what its hooks have put in their outboxes.
    held_operations: Option<Vec<Operation>>,
    /// The sublevels whose `stream_in` has returned. Until then no caller has the id, so `StreamOut` does nothing.
    sublevels: Vec<usize>,

    /// The state in effect.
    state: WorldState,
    /// The state that was last set. A change made during a frame takes effect at the start of the next.
    requested_state: WorldState,
    is_in_frame: bool,
    /// Whether a level is closing.
    is_closing: bool,
    next_level: Option<LevelPlan>,
    now: Millis,
    /// The length of the latest frame.
    dt: Millis,
    level_opened_at: Millis,
    fixed_step_accumulator: Millis,
    /// The errors that the next step will report.
    errors: Vec<ErrorKind>,
}

impl Index<Name> for Model {
    type Output = Object;

    fn index(&self, name: Name) -> &Object {
        &self.objects[name]
    }
}

impl IndexMut<Name> for Model {
    fn index_mut(&mut self, name: Name) -> &mut Object {
        &mut self.objects[name]
    }
}

/// Sets a flag, and returns whether its value changed.
fn set_flag(flag: &mut bool, value: bool) -> bool {
    std::mem::replace(flag, value) != value
}

impl Model {
    fn exists(&self, name: Name) -> bool {
        self.objects.get(name).is_some_and(|object| object.exists)
    }

    fn actor_of(&self, name: Name) -> &Object {
        &self[self[name].actor]
    }

    /// Whether the object exists and its actor is not dying. Unlike `is_alive`, this includes deferred actors.
    fn is_undestroyed(&self, name: Name) -> bool {
        self.exists(name) && self.actor_of(name).end_reason.is_none()
    }

    fn is_alive(&self, name: Name) -> bool {
        self.is_undestroyed(name) && !self.actor_of(name).is_deferred
    }

    /// Whether the object's actor and all of that actor's ancestors are active.
    fn is_active(&self, name: Name) -> bool {
        let actor = self.actor_of(name);
        !actor.is_switched_off
            && !actor.is_orphaned_inactive
            && actor.parent.is_none_or(|parent| self.is_active(parent))
    }

    fn always_runs(&self, name: Name) -> bool {
        self[name].always_runs || self.actor_of(name).always_runs
    }

    fn is_stopped(&self, name: Name) -> bool {
        self.state == WorldState::Stopped && !self.always_runs(name)
    }

    /// Whether the object is enabled, active and not stopped.
    fn is_switched_on(&self, name: Name) -> bool {
        !self[name].is_disabled && self.is_active(name) && !self.is_stopped(name)
    }

    fn gets_messages(&self, name: Name) -> bool {
        self.is_alive(name) && self.is_switched_on(name)
    }

    fn actors_where(&self, test: impl Fn(Name) -> bool) -> Vec<Name> {
        self.spawn_order.iter().copied().filter(|&actor| test(actor)).collect()
    }

    fn living_actors(&self) -> Vec<Name> {
        self.actors_where(|actor| self.is_alive(actor))
    }

    fn children(&self, parent: Name) -> Vec<Name> {
        self.actors_where(|actor| self[actor].parent == Some(parent))
    }

    /// Returns the actor followed by its current components.
    fn members(&self, actor: Name) -> Vec<Name> {
        self[actor].members.iter().copied().filter(|&member| self.exists(member)).collect()
    }

    fn members_of_all(&self, actors: &[Name]) -> Vec<Name> {
        actors.iter().flat_map(|&actor| self.members(actor)).collect()
    }

    /// Visits an actor and its components, including components that are attached during the iteration.
    fn for_each_member(&mut self, actor: Name, visit: impl Fn(&mut Self, Name)) {
        let mut index = 0;
        while let Some(&member) = self[actor].members.get(index) {
            if self.exists(member) {
                visit(self, member);
            }
            index += 1;
        }
    }

    fn world_x(&self, name: Name) -> i32 {
        let actor = self.actor_of(name);
        actor.x + actor.parent.map_or(0, |parent| self.world_x(parent))
    }

    /// Does what the hook of the matching type in `runtime::objects` does.
    fn run_hook(&mut self, name: Name, hook: Hook) {
        let kind = self[name].kind;
        if hook.is_worldless(kind) {
            match (kind, hook) {
                (Kind::Runner, Hook::Tick(_)) => self[name].x += 1,
                (Kind::Tracker, Hook::Tick(FORGETFUL_TICK..)) => self[name].found[0].clear(),
                _ => {}
            }
            script::record_hook(name, hook);
        } else if kind.takes_outbox() {
            self.run_outbox_hook(name, hook);
        } else if kind != Kind::Mute && script::run_hook(self, name, hook).is_err() {
            self.errors.push(ErrorKind::Hook);
        }
    }
}
