//! `Refusal`, and the precondition checks that return one.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{ActorId, Component, ComponentHandle, Error, ErrorKind, FloatFree, World};

/// Why a command, or a call that a command would make, was not carried out.
#[derive(Clone, Debug, PartialEq, Eq, FloatFree, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Refusal {
    /// The actor that was to act is destroyed.
    Dead,
    /// It is not that player's.
    NotOwned,
    /// It is inactive, or the component is disabled.
    Disabled,
    /// It, or its target, has no component of this type.
    Lacks(String),
    /// Something costs resources, and no player owns the actor.
    NoOwner,
    /// The player cannot pay.
    NoFunds {
        /// The first resource that is short.
        resource: String,
        /// By how much.
        short: u64,
    },
    /// The actor has too little of this attribute, which an ability costs.
    Exhausted(String),
    /// There is no ability or archetype of this name.
    Unknown(String),
    /// The archetype has no blueprint, or is not among the producer's offers.
    NotOffered(String),
    /// The effect of this name has tags or a period but is instant, or has a pulse but no period. So a part of
    /// it could never happen.
    BadEffect(String),
    /// The ability is passive.
    Passive,
    /// The ability is running already.
    Running,
    /// The ability is not running.
    NotRunning,
    /// The ability can be used again after this many steps.
    Cooldown(u32),
    /// The actor has this tag, which blocks the ability.
    Blocked(String),
    /// The ability takes another kind of target.
    WrongAim,
    /// The target is destroyed.
    DeadTarget,
    /// The target is too far away.
    OutOfRange,
    /// The target does not have this tag.
    TargetLacks(String),
    /// The target has this tag.
    TargetHas(String),
    /// Neither the player nor any of its actors has this tag.
    MissingPrerequisite(String),
    /// The research is done, or is in a queue.
    AlreadyResearched,
    /// The queue has no room.
    QueueFull,
    /// The queue is not that long.
    NoSuchItem,
    /// The squad has no room.
    SquadFull,
    /// The actor is in the squad already.
    AlreadyMember,
    /// The actor is not in the squad.
    NotMember,
    /// A reason of the game's own.
    Other(String),
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dead => f.write_str("it is dead"),
            Self::NotOwned => f.write_str("it is not yours"),
            Self::Disabled => f.write_str("it is switched off"),
            Self::Lacks(component) => write!(f, "it has no `{component}`"),
            Self::NoOwner => f.write_str("no player owns it"),
            Self::NoFunds { resource, short } => write!(f, "it takes {short} more {resource}"),
            Self::Exhausted(attribute) => write!(f, "it takes more {attribute}"),
            Self::Unknown(name) => write!(f, "it knows of no {name:?}"),
            Self::NotOffered(name) => write!(f, "it cannot build {name:?}"),
            Self::BadEffect(name) => write!(
                f,
                "the effect {name:?} needs a `lifetime` for its tags or period, and a `period` for its pulse"
            ),
            Self::Passive => f.write_str("the ability is passive"),
            Self::Running => f.write_str("the ability is in use"),
            Self::NotRunning => f.write_str("the ability is not in use"),
            Self::Cooldown(steps) => write!(f, "the ability is ready in {steps} steps"),
            Self::Blocked(tag) => write!(f, "it is {tag}"),
            Self::WrongAim => f.write_str("the ability takes another kind of target"),
            Self::DeadTarget => f.write_str("the target is dead"),
            Self::OutOfRange => f.write_str("the target is out of range"),
            Self::TargetLacks(tag) => write!(f, "the target is not {tag}"),
            Self::TargetHas(tag) => write!(f, "the target is {tag}"),
            Self::MissingPrerequisite(tag) => write!(f, "it needs {tag} first"),
            Self::AlreadyResearched => f.write_str("it is researched, or being researched"),
            Self::QueueFull => f.write_str("the queue is full"),
            Self::NoSuchItem => f.write_str("the queue has no such item"),
            Self::SquadFull => f.write_str("the squad is full"),
            Self::AlreadyMember => f.write_str("it is in the squad already"),
            Self::NotMember => f.write_str("it is not in the squad"),
            Self::Other(reason) => f.write_str(reason),
        }
    }
}

impl std::error::Error for Refusal {}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::new(ErrorKind::InvalidArgument, format!("refused: {refusal}"))
    }
}

/// Returns the refusal if the condition does not hold.
pub(super) fn ensure(holds: bool, refusal: impl FnOnce() -> Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(refusal()) }
}

/// The actor's first `C`. It refuses if the actor is dead or has none.
pub(super) fn require_component<C: Component>(
    world: &World,
    actor: ActorId,
) -> Result<ComponentHandle<C>, Refusal> {
    ensure(world.is_alive(actor), || Refusal::Dead)?;
    let name = || std::any::type_name::<C>().rsplit("::").next().unwrap_or_default().to_owned();
    let (handle, _) = world.components::<C>(actor).next().ok_or_else(|| Refusal::Lacks(name()))?;
    Ok(handle)
}

/// As [`require_component`], but it also refuses if the component is disabled or its actor is inactive.
pub(super) fn require_operational<C: Component>(
    world: &World,
    actor: ActorId,
) -> Result<ComponentHandle<C>, Refusal> {
    let handle = require_component(world, actor)?;
    ensure(is_operational(world, handle), || Refusal::Disabled)?;
    Ok(handle)
}

/// Whether the component is enabled, on a living and active actor. A loop that sends messages checks this on every
/// iteration, because a handler may change it.
pub(super) fn is_operational<C>(world: &World, handle: ComponentHandle<C>) -> bool {
    world.is_alive(handle.actor()) && world.is_active(handle.actor()) && world.is_enabled(handle)
}
