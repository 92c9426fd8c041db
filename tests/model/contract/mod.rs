//! The behaviour contract as a program that is meant to be read: nothing is cached, and every
//! question is answered by a scan or by recursion. Only plain enums come from the runtime.

mod calls;
mod ending;
mod frame;
mod levels;
mod order;
mod signals;
mod starting;

use std::ops::{Index, IndexMut};

use actor_core::{EndReason, ErrorKind, TickGroup, WorldState};

use self::levels::Origin;
use self::signals::Timer;
use self::starting::Stage;
use crate::script;
use crate::vocabulary::{Hook, Kind, LevelPlan, Millis, Name};

/// An actor or a component.
#[derive(Clone, Default)]
pub struct Object {
    kind: Kind,
    /// For an actor, itself.
    actor: Name,
    /// False before it joins, and after it leaves or is detached.
    exists: bool,
    is_field: bool,
    requires: Option<Name>,

    is_disabled: bool,
    is_tick_off: bool,
    ticks_when_paused: bool,
    always_runs: bool,
    group: Option<TickGroup>,

    was_created: bool,
    was_initialized: bool,
    has_begun: bool,
    was_told_enabled: bool,
    has_ended: bool,
    was_told_destroyed: bool,

    // The rest is for actors only.
    /// Itself, then its components in attachment order.
    members: Vec<Name>,
    x: i32,
    parent: Option<Name>,
    completed: Stage,
    is_deferred: bool,
    doom: Option<EndReason>,
    is_switched_off: bool,
    /// Its parent left while inactive. The child is about to follow, so this does not wake it.
    is_left_asleep: bool,
    is_persistent: bool,
    origin: Option<Origin>,
    has_crossed_levels: bool,
    sublevel: Option<usize>,
}

#[derive(Default)]
pub struct Model {
    /// By name.
    objects: Vec<Object>,
    /// Every actor that exists, deferred and dying ones too.
    spawn_order: Vec<Name>,
    mode: Option<Name>,
    /// (follower, leader)
    prerequisites: Vec<(Name, Name)>,
    /// (watched, watcher)
    watches: Vec<(Name, Name)>,
    /// (controller, pawn)
    possessions: Vec<(Name, Name)>,
    timers: Vec<Timer>,
    /// Those whose `stream_in` has returned, before which no caller has their id.
    sublevels: Vec<usize>,

    state: WorldState,
    asked_state: WorldState,
    is_in_frame: bool,
    is_closing: bool,
    next_level: Option<LevelPlan>,
    now: Millis,
    level_opened_at: Millis,
    owed_to_fixed_steps: Millis,
    faults: Vec<ErrorKind>,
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

/// Sets a flag, and tells whether that changed it.
fn change(flag: &mut bool, value: bool) -> bool {
    std::mem::replace(flag, value) != value
}

impl Model {
    fn exists(&self, name: Name) -> bool {
        self.objects.get(name).is_some_and(|object| object.exists)
    }

    fn actor_of(&self, name: Name) -> &Object {
        &self[self[name].actor]
    }

    fn is_undestroyed(&self, name: Name) -> bool {
        self.exists(name) && self.actor_of(name).doom.is_none()
    }

    fn is_alive(&self, name: Name) -> bool {
        self.is_undestroyed(name) && !self.actor_of(name).is_deferred
    }

    fn is_active(&self, name: Name) -> bool {
        let actor = self.actor_of(name);
        !actor.is_switched_off
            && !actor.is_left_asleep
            && actor.parent.is_none_or(|parent| self.is_active(parent))
    }

    fn always_runs(&self, name: Name) -> bool {
        self[name].always_runs || self.actor_of(name).always_runs
    }

    fn is_stopped(&self, name: Name) -> bool {
        self.state == WorldState::Stopped && !self.always_runs(name)
    }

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

    fn members(&self, actor: Name) -> Vec<Name> {
        self[actor].members.iter().copied().filter(|&member| self.exists(member)).collect()
    }

    fn members_of_all(&self, actors: &[Name]) -> Vec<Name> {
        actors.iter().flat_map(|&actor| self.members(actor)).collect()
    }

    /// Visits an actor's members, including those that the visits themselves attach.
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

    fn run_hook(&mut self, name: Name, hook: Hook) {
        let kind = self[name].kind;
        if hook.is_tick() && !kind.ticks_with_world() {
            self[name].x += i32::from(kind == Kind::Runner && matches!(hook, Hook::Tick(_)));
            script::note_hook(name, hook);
        } else if kind != Kind::Mute && script::run_hook(self, name, hook).is_err() {
            self.faults.push(ErrorKind::Hook);
        }
    }
}
