//! The actor and component types that programs spawn. `Kind` documents what each one exercises.

use actor_core::prelude::*;
use actor_core::{Outbox, interface};
use serde::{Deserialize, Serialize};

use super::id_map::{name_of, record_all_ids, record_outbox_ids};
use super::{millis, queue};
use crate::interface::{FORGETFUL_TICK, Hook, Name, Topic, answer};
use crate::script::{actor_of, record_hook, run_hook, run_outbox_hook};

/// The message that `Send` and `Broadcast` deliver and `Ask` passes round, with the program's number for it.
#[derive(Message, Clone)]
pub struct Ping(pub usize);

/// The message that a timer delivers, with the timer's number.
#[derive(Message, Clone, Serialize, Deserialize)]
pub struct Alarm(pub usize);

/// The message of `Topic::News`.
#[derive(Message, Clone)]
pub struct News(pub usize);

/// The message of `Topic::Rumor`.
#[derive(Message, Clone)]
pub struct Rumor(pub usize);

#[interface]
pub trait Pokable {
    fn name(&self) -> Name;
    /// Runs the script, and returns the object's name.
    fn poke(this: &mut Live<Self>, ping: usize) -> Name;
}

#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(publishes(News))]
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
#[actor(persistent, publishes(News), implements(Pokable))]
pub struct Traveller {
    pub transform: Transform,
    pub name: Name,
}

#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(implements(Pokable))]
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
#[actor(tags("post.north", "wet"), publishes(Rumor))]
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
#[actor(persistent, tags("post.south"), publishes(News, Rumor))]
pub struct Seeker {
    pub transform: Transform,
    pub name: Name,
    #[find]
    #[listen(Rumor)]
    pub runner: Option<Handle<Runner>>,
    #[find]
    pub peer: Option<Handle<Seeker>>,
    #[find]
    #[listen(News, Rumor)]
    pub peers: Vec<Handle<Seeker>>,
    #[find(tag = "post")]
    pub post: ActorId,
    #[find(tag = "wet")]
    #[listen(Rumor)]
    pub wet: Option<ActorId>,
    #[find(tag = "post.north")]
    pub northern: Vec<ActorId>,
    #[find(tag = "post.north")]
    pub mute: Option<Handle<Mute>>,
    #[find(tag = "post")]
    pub walkers: Vec<Handle<Walker>>,
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
#[actor(publishes(News))]
pub struct Tracker {
    pub transform: Transform,
    pub name: Name,
    #[find(tag = "wet", refresh)]
    #[listen(Rumor)]
    pub wet: Option<ActorId>,
    #[find(refresh)]
    #[listen(News)]
    pub walker: Handle<Walker>,
    #[find(refresh)]
    #[listen(News)]
    pub peers: Vec<Handle<Tracker>>,
    #[find]
    #[listen(News)]
    pub first_peer: Option<Handle<Tracker>>,
    #[find(tag = "post", refresh)]
    #[listen(News)]
    pub walkers: Vec<Handle<Walker>>,
    #[find(tag = "post.north", refresh)]
    pub northern: Vec<ActorId>,
    #[component]
    pub scout: Scout,
}

#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(publishes(News))]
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

#[component(publishes(News), implements(Pokable))]
#[derive(Clone, Serialize, Deserialize)]
pub struct Probe {
    pub name: Name,
}

#[component(tick_group = PostPhysics)]
#[derive(Clone, Serialize, Deserialize)]
pub struct Straggler {
    pub name: Name,
}

#[component(publishes(Rumor), implements(Pokable))]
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

#[component(publishes(Rumor), implements(Pokable))]
#[derive(Clone, Serialize, Deserialize)]
pub struct Badge {
    pub name: Name,
}

#[component(publishes(News, Rumor))]
#[derive(Clone, Serialize, Deserialize)]
pub struct Herald {
    pub name: Name,
}

#[component]
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Scout {
    pub name: Name,
    #[find(tag = "post", refresh)]
    pub post: ActorId,
    #[find(refresh)]
    #[listen(News)]
    pub tracker: Option<Handle<Tracker>>,
    #[find(tag = "wet", refresh)]
    #[listen(Rumor)]
    pub mute: Option<Handle<Mute>>,
    #[find(refresh)]
    #[listen(News, Rumor)]
    pub couriers: Vec<Handle<Courier>>,
    #[find]
    #[listen(News)]
    pub walker: Option<Handle<Walker>>,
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

/// Changes a question as the object `name` does, and returns the hook call to record.
fn answer_as(name: Name, ping: &mut Ping) -> Hook {
    let hook = Hook::Answer(ping.0);
    ping.0 = answer(ping.0, name);
    hook
}

/// Implements every hook of a type by forwarding it to the script. The hooks take `this` or an `outbox`. The caller
/// supplies the ticks and the answer, because they may have another form.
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
            on_news(news: News) => Hook::Heard(Topic::News, news.0),
            on_rumor(rumor: Rumor) => Hook::Heard(Topic::Rumor, rumor.0),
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

            fn answer_ping(this: &mut Live<Self>, ping: &mut Ping) -> HookResult {
                let name = this.name;
                run_hook(this.world, name, answer_as(name, ping))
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

            fn answer_ping(&self, ping: &mut Ping) {
                record_hook(self.name, answer_as(self.name, ping));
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

            fn answer_ping(&mut self, ping: &mut Ping, out: &mut Outbox) -> HookResult {
                fill_outbox(out, self.name, answer_as(self.name, ping))
            }
        });
    )*};
}

macro_rules! pokable {
    ($($type:ident),*) => {$(
        impl Pokable for $type {
            fn name(&self) -> Name {
                self.name
            }

            fn poke(this: &mut Live<Self>, ping: usize) -> Name {
                let name = this.name;
                // An interface method is not a hook, so it has no step to report a failure to.
                _ = run_hook(this.world, name, Hook::Poked(ping));
                name
            }
        }
    )*};
}

pokable!(Traveller, Runner, Probe, Cog, Badge);
ticking_with_outbox!(Courier, Hornet, Herald);
ticking_with_world!(Walker, Traveller, Seeker, Pilot, Referee, Probe, Straggler, Leech, Beacon);
ticking_without_world!(Bee, Sentry, Cog, Metronome);
scripted!(Badge {});
scripted!(Scout {});

scripted!(Runner {
    fn tick(&mut self, dt: f32) {
        self.transform.position.x += 1.0;
        record_hook(self.name, Hook::Tick(millis(dt)));
    }

    fn fixed_tick(&mut self, dt: f32) {
        record_hook(self.name, Hook::FixedTick(millis(dt)));
    }

    fn answer_ping(&mut self, ping: &mut Ping) {
        record_hook(self.name, answer_as(self.name, ping));
    }
});

scripted!(Tracker {
    fn tick(&mut self, dt: f32) {
        if millis(dt) >= FORGETFUL_TICK {
            self.wet = None;
        }
        record_hook(self.name, Hook::Tick(millis(dt)));
    }

    fn fixed_tick(&mut self, dt: f32) {
        record_hook(self.name, Hook::FixedTick(millis(dt)));
    }

    fn answer_ping(&mut self, ping: &mut Ping) {
        record_hook(self.name, answer_as(self.name, ping));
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
