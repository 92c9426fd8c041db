//! The players. Orders come from a scripted AI or from the mouse.

use actor_core::prelude::*;
use actor_core::strategy::*;
use serde::{Deserialize, Serialize};

use super::orders::Order;
use super::units::{Building, Platoon, RATE, Unit, keep_of, nearest};

/// The y coordinate of the top of the button panel.
pub const PANEL_TOP: i32 = 520;
pub const BUTTON_WIDTH: i32 = 190;

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
#[actor(controller)]
pub struct Side {
    #[component]
    pub player: Player,
    #[component]
    orders: Commands<Order>,
    #[component]
    general: General,
}

/// The AI. It plays a side that has no `Mouse`, or whose player holds "autopilot".
#[component(float_free, requires(Player, Commands<Order>))]
#[derive(Clone, Default, Serialize, Deserialize)]
struct General {
    workers: usize,
    /// How many soldiers it gathers before it attacks.
    raid: usize,
    steps: u32,
}

#[behavior]
impl General {
    fn fixed_tick(this: &mut Live<Self>) -> Option<()> {
        this.steps += 1;
        let world = &*this.world;
        let player = this.sibling::<Player>().id();
        let is_human_playing =
            world.component::<Mouse>(this.id()).is_some() && !world.input().held("autopilot");
        if is_human_playing || !this.steps.is_multiple_of(RATE as u32 / 2) {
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
            _ if owned("worker").len() < this.workers => "Worker",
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
        let attack = (units.len() >= this.raid).then_some(Order::March { units, to });
        for order in [build, attack].into_iter().flatten() {
            this.sibling_mut::<Commands<Order>>().push(order);
        }
        Some(())
    }
}

/// Turns clicks into orders. It is part of the world and reads only `Input`, so a replay reproduces its orders.
#[component(float_free, requires(Player, Commands<Order>))]
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Mouse {
    pub selected: Vec<ActorId>,
    /// The corner where the selection box started, while one is being dragged.
    pub anchor: Option<FixedVec2>,
}

#[behavior]
impl Mouse {
    fn tick(this: &mut Live<Self>) -> Option<()> {
        let input = this.world.input();
        let player = this.sibling::<Player>().id();
        let at = FixedVec2::from_vec2(input.pointer());
        let (producer, keep) = keep_of(this.world, player)?;
        let producer = producer.id();
        let offer = keep.production.offers.get((at.x / BUTTON_WIDTH).floor() as usize).cloned();
        let units =
            Vec::from_iter(this.selected.iter().copied().filter(|&unit| this.world.is_alive(unit)));

        let order = match (at.y >= PANEL_TOP, input.pressed("select"), input.pressed("order")) {
            (true, true, _) => {
                offer.map(|archetype| StockCommand::Enqueue { producer, archetype }.into())
            }
            (true, _, true) => Some(StockCommand::CancelItem { producer, index: 0 }.into()),
            (false, _, true) if units.is_empty() => {
                Some(StockCommand::Rally { producer, rally: Some(at) }.into())
            }
            (false, _, true) => Some(Order::March { units, to: at }),
            _ => None,
        };
        if let Some(order) = order {
            this.sibling_mut::<Commands<Order>>().push(order);
        }
        if input.pressed("select") && at.y < PANEL_TOP {
            this.anchor = Some(at);
        }
        let anchor = this.anchor.take_if(|_| !input.held("select"))?;
        this.selected = selection(this.world, player, anchor, at);
        Some(())
    }
}

/// The player's units inside the box from `from` to `to`. If there are none, the unit under the pointer at `to`.
fn selection(world: &World, player: PlayerId, from: FixedVec2, to: FixedVec2) -> Vec<ActorId> {
    let owned = || {
        world
            .iter::<Unit>()
            .filter(|(_, unit)| unit.owner.0 == player)
            .map(|(handle, unit)| (handle.id(), unit.position.0))
    };
    let is_between = |a: Fixed, value, b: Fixed| (a.min(b)..=a.max(b)).contains(&value);
    let in_box =
        owned().filter(|(_, at)| is_between(from.x, at.x, to.x) && is_between(from.y, at.y, to.y));
    let in_box: Vec<ActorId> = in_box.map(|(unit, _)| unit).collect();
    let clicked =
        nearest(world, to, owned().map(|(unit, _)| unit)).filter(|(distance, _)| *distance < 14);
    if in_box.is_empty() { clicked.map(|(_, unit)| unit).into_iter().collect() } else { in_box }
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
