//! The parts of a frame: tick groups, and the phases that they run in.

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
    /// The rest of the frame: removing destroyed actors, opening a level and moving the camera.
    Flush,
}

/// A part of the frame in which objects tick, in the order in which they run.
///
/// The phase of an actor type also identifies it as a controller, an ordinary actor or a game mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TickPhase {
    /// For each `#[actor(controller)]`, before any group.
    Controllers,
    /// For every ordinary actor.
    Group(TickGroup),
    /// For the game mode, after every group.
    GameMode,
}

impl TickPhase {
    pub(crate) const ALL: [Self; 6] = [
        Self::Controllers,
        Self::Group(TickGroup::PrePhysics),
        Self::Group(TickGroup::DuringPhysics),
        Self::Group(TickGroup::PostPhysics),
        Self::Group(TickGroup::PostUpdateWork),
        Self::GameMode,
    ];

    /// The position of this phase in `ALL`.
    #[inline]
    pub(crate) const fn index(self) -> usize {
        match self {
            Self::Controllers => 0,
            Self::Group(group) => 1 + group as usize,
            Self::GameMode => 5,
        }
    }

    /// Returns the phase of `group` if one is given, and otherwise `self`. An object's own group overrides the phase
    /// that it would inherit in this way.
    pub(crate) const fn or_group(self, group: Option<TickGroup>) -> Self {
        match group {
            Some(group) => Self::Group(group),
            None => self,
        }
    }

    /// How error messages refer to this phase.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Controllers => "the controllers' turn",
            Self::Group(group) => group.name(),
            Self::GameMode => "the game mode's turn",
        }
    }
}

/// Identifies one list of ticks: either the `tick`s or the `fixed_tick`s of one phase.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TickListId {
    pub fixed: bool,
    pub phase: TickPhase,
}

impl TickListId {
    pub const COUNT: usize = 2 * TickPhase::ALL.len();

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.fixed) * TickPhase::ALL.len() + self.phase.index()
    }
}
