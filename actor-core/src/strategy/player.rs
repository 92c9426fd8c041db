//! Players, their resources, and the ownership of actors.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::amounts::Amounts;
use super::refusal::{Refusal, ensure};
use crate::{
    ActorId, ComponentHandle, Created, FloatFree, Live, Resource, World, behavior, component,
};

/// A player's number. In a file it is just that number.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    FloatFree,
    Serialize,
    Deserialize,
)]
pub struct PlayerId(pub u8);

/// Makes its actor a player, who has resources and owns actors. The player's tags are that actor's.
///
/// The actor is best a `controller`, with the player's [`Commands`](super::Commands) on it too.
///
/// ```
/// # use actor_core::{prelude::*, strategy::*};
/// #[derive(Actor)]
/// #[actor(controller)]
/// struct Side {
///     #[component(Player::new(PlayerId(1)).with("gold", 200))]
///     player: Player,
/// }
///
/// let game = Game::new(Level::new("realm").actor(Side::default()))?;
/// let player = Player::find(game.world(), PlayerId(1)).unwrap();
/// assert_eq!(game.world()[player].resources.get("gold"), 200);
/// # Ok::<(), Error>(())
/// ```
#[component(float_free, unique)]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[must_use]
pub struct Player {
    id: PlayerId,
    /// What it has to spend.
    pub resources: Amounts,
    /// The tags that research in its queues will grant.
    pub(super) researching: BTreeSet<String>,
}

/// An index of the players by number, so that `Player::find` needs no search: any unit may call it on any step. Entries
/// are never removed, so `find` checks that the one it gets is still valid.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
struct Players(BTreeMap<PlayerId, ComponentHandle<Player>>);

impl Player {
    /// A player with no resources.
    pub fn new(id: PlayerId) -> Self {
        Self { id, ..Self::default() }
    }

    /// Gives it some of a resource.
    pub fn with(mut self, resource: &str, amount: u64) -> Self {
        self.resources.add(resource, amount);
        self
    }

    /// Its number.
    pub fn id(&self) -> PlayerId {
        self.id
    }

    /// The living player with this number.
    pub fn find(world: &World, id: PlayerId) -> Option<ComponentHandle<Self>> {
        let handle = *world.try_resource::<Players>()?.0.get(&id)?;
        (world.is_alive(handle.actor()) && world.get(handle)?.id == id).then_some(handle)
    }

    /// The living actors that have this player's [`Owner`], in spawn order.
    pub fn actors(world: &World, id: PlayerId) -> Vec<ActorId> {
        world.each::<Owner>().filter(|(_, owner)| owner.0 == id).map(|(actor, _)| actor).collect()
    }

    /// Whether the player, or a living actor that it owns, has `tag` or a tag beneath it.
    pub fn has_tag(world: &World, id: PlayerId, tag: &str) -> bool {
        Self::find(world, id).is_some_and(|player| world.has_tag(player.actor(), tag))
            || world.tagged(tag).into_iter().any(|actor| Owner::of(world, actor) == Some(id))
    }

    /// Finds the player who owns `actor`, and checks that this player can afford `cost`. An actor without a player
    /// passes only if the cost is empty, and the result is then `None`.
    pub(super) fn payer(
        world: &World,
        actor: ActorId,
        cost: &Amounts,
    ) -> Result<Option<ComponentHandle<Self>>, Refusal> {
        let player = Owner::of(world, actor).and_then(|id| Self::find(world, id));
        match player {
            Some(player) => world[player].resources.check(cost)?,
            None => ensure(*cost == Amounts::default(), || Refusal::NoOwner)?,
        }
        Ok(player)
    }

    /// Gives `amounts` back to the payer, if there is one and it still exists.
    pub(super) fn refund(
        world: &mut World,
        payer: Option<ComponentHandle<Self>>,
        amounts: &Amounts,
    ) {
        if let Some(player) = payer.and_then(|payer| world.get_mut(payer)) {
            player.resources.add_all(amounts);
        }
    }
}

#[behavior]
impl Player {
    fn on_created(this: &mut Live<'_, Self>, _: Created) -> Result<(), String> {
        let id = this.id;
        if let Some(other) = Self::find(this.world, id) {
            return Err(format!(
                "{:?} is player {} already: give each its own `id`",
                other.actor(),
                id.0
            ));
        }
        if this.world.try_resource::<Players>().is_none() {
            this.world.insert_resource(Players::default());
        }
        let handle = this.world.components::<Self>(this.id()).next().map(|(handle, _)| handle);
        if let Some(handle) = handle {
            this.world.resource_mut::<Players>().0.insert(id, handle);
        }
        Ok(())
    }
}

/// Says which player owns its actor and that actor's descendants. In a file it is the player's number.
#[component(float_free, unique)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Owner(pub PlayerId);

impl Owner {
    /// The player that an actor belongs to: by its own `Owner`, or else its nearest ancestor's.
    pub fn of(world: &World, actor: impl Into<ActorId>) -> Option<PlayerId> {
        let mut lineage = std::iter::successors(Some(actor.into()), |&actor| world.parent(actor));
        lineage.find_map(|actor| Some(world.component::<Self>(actor)?.0))
    }

    /// Checks that the player may give orders to the actor. A [`Command`](super::Command) calls this first, for each
    /// actor that it affects.
    ///
    /// # Errors
    /// If the actor is dead, or is not that player's.
    pub fn check(
        world: &World,
        player: PlayerId,
        actor: impl Into<ActorId>,
    ) -> Result<(), Refusal> {
        let actor = actor.into();
        ensure(world.is_alive(actor), || Refusal::Dead)?;
        ensure(Self::of(world, actor) == Some(player), || Refusal::NotOwned)
    }
}

/// Its number for [`Input::player`](crate::Input::player).
impl From<PlayerId> for usize {
    fn from(id: PlayerId) -> Self {
        id.0.into()
    }
}
