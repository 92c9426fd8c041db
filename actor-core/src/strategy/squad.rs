//! `Squad`: a group of actors with a leader.

use serde::{Deserialize, Serialize};

use super::refusal::{Refusal, ensure, require_component};
use crate::{ActorId, Enabled, Ended, FloatFree, Live, Message, World, behavior, component};

/// An ordered group of actors with a leader. The first to join leads, and when the leader dies or leaves, the
/// first who remains does. Its actor gets [`LeaderChanged`].
///
/// Its getters take the world, so that they leave out a member from the moment that it is destroyed.
///
/// ```
/// # use actor_core::{prelude::*, strategy::*};
/// #[derive(Actor, Default)]
/// struct Unit { transform: Transform }
///
/// # let mut game = Game::new(Level::new("field"))?;
/// # let world = game.world_mut();
/// let banner = world.spawn(Unit::default().with(Squad::new(4)));
/// let [first, second] = [(); 2].map(|()| world.spawn(Unit::default()));
/// Squad::join(world, banner, first)?;
/// Squad::join(world, banner, second)?;
/// world.destroy(first);
/// assert_eq!(world.component::<Squad>(banner).unwrap().leader(world), Some(second.id()));
/// # Ok::<(), Error>(())
/// ```
#[component(float_free, unique)]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[must_use]
pub struct Squad {
    /// How many members it takes. The default is 12.
    pub capacity: usize,
    /// The members in the order in which they joined. Dead ones remain until `update_leader` prunes them.
    members: Vec<ActorId>,
    /// The leader as last reported by `LeaderChanged`, who may have died since.
    leader: Option<ActorId>,
}

/// A [`Squad`] has another leader, or none.
#[derive(Message, Clone, Copy, Debug, PartialEq, FloatFree, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LeaderChanged {
    /// The leader until now.
    pub old: Option<ActorId>,
    /// The leader from now on, or `None` if the squad is empty.
    pub new: Option<ActorId>,
}

impl Default for Squad {
    fn default() -> Self {
        Self::new(12)
    }
}

impl Squad {
    /// An empty squad that takes this many members.
    pub fn new(capacity: usize) -> Self {
        Self { capacity, members: Vec::new(), leader: None }
    }

    /// The living members, in the order in which they joined.
    pub fn members(&self, world: &World) -> impl Iterator<Item = ActorId> {
        self.members.iter().copied().filter(|&member| world.is_alive(member))
    }

    /// The leader, who is a living member. It is `None` only if no member is alive.
    pub fn leader(&self, world: &World) -> Option<ActorId> {
        self.members(world)
            .find(|&member| Some(member) == self.leader)
            .or_else(|| self.members(world).next())
    }

    /// Adds a member, as the last.
    ///
    /// # Errors
    /// If the squad or the member is dead, the member is in it already, or it is full.
    pub fn join(
        world: &mut World,
        squad: impl Into<ActorId>,
        member: impl Into<ActorId>,
    ) -> Result<(), Refusal> {
        let handle = require_component::<Self>(world, squad.into())?;
        let member = member.into();
        let own = &world[handle];
        ensure(world.is_alive(member), || Refusal::DeadTarget)?;
        ensure(!own.members.contains(&member), || Refusal::AlreadyMember)?;
        ensure(own.members(world).count() < own.capacity, || Refusal::SquadFull)?;
        world[handle].members.push(member);
        world.watch(member, handle);
        Self::update_leader(world, handle.actor(), None);
        Ok(())
    }

    /// Takes a member out.
    ///
    /// # Errors
    /// If the squad is dead, or that is no living member.
    pub fn leave(
        world: &mut World,
        squad: impl Into<ActorId>,
        member: impl Into<ActorId>,
    ) -> Result<(), Refusal> {
        let squad = squad.into();
        let member = member.into();
        Self::check_member(world, squad, member)?;
        if let Some(own) = world.component_mut::<Self>(squad) {
            own.members.retain(|&other| other != member);
        }
        Self::update_leader(world, squad, None);
        Ok(())
    }

    /// Gives a member the lead. The order stays.
    ///
    /// # Errors
    /// As [`leave`](Self::leave).
    pub fn promote(
        world: &mut World,
        squad: impl Into<ActorId>,
        member: impl Into<ActorId>,
    ) -> Result<(), Refusal> {
        let squad = squad.into();
        let member = member.into();
        Self::check_member(world, squad, member)?;
        Self::update_leader(world, squad, Some(member));
        Ok(())
    }

    fn check_member(world: &World, squad: ActorId, member: ActorId) -> Result<(), Refusal> {
        let own = &world[require_component::<Self>(world, squad)?];
        ensure(own.members(world).any(|other| other == member), || Refusal::NotMember)
    }

    /// Prunes dead members, chooses the leader (`promoted`, if given), and sends `LeaderChanged` if that is a change.
    fn update_leader(world: &mut World, squad: ActorId, promoted: Option<ActorId>) {
        let Some(own) = world.component::<Self>(squad) else { return };
        let members = own.members(world).collect();
        let old = own.leader;
        let new = promoted.or(own.leader(world));
        let Some(own) = world.component_mut::<Self>(squad) else { return };
        own.members = members;
        own.leader = new;
        if old != new {
            world.send(squad, LeaderChanged { old, new });
        }
    }
}

#[behavior]
impl Squad {
    fn on_ended(this: &mut Live<'_, Self>, _: Ended) {
        let squad = this.id();
        Self::update_leader(this.world, squad, None);
    }

    /// A disabled squad gets no `Ended` messages, so it catches up on deaths when it is enabled again.
    fn on_enabled(this: &mut Live<'_, Self>, _: Enabled) {
        let squad = this.id();
        Self::update_leader(this.world, squad, None);
    }
}
