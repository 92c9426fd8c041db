//! Player commands: the `Command` trait, the queue that applies commands on each fixed step, and the stock commands.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::abilities::Abilities;
use super::ability::Aim;
use super::player::{Owner, Player, PlayerId};
use super::production::Production;
use super::refusal::Refusal;
use super::squad::Squad;
use super::vector::FixedVec2;
use crate::{ActorId, FloatFree, Live, Message, World, behavior, component, register};

/// Something that a player asks for. A game's own is an enum, usually with a variant for [`StockCommand`].
///
/// ```
/// # use actor_core::{prelude::*, strategy::*};
/// #[derive(Clone, FloatFree)]
/// enum Order { Stock(StockCommand), Disband(ActorId) }
///
/// impl Command for Order {
///     fn apply(&self, world: &mut World, player: PlayerId) -> Result<(), Refusal> {
///         match *self {
///             Self::Stock(ref command) => command.apply(world, player),
///             Self::Disband(unit) => Owner::check(world, player, unit).map(|()| world.destroy(unit)),
///         }
///     }
/// }
///
/// #[derive(Actor, Default)]
/// #[actor(controller)]
/// struct Side {
///     #[component]
///     player: Player,
///     #[component]
///     orders: Commands<Order>,
/// }
/// ```
pub trait Command: Clone + FloatFree + Send + Sync + 'static {
    /// Carries it out.
    ///
    /// # Errors
    /// Returns why it cannot be carried out. An implementation must check everything before it changes anything.
    fn apply(&self, world: &mut World, player: PlayerId) -> Result<(), Refusal>;
}

/// A [`Player`]'s commands that wait for the next fixed step.
///
/// Put it on a `controller`. Then at the start of each step, before any unit moves, the players take their turns in
/// the order in which they were added, and each one's commands are applied in the order pushed. One that is refused
/// gives [`Refused`].
#[component(float_free, requires(Player))]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Commands<C: Command = StockCommand>(VecDeque<C>);

register!(Commands<StockCommand>);

/// A command was not carried out. `C` is that of the player's [`Commands`]. It goes to the player's actor, and
/// is emitted as an event too.
#[derive(Message, Clone, Debug, PartialEq, FloatFree, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Refused<C> {
    /// The player who gave the command.
    pub player: PlayerId,
    /// The command.
    pub command: C,
    /// Why it was refused.
    pub reason: Refusal,
}

impl<C: Command> Commands<C> {
    /// Queues a command.
    pub fn push(&mut self, command: impl Into<C>) {
        self.0.push_back(command.into());
    }

    /// Those that are waiting, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &C> {
        self.0.iter()
    }
}

impl<C: Command> Default for Commands<C> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

#[behavior]
impl<C: Command> Commands<C> {
    fn fixed_tick(this: &mut Live<'_, Self>) -> Option<()> {
        let actor = this.id();
        let player = this.sibling::<Player>().id();
        // The count is taken first, so that a command that is pushed during this loop waits for the next step.
        for _ in 0..this.0.len() {
            if !this.world.is_alive(actor) {
                break;
            }
            let command = this.0.pop_front()?;
            if let Err(reason) = command.apply(this.world, player) {
                let refused = Refused { player, command, reason };
                this.world.emit(refused.clone());
                this.world.send(actor, refused);
            }
        }
        Some(())
    }
}

/// The commands for the stock components. Each is refused unless the actors that it orders about are the player's.
#[derive(Message, Clone, Debug, PartialEq, FloatFree, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(
    missing_docs,
    reason = "each field is the parameter of that name in the function that its variant names"
)]
pub enum StockCommand {
    /// [`Abilities::activate`].
    Activate { user: ActorId, name: String, aim: Aim },
    /// [`Abilities::cancel`].
    CancelAbility { user: ActorId, name: String },
    /// [`Production::enqueue`].
    Enqueue { producer: ActorId, archetype: String },
    /// [`Production::cancel`].
    CancelItem { producer: ActorId, index: usize },
    /// [`Production::set_rally`].
    Rally { producer: ActorId, rally: Option<FixedVec2> },
    /// [`Squad::join`].
    Join { squad: ActorId, member: ActorId },
    /// [`Squad::leave`].
    Leave { squad: ActorId, member: ActorId },
    /// [`Squad::promote`].
    Promote { squad: ActorId, member: ActorId },
}

impl Command for StockCommand {
    fn apply(&self, world: &mut World, player: PlayerId) -> Result<(), Refusal> {
        let (Self::Activate { user: actor, .. }
        | Self::CancelAbility { user: actor, .. }
        | Self::Enqueue { producer: actor, .. }
        | Self::CancelItem { producer: actor, .. }
        | Self::Rally { producer: actor, .. }
        | Self::Join { squad: actor, .. }
        | Self::Leave { squad: actor, .. }
        | Self::Promote { squad: actor, .. }) = *self;
        Owner::check(world, player, actor)?;
        match *self {
            Self::Activate { ref name, aim, .. } => Abilities::activate(world, actor, name, aim),
            Self::CancelAbility { ref name, .. } => Abilities::cancel(world, actor, name),
            Self::Enqueue { ref archetype, .. } => Production::enqueue(world, actor, archetype),
            Self::CancelItem { index, .. } => Production::cancel(world, actor, index).map(drop),
            Self::Rally { rally, .. } => Production::set_rally(world, actor, rally),
            Self::Join { member, .. } => {
                Owner::check(world, player, member)?;
                Squad::join(world, actor, member)
            }
            Self::Leave { member, .. } => Squad::leave(world, actor, member),
            Self::Promote { member, .. } => Squad::promote(world, actor, member),
        }
    }
}
