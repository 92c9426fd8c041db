//! The terms in which a program talks to the runtime and to the model.

use actor_core::{EndReason, ErrorKind, Status, TickGroup, WorldState};

/// Names an actor or a component. The program chooses it beforehand, so that both sides share it,
/// and an actor's declared components take the numbers that follow the actor's own.
pub type Name = usize;

/// Whole milliseconds, which keep the model's clock exact.
pub type Millis = u32;

pub const FIXED_STEP: Millis = 20;
pub const MAX_FIXED_STEPS: u32 = 2;

/// The types in `runtime::cast`.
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
    /// An actor with nothing but `&mut self` ticks, which lets it start and end by a short cut.
    Mute,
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
}

impl Kind {
    pub const SPAWNABLE: [Self; 6] =
        [Self::Walker, Self::Traveller, Self::Runner, Self::Bee, Self::Mute, Self::Pilot];
    pub const COMPONENTS: [Self; 4] = [Self::Probe, Self::Straggler, Self::Cog, Self::Leech];

    pub fn declared(self) -> &'static [Self] {
        match self {
            Self::Walker => &[Self::Straggler, Self::Probe],
            Self::Runner | Self::Bee => &[Self::Cog],
            Self::Pilot | Self::Referee => &[Self::Probe],
            _ => &[],
        }
    }

    pub fn is_component(self) -> bool {
        Self::COMPONENTS.contains(&self)
    }

    pub fn ticks_with_world(self) -> bool {
        !matches!(self, Self::Runner | Self::Bee | Self::Mute | Self::Cog)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Blueprint {
    pub name: Name,
    pub kind: Kind,
    pub x: i32,
    pub parent: Option<Name>,
    pub with: Vec<(Name, Kind)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LevelPlan {
    pub title: &'static str,
    pub actors: Vec<Blueprint>,
    pub mode: Option<Blueprint>,
}

/// Timers, sublevels and pings are numbered by the program too.
#[derive(Clone, Debug, PartialEq)]
pub enum Operation {
    Spawn(Blueprint),
    SpawnDeferred(Blueprint),
    FinishSpawning(Name),
    Destroy(Name),
    Attach { actor: Name, name: Name, kind: Kind },
    Detach(Name),
    SetParent { child: Name, parent: Name },
    ClearParent(Name),
    MoveTo(Name, i32),
    SetEnabled(Name, bool),
    SetActive(Name, bool),
    SetTickEnabled(Name, bool),
    SetTickWhenPaused(Name, bool),
    SetAlwaysRun(Name, bool),
    SetPersistent(Name, bool),
    SetState(WorldState),
    Send { target: Name, ping: usize },
    Broadcast { ping: usize },
    SetTimer { timer: usize, target: Name, delay: Millis, repeats: bool },
    Cancel { timer: usize },
    SetTickGroup(Name, TickGroup),
    TickAfter { follower: Name, leader: Name },
    ClearTickAfter { follower: Name, leader: Name },
    Watch { actor: Name, watcher: Name },
    Possess { controller: Name, pawn: Name },
    Unpossess(Name),
    Open(LevelPlan),
    StreamIn { sublevel: usize, level: LevelPlan },
    StreamOut { sublevel: usize },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Done,
    Refused(ErrorKind),
    Cancelled(bool),
}

impl From<Result<(), ErrorKind>> for Outcome {
    fn from(result: Result<(), ErrorKind>) -> Self {
        result.map_or_else(Self::Refused, |()| Self::Done)
    }
}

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
    Ping(usize),
    Alarm(usize),
    ParentChanged { old: Option<Name>, new: Option<Name> },
    Ended(Name, EndReason),
    Possessed(Name),
    Unpossessed(Name),
    PawnDied { pawn: Name, controller: Name },
}

impl Hook {
    pub fn is_tick(self) -> bool {
        matches!(self, Self::Tick(_) | Self::FixedTick(_))
    }
}

/// What the getters say of any object that is there.
#[derive(Clone, Debug, PartialEq)]
pub struct ObjectView {
    pub has_begun: bool,
    pub is_tick_enabled: bool,
    pub group: Option<TickGroup>,
    pub world_x: i32,
    pub details: Details,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Details {
    Actor {
        status: Status,
        is_active: bool,
        parent: Option<Name>,
        children: Vec<Name>,
        pawn: Option<Name>,
        controller: Option<Name>,
    },
    Component {
        is_enabled: bool,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct WorldView {
    pub state: WorldState,
    pub elapsed: Millis,
    pub actors: Vec<Name>,
    pub runners: Vec<Name>,
    pub probes: Vec<Name>,
}

/// A world as a hook sees it.
pub trait Host {
    fn apply(&mut self, operation: &Operation) -> Outcome;
    /// `None` for what is gone, or never came.
    fn view_object(&self, name: Name) -> Option<ObjectView>;
    fn view_world(&self) -> WorldView;
}

/// A world as its owner sees it.
pub trait Simulation {
    fn host(&mut self) -> &mut dyn Host;
    /// Returns the faults that the step reports.
    fn advance(&mut self, dt: Millis) -> Vec<ErrorKind>;
    fn shut_down(self);
}
