//! The small enums that describe a world and its actors.

/// Where an actor is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Status {
    /// Made by `spawn_deferred`, and waiting for `finish_spawning`.
    Deferred,
    /// In the world.
    Alive,
    /// Destroyed, and readable by id until it leaves at the end of the frame.
    Dying,
    /// It has left, or never was.
    Gone,
}

/// Why an object's play ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum EndReason {
    /// Its actor was destroyed, or it was detached.
    Destroyed,
    /// Another level opened.
    LevelClosed,
    /// Its sublevel was streamed out.
    RemovedFromWorld,
    /// The game quit or was dropped.
    Quit,
}

/// How much of the world runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum WorldState {
    /// Everything runs.
    #[default]
    Running,
    /// Time, timers, fixed steps and the collision pass stand still. Only `tick_when_paused` and
    /// `always_run` objects tick. Messages still arrive.
    Paused,
    /// As paused, but only `always_run` objects tick, begin play or get the game's messages.
    Stopped,
}

/// The part of the frame in which an object ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum TickGroup {
    /// The first group, and the default.
    #[default]
    PrePhysics,
    /// The last group before timers and the collision pass.
    DuringPhysics,
    /// The first group after the collision pass.
    PostPhysics,
    /// The last group, before the game mode.
    PostUpdateWork,
}

impl TickGroup {
    pub(crate) const fn name(self) -> &'static str {
        ["PrePhysics", "DuringPhysics", "PostPhysics", "PostUpdateWork"][self as usize]
    }
}

/// A stretch of a frame, for [`Game::observe_phases`](crate::Game::observe_phases).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FramePhase {
    /// The controllers' ticks.
    Controllers,
    /// All the fixed steps.
    FixedSteps,
    /// One group's ticks.
    Group(TickGroup),
    /// The timers.
    Timers,
    /// The collision pass.
    Collision,
    /// The game mode's tick.
    GameMode,
    /// All that follows: actors leaving, a level opening, the camera.
    Flush,
}
