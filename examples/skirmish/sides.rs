//! The players. Orders come from a scripted AI, or as commands in a player's input.

use actor_core::prelude::*;
use actor_core::strategy::*;
use serde::{Deserialize, Serialize};

use super::orders::Order;
use super::units::{Building, Platoon, RATE, keep_of};

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
#[actor(controller)]
pub struct Side {
    #[component]
    pub player: Player,
    #[component]
    orders: Commands<Order>,
    #[component]
    pub general: General,
}

/// The AI. It plays a side that has no `Seat`.
#[component(float_free, requires(Player, Commands<Order>))]
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct General {
    workers: usize,
    /// How many soldiers it gathers before it attacks.
    raid: usize,
}

#[behavior]
impl General {
    fn fixed_tick(this: &mut Live<Self>) -> Option<()> {
        if this.world.component::<Seat>(this.id()).is_none() {
            for order in this.plan(this.world, this.sibling::<Player>().id())? {
                this.sibling_mut::<Commands<Order>>().push(order);
            }
        }
        Some(())
    }
}

impl General {
    /// What it would order now. It thinks twice a second.
    pub fn plan(&self, world: &World, player: PlayerId) -> Option<Vec<Order>> {
        if !world.time().frame.is_multiple_of(RATE as u64 / 2) {
            return None;
        }
        let owned = |tag| {
            Vec::from_iter(
                world
                    .tagged(tag)
                    .into_iter()
                    .filter(|&unit| Owner::of(world, unit) == Some(player)),
            )
        };
        let (producer, keep) = keep_of(world, player).map(|(handle, keep)| (handle.id(), keep))?;
        let wanted = match (owned("soldier").len(), owned("soldier.grenade").len()) {
            _ if owned("worker").len() < self.workers => "Worker",
            (2.., _) if !Player::has_tag(world, player, "tech.powder") => "Gunpowder",
            (all @ 2.., grenadiers) if grenadiers * 3 < all => "Grenadier",
            _ => "Pikeman",
        };
        let can_build = keep.production.queue().len() == 0
            && Production::check(world, producer, wanted).is_ok();
        let build =
            can_build.then(|| StockCommand::Enqueue { producer, archetype: wanted.into() }.into());

        let mut units = owned("soldier");
        units.retain(|&unit| {
            !world
                .iter::<Platoon>()
                .any(|(_, platoon)| platoon.squad.members(world).any(|member| member == unit))
        });
        let to = world.iter::<Building>().find(|(_, keep)| keep.owner.0 != player)?.1.position.0;
        let attack = (units.len() >= self.raid).then_some(Order::March { units, to });
        Some(build.into_iter().chain(attack).collect())
    }
}

/// Marks a side that a person plays, and passes on the orders in that player's input.
#[component(float_free, requires(Player, Commands<Order>))]
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Seat {}

#[behavior]
impl Seat {
    fn tick(&self, player: &Player, orders: &mut Commands<Order>, input: &Input) {
        for order in input.player(player.id().0.into()).commands::<Order>() {
            orders.push(order);
        }
    }
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
#[actor(game_mode)]
pub struct Referee {
    /// Who has won, and on which step.
    pub winner: Option<(PlayerId, u64)>,
}

#[behavior]
impl Referee {
    fn fixed_tick(this: &mut Live<Self>) {
        let keeps = Vec::from_iter(this.world.iter::<Building>().map(|(_, keep)| keep.owner.0));
        if let ([last], None) = (&keeps[..], this.winner) {
            this.winner = Some((*last, this.world.time().frame));
        }
    }
}
