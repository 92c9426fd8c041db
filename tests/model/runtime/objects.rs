//! The actor and component types that programs spawn. `Kind` documents what each one exercises.

use actor_core::Outbox;
use actor_core::prelude::*;
use serde::{Deserialize, Serialize};

use super::id_map::{name_of, record_all_ids, record_outbox_ids};
use super::{millis, queue};
use crate::interface::{FINDS, Hook, Name};
use crate::script::{actor_of, record_hook, run_hook, run_outbox_hook};

/// The message that `Send` and `Broadcast` deliver, with the program's number for it.
#[derive(Message, Clone)]
pub struct Ping(pub usize);

/// The message that a timer delivers, with the timer's number.
#[derive(Message, Clone, Serialize, Deserialize)]
pub struct Alarm(pub usize);

#[derive(Actor, Clone, Serialize, Deserialize)]
pub struct Walker {
    pub transform: Transform,
    pub name: Name,
    #[component]
    #[disabled]
    pub straggler: Straggler,
    #[component]
    pub probe: Probe,
}

#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(persistent)]
pub struct Traveller {
    pub transform: Transform,
    pub name: Name,
}

#[derive(Actor, Clone, Serialize, Deserialize)]
pub struct Runner {
    pub transform: Transform,
    pub name: Name,
    #[component]
    pub cog: Cog,
}

#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(parallel)]
pub struct Bee {
    pub transform: Transform,
    pub name: Name,
    #[component]
    pub cog: Cog,
}

#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(tags("post.north", "wet"))]
pub struct Mute {
    pub transform: Transform,
    pub name: Name,
}

#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(tick_interval = 0.03)]
pub struct Sentry {
    pub transform: Transform,
    pub name: Name,
    #[component]
    pub metronome: Metronome,
    #[component]
    pub cog: Cog,
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
#[actor(persistent, tags("post.south"))]
pub struct Seeker {
    pub transform: Transform,
    pub name: Name,
    #[find]
    pub runner: Option<Handle<Runner>>,
    #[find]
    pub peer: Option<Handle<Seeker>>,
    #[find]
    pub peers: Vec<Handle<Seeker>>,
    #[find(tag = "post")]
    pub post: ActorId,
    #[find(tag = "wet")]
    pub wet: Option<ActorId>,
    #[find(tag = "post.north")]
    pub northern: Vec<ActorId>,
    #[find(tag = "post.north")]
    pub mute: Option<Handle<Mute>>,
    #[find(tag = "post")]
    pub walkers: Vec<Handle<Walker>>,
}

impl Seeker {
    pub fn found(&self) -> [Vec<Name>; FINDS.len()] {
        fn names<'a>(
            links: impl IntoIterator<Item = &'a (impl Into<ActorId> + Copy + 'a)>,
        ) -> Vec<Name> {
            let ids = links.into_iter().map(|&link| link.into());
            ids.filter(|&id| id != ActorId::default()).map(name_of).collect()
        }
        [
            names(&self.runner),
            names(&self.peer),
            names(&self.peers),
            names([&self.post]),
            names(&self.wet),
            names(&self.northern),
            names(&self.mute),
            names(&self.walkers),
        ]
    }
}

#[derive(Actor, Clone, Serialize, Deserialize)]
pub struct Courier {
    pub transform: Transform,
    pub name: Name,
    #[component]
    pub before: Cog,
    #[component]
    pub herald: Herald,
    #[component]
    pub after: Cog,
}

#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(parallel)]
pub struct Hornet {
    pub transform: Transform,
    pub name: Name,
    #[component]
    pub herald: Herald,
}

#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(controller)]
pub struct Pilot {
    pub transform: Transform,
    pub name: Name,
    #[component]
    pub probe: Probe,
}

#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(game_mode)]
pub struct Referee {
    pub transform: Transform,
    pub name: Name,
    #[component]
    pub probe: Probe,
}

#[component]
#[derive(Clone, Serialize, Deserialize)]
pub struct Probe {
    pub name: Name,
}

#[component(tick_group = PostPhysics)]
#[derive(Clone, Serialize, Deserialize)]
pub struct Straggler {
    pub name: Name,
}

#[component]
#[derive(Clone, Serialize, Deserialize)]
pub struct Cog {
    pub name: Name,
}

#[component(requires(Probe), unique)]
#[derive(Clone, Serialize, Deserialize)]
pub struct Leech {
    pub name: Name,
}

#[component(tick_interval = 0.05)]
#[derive(Clone, Serialize, Deserialize)]
pub struct Metronome {
    pub name: Name,
}

#[component(tick_interval = 0.04)]
#[derive(Clone, Serialize, Deserialize)]
pub struct Beacon {
    pub name: Name,
}

#[component]
#[derive(Clone, Serialize, Deserialize)]
pub struct Badge {
    pub name: Name,
}

#[component]
#[derive(Clone, Serialize, Deserialize)]
pub struct Herald {
    pub name: Name,
}

type HookResult = Result<(), &'static str>;

fn run_handler(world: &mut World, name: Name, hook: Hook) -> HookResult {
    // An outbox returns no handle to what it spawns.
    if matches!(hook, Hook::Created | Hook::Initialized) {
        record_all_ids(world);
    }
    run_hook(world, name, hook)
}

fn fill_outbox(out: &mut Outbox, name: Name, hook: Hook) -> HookResult {
    record_outbox_ids(out, name, actor_of(name));
    let (operations, result) = run_outbox_hook(name, hook);
    for operation in &operations {
        queue(out, operation);
    }
    result
}

/// Implements every hook of a type by forwarding it to the script. The hooks take `this` or an `outbox`. The caller
/// supplies the ticks, because they may have another form.
macro_rules! scripted {
    ($type:ident { $($ticks:tt)* }) => {
        scripted!(this $type { $($ticks)* });
    };
    ($form:ident $type:ident { $($ticks:tt)* }) => {
        scripted! { $form $type { $($ticks)* }
            begin_play() => Hook::BeginPlay,
            end_play(reason: EndReason) => Hook::EndPlay(reason),
            on_created(_created: Created) => Hook::Created,
            on_initialized(_initialized: Initialized) => Hook::Initialized,
            on_enabled(_enabled: Enabled) => Hook::Enabled,
            on_disabled(_disabled: Disabled) => Hook::Disabled,
            on_destroyed(_destroyed: Destroyed) => Hook::Destroyed,
            on_level_changed(_changed: LevelChanged) => Hook::LevelChanged,
            on_ping(ping: Ping) => Hook::Ping(ping.0),
            on_alarm(alarm: Alarm) => Hook::Alarm(alarm.0),
            on_parent_changed(change: ParentChanged) => Hook::ParentChanged {
                old: change.old.map(name_of),
                new: change.new.map(name_of),
            },
            on_ended(ended: Ended) => Hook::Ended(name_of(ended.actor), ended.reason),
            on_possessed(by: Possessed) => Hook::Possessed(name_of(by.controller)),
            on_unpossessed(by: Unpossessed) => Hook::Unpossessed(name_of(by.controller)),
            on_pawn_died(died: PawnDied) => Hook::PawnDied {
                pawn: name_of(died.pawn),
                controller: name_of(died.controller),
            },
        }
    };
    (outbox $type:ident { $($ticks:tt)* } $($method:ident($($value:ident: $of:ident)?) => $hook:expr,)+) => {
        #[behavior]
        impl $type {
            $($ticks)*

            $(fn $method(&mut self, out: &mut Outbox $(, $value: $of)?) -> HookResult {
                fill_outbox(out, self.name, $hook)
            })+
        }
    };
    (this $type:ident { $($ticks:tt)* } $($method:ident($($value:ident: $of:ident)?) => $hook:expr,)+) => {
        #[behavior]
        impl $type {
            $($ticks)*

            $(fn $method(this: &mut Live<Self> $(, $value: $of)?) -> HookResult {
                let name = this.name;
                run_handler(this.world, name, $hook)
            })+
        }
    };
}

macro_rules! ticking_with_world {
    ($($type:ident),*) => {$(
        scripted!($type {
            fn tick(this: &mut Live<Self>, dt: f32) -> HookResult {
                let name = this.name;
                run_hook(this.world, name, Hook::Tick(millis(dt)))
            }

            fn fixed_tick(this: &mut Live<Self>, dt: f32) -> HookResult {
                let name = this.name;
                run_hook(this.world, name, Hook::FixedTick(millis(dt)))
            }
        });
    )*};
}

macro_rules! ticking_without_world {
    ($($type:ident),*) => {$(
        scripted!($type {
            fn tick(&mut self, dt: f32) {
                record_hook(self.name, Hook::Tick(millis(dt)));
            }

            fn fixed_tick(&mut self, dt: f32) {
                record_hook(self.name, Hook::FixedTick(millis(dt)));
            }
        });
    )*};
}

macro_rules! ticking_with_outbox {
    ($($type:ident),*) => {$(
        scripted!(outbox $type {
            fn tick(&mut self, out: &mut Outbox, dt: f32) -> HookResult {
                fill_outbox(out, self.name, Hook::Tick(millis(dt)))
            }

            fn fixed_tick(&mut self, out: &mut Outbox, dt: f32) -> HookResult {
                fill_outbox(out, self.name, Hook::FixedTick(millis(dt)))
            }
        });
    )*};
}

ticking_with_outbox!(Courier, Hornet, Herald);
ticking_with_world!(Walker, Traveller, Seeker, Pilot, Referee, Probe, Straggler, Leech, Beacon);
ticking_without_world!(Bee, Sentry, Cog, Metronome);
scripted!(Badge {});

scripted!(Runner {
    fn tick(&mut self, dt: f32) {
        self.transform.position.x += 1.0;
        record_hook(self.name, Hook::Tick(millis(dt)));
    }

    fn fixed_tick(&mut self, dt: f32) {
        record_hook(self.name, Hook::FixedTick(millis(dt)));
    }
});

#[behavior]
impl Mute {
    fn tick(&mut self, dt: f32) {
        record_hook(self.name, Hook::Tick(millis(dt)));
    }

    fn fixed_tick(&mut self, dt: f32) {
        record_hook(self.name, Hook::FixedTick(millis(dt)));
    }
}
