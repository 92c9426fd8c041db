//! The public enums for the stage of life that an actor is in, and for the reason that its play ended.

/// Where an actor is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Status {
    /// Made by `spawn_deferred`, and waiting for `finish_spawning`.
    Deferred,
    /// In the world.
    Alive,
    /// Destroyed, but still readable by id until it is removed at the end of the frame.
    Dying,
    /// Removed from the world, or the id never named an actor.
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
