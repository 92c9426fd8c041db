//! The interface that the runtime adapter and the reference model both implement: operations, hooks and views of state.

use actor_core::{EndReason, ErrorKind, Status, TickGroup, WorldState};

/// Identifies an actor or a component. The program assigns the number before the object exists, so both sides use the
/// same one. An actor's component fields take the numbers that follow the actor's own.
pub type Name = usize;

/// A time in whole milliseconds. Integers keep the model's clock exact.
pub type Millis = u32;

pub const FIXED_STEP: Millis = 20;
pub const MAX_FIXED_STEPS: u32 = 2;

pub type Tag = &'static str;

/// The tags that programs use. There are more than an actor's record holds inline.
pub const TAGS: [Tag; 7] =
    ["post", "post.north", "post.north.gate", "post.south", "poster", "wet", "wet.through"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TagEdit {
    Add,
    Remove,
    Grant,
    Revoke,
}

/// One of the two message types that programs publish.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Topic {
    News,
    Rumor,
}

impl Topic {
    pub const ALL: [Self; 2] = [Self::News, Self::Rumor];
}

/// The arguments of `subscribe` and `unsubscribe`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Subscription {
    pub topic: Topic,
    pub source: Name,
    pub listener: Name,
}

/// What an `answer_…` hook makes of a question. The result depends on who has answered, and in what order.
pub fn answer(question: usize, object: Name) -> usize {
    (question * 31 + object + 1) % 1_000_003
}

/// A `Tracker` empties its first `#[find]` field in a tick of at least this length.
pub const FORGETFUL_TICK: Millis = 70;

/// The type of an object. Each variant matches the struct of the same name in `runtime::objects`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// An actor whose hooks all reach the world.
    #[default]
    Walker,
    /// A `persistent` actor.
    Traveller,
    /// An actor that ticks in the `&mut self` form, and moves as it does.
    Runner,
    /// A `parallel` actor.
    Bee,
    /// An actor whose only hooks are `&mut self` ticks, so the runtime starts and ends it on a fast path.
    Mute,
    /// An actor that ticks in the `&mut self` form, with the `tick_interval` option.
    Sentry,
    /// A `persistent` actor with `#[find]` fields.
    Seeker,
    /// An actor with `#[find(refresh)]` fields. It ticks in the `&mut self` form, and empties one in a long tick.
    Tracker,
    /// An actor whose hooks all take an `Outbox`. The tick of one field writes to it, between two that cannot.
    Courier,
    /// A `parallel` actor whose hooks all take an `Outbox`.
    Hornet,
    /// A controller.
    Pilot,
    /// A game mode.
    Referee,
    /// A component whose hooks all reach the world.
    Probe,
    /// A component that names the group `PostPhysics`. As a field it starts disabled.
    Straggler,
    /// A component that ticks in the `&mut self` form.
    Cog,
    /// A `unique` component that requires a `Probe`.
    Leech,
    /// A component that ticks in the `&mut self` form, with the `tick_interval` option.
    Metronome,
    /// A component whose hooks all reach the world, with the `tick_interval` option.
    Beacon,
    /// A component that has no ticks.
    Badge,
    /// A component whose hooks all take an `Outbox`.
    Herald,
    /// A component with `#[find(refresh)]` fields. It has no ticks, so most frames do not borrow it.
    Scout,
}

impl Kind {
    pub const SPAWNABLE: [Self; 11] = [
        Self::Walker,
        Self::Traveller,
        Self::Runner,
        Self::Bee,
        Self::Mute,
        Self::Sentry,
        Self::Seeker,
        Self::Tracker,
        Self::Courier,
        Self::Hornet,
        Self::Pilot,
    ];
    pub const COMPONENTS: [Self; 9] = [
        Self::Probe,
        Self::Straggler,
        Self::Cog,
        Self::Leech,
        Self::Metronome,
        Self::Beacon,
        Self::Badge,
        Self::Herald,
        Self::Scout,
    ];

    /// The component fields of this actor type, in declaration order.
    pub fn field_components(self) -> &'static [Self] {
        match self {
            Self::Walker => &[Self::Straggler, Self::Probe],
            Self::Runner | Self::Bee => &[Self::Cog],
            Self::Sentry => &[Self::Metronome, Self::Cog],
            Self::Courier => &[Self::Cog, Self::Herald, Self::Cog],
            Self::Tracker => &[Self::Scout],
            Self::Hornet => &[Self::Herald],
            Self::Pilot | Self::Referee => &[Self::Probe],
            _ => &[],
        }
    }

    /// The type's `tags` option.
    pub fn tags(self) -> &'static [Tag] {
        match self {
            Self::Mute => &["post.north", "wet"],
            Self::Seeker => &["post.south"],
            _ => &[],
        }
    }

    /// Whether the type's `publishes` option lists the message.
    pub fn publishes(self, topic: Topic) -> bool {
        use Kind::{Badge, Cog, Courier, Herald, Mute, Probe, Seeker, Tracker, Traveller, Walker};
        match topic {
            Topic::News => {
                matches!(self, Walker | Traveller | Seeker | Tracker | Courier | Probe | Herald)
            }
            Topic::Rumor => matches!(self, Mute | Seeker | Cog | Badge | Herald),
        }
    }

    /// Whether the type has an `answer_…` hook. It is in the same form as the type's ticks.
    pub fn answers(self) -> bool {
        self.has_ticks() && self != Self::Mute
    }

    /// Whether the type implements the interface `Pokable`.
    pub fn is_pokable(self) -> bool {
        matches!(self, Self::Traveller | Self::Runner | Self::Probe | Self::Cog | Self::Badge)
    }

    pub fn is_component(self) -> bool {
        Self::COMPONENTS.contains(&self)
    }

    pub fn is_parallel(self) -> bool {
        matches!(self, Self::Bee | Self::Hornet)
    }

    pub fn takes_outbox(self) -> bool {
        matches!(self, Self::Courier | Self::Hornet | Self::Herald)
    }

    /// Whether the ticks take `this: &mut Live<Self>` or an `Outbox`, and so can perform operations.
    pub fn ticks_act_outside(self) -> bool {
        use Kind::{Bee, Cog, Metronome, Mute, Runner, Sentry, Tracker};
        self.has_ticks()
            && !matches!(self, Runner | Bee | Mute | Sentry | Tracker | Cog | Metronome)
    }

    pub fn has_ticks(self) -> bool {
        !matches!(self, Self::Badge | Self::Scout)
    }

    /// The type's `tick_interval` option.
    pub fn tick_interval(self) -> Millis {
        match self {
            Self::Sentry => 30,
            Self::Metronome => 50,
            Self::Beacon => 40,
            _ => 0,
        }
    }
}

/// Describes an actor to spawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Blueprint {
    pub name: Name,
    pub kind: Kind,
    /// The local position. One axis is enough to check how transforms compose.
    pub x: i32,
    pub parent: Option<Name>,
    pub tag: Option<Tag>,
    /// The components to add with `Spawn::with`.
    pub with: Vec<(Name, Kind)>,
}

/// Describes a level to open or stream in.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelPlan {
    pub title: &'static str,
    pub actors: Vec<Blueprint>,
    pub mode: Option<Blueprint>,
}

/// One call on the world. The program numbers timers, sublevels and pings itself, as it does objects.
#[derive(Clone, Debug, PartialEq)]
pub enum Operation {
    Spawn(Blueprint),
    SpawnDeferred(Blueprint),
    FinishSpawning(Name),
    Destroy(Name),
    DestroyLater(Name),
    Attach {
        actor: Name,
        name: Name,
        kind: Kind,
    },
    Detach(Name),
    DetachLater(Name),
    SetParent {
        child: Name,
        parent: Name,
    },
    ClearParent(Name),
    MoveTo(Name, i32),
    EditTag(Name, Tag, TagEdit),
    /// Overwrites a `#[find]` field, so that it is empty or holds one actor. That actor is of the field's type.
    SetFind {
        object: Name,
        field: usize,
        actor: Option<Name>,
    },
    SetEnabled(Name, bool),
    SetActive(Name, bool),
    SetTickEnabled(Name, bool),
    SetTickWhenPaused(Name, bool),
    SetAlwaysRun(Name, bool),
    SetPersistent(Name, bool),
    SetState(WorldState),
    Send {
        target: Name,
        ping: usize,
    },
    Broadcast {
        ping: usize,
    },
    /// The question is of the type that `Send` delivers, so that a mix-up of handlers and answers shows.
    Ask {
        target: Name,
        ping: usize,
    },
    /// Calls a method that takes `this`, through an `Implementor`.
    Poke {
        target: Name,
        ping: usize,
    },
    Publish {
        source: Name,
        topic: Topic,
        ping: usize,
    },
    Subscribe(Subscription),
    Unsubscribe(Subscription),
    SetTimer {
        timer: usize,
        target: Name,
        delay: Millis,
        repeats: bool,
    },
    /// As `SetTimer`, for one that fires once and whose id is not kept. Its message has the number of a ping.
    After {
        ping: usize,
        target: Name,
        delay: Millis,
    },
    Cancel {
        timer: usize,
    },
    CancelTimers(Name),
    TimeLeft {
        timer: usize,
    },
    SetTickGroup(Name, TickGroup),
    SetTickInterval(Name, Millis),
    TickAfter {
        follower: Name,
        leader: Name,
    },
    ClearTickAfter {
        follower: Name,
        leader: Name,
    },
    Watch {
        actor: Name,
        watcher: Name,
    },
    Possess {
        controller: Name,
        pawn: Name,
    },
    Unpossess(Name),
    Open(LevelPlan),
    StreamIn {
        sublevel: usize,
        level: LevelPlan,
    },
    StreamOut {
        sublevel: usize,
    },
}

/// What an operation returned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Done,
    Refused(ErrorKind),
    /// The result of `World::cancel`: whether the timer was still pending.
    Cancelled(bool),
    TimeLeft(Option<Millis>),
    /// The question, as `ask` returned it.
    Answered(usize),
    /// The object that took an interface call, if any did.
    Poked(Option<Name>),
}

impl From<Result<(), ErrorKind>> for Outcome {
    fn from(result: Result<(), ErrorKind>) -> Self {
        result.map_or_else(Self::Refused, |()| Self::Done)
    }
}

/// One call of a hook or message handler, with its arguments.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hook {
    Created,
    Initialized,
    BeginPlay,
    Enabled,
    Disabled,
    Tick(Millis),
    FixedTick(Millis),
    EndPlay(EndReason),
    Destroyed,
    LevelChanged,
    /// The message of the `Send` or `Broadcast` with this number.
    Ping(usize),
    /// The message of the `SetTimer` or `After` with this number.
    Alarm(usize),
    /// The message of the `Publish` with this number.
    Heard(Topic, usize),
    /// An `answer_…` hook, with the question as it arrived.
    Answer(usize),
    /// The interface method that the `Poke` with this number calls.
    Poked(usize),
    ParentChanged {
        old: Option<Name>,
        new: Option<Name>,
    },
    Ended(Name, EndReason),
    Possessed(Name),
    Unpossessed(Name),
    PawnDied {
        pawn: Name,
        controller: Name,
    },
}

impl Hook {
    pub fn is_tick(self) -> bool {
        matches!(self, Self::Tick(_) | Self::FixedTick(_))
    }

    /// Whether this hook of `kind` takes neither `this` nor an `Outbox`, and so cannot perform operations.
    pub fn is_worldless(self, kind: Kind) -> bool {
        (self.is_tick() || matches!(self, Self::Answer(_))) && !kind.ticks_act_outside()
    }
}

/// What the world's getters return for an object that exists.
#[derive(Clone, Debug, PartialEq)]
pub struct ObjectView {
    pub has_begun: bool,
    pub is_tick_enabled: bool,
    pub group: Option<TickGroup>,
    pub interval: Millis,
    pub world_x: i32,
    /// What each `#[find]` field holds.
    pub found: Vec<Vec<Name>>,
    pub details: Details,
}

/// The part of an `ObjectView` that differs between actors and components.
#[derive(Clone, Debug, PartialEq)]
pub enum Details {
    Actor {
        status: Status,
        is_active: bool,
        parent: Option<Name>,
        children: Vec<Name>,
        pawn: Option<Name>,
        controller: Option<Name>,
        tags: Vec<String>,
    },
    Component {
        is_enabled: bool,
    },
}

/// The world's state and clock, and the results of `actors`, `iter::<Runner>`, `each::<Probe>` and `implementors`.
#[derive(Clone, Debug, PartialEq)]
pub struct WorldView {
    pub state: WorldState,
    pub elapsed: Millis,
    pub actors: Vec<Name>,
    pub runners: Vec<Name>,
    pub probes: Vec<Name>,
    pub pokables: Vec<Name>,
    /// The result of `tagged` for each of `TAGS`.
    pub tagged: Vec<Vec<Name>>,
}

/// What a program can do with a world, from a hook or between steps.
pub trait Host {
    fn apply(&mut self, operation: &Operation) -> Outcome;
    /// Returns `None` if the object has been removed or was never created.
    fn view_object(&self, name: Name) -> Option<ObjectView>;
    fn view_world(&self) -> WorldView;
}

/// A whole game, which the script steps and finally shuts down.
pub trait Simulation {
    fn host(&mut self) -> &mut dyn Host;
    /// Steps one frame, and returns the errors that the step reports.
    fn advance(&mut self, dt: Millis) -> Vec<ErrorKind>;
    /// The checksum for the trace, in the tests that compare one runtime with another.
    fn traced_checksum(&self) -> Option<u64> {
        None
    }
    fn shut_down(self);
}
