//! Who gives the orders: a script, or a person with the mouse.

use actor_core::prelude::*;
use actor_core::strategy::*;
use serde::{Deserialize, Serialize};

use super::orders::Order;
use super::units::{Building, Platoon, RATE, Unit, keep_of, nearest};

/// The top of the row of buttons, and the width of each.
pub const PANEL: i32 = 520;
pub const BUTTON: i32 = 190;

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

/// Plays a side that has no `Mouse`, or whose player holds "autopilot".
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
        let (world, player) = (&*this.world, this.sibling::<Player>().id());
        let is_relieved =
            world.component::<Mouse>(this.id()).is_some() && !world.input().held("autopilot");
        if is_relieved || !this.steps.is_multiple_of(RATE as u32 / 2) {
            return None;
        }
        let own = |tag| {
            Vec::from_iter(
                world
                    .tagged(tag)
                    .into_iter()
                    .filter(|&unit| Owner::of(world, unit) == Some(player)),
            )
        };
        let (producer, keep) = keep_of(world, player).map(|(handle, keep)| (handle.id(), keep))?;
        let wanted = match (own("soldier").len(), own("soldier.grenade").len()) {
            _ if own("worker").len() < this.workers => "Worker",
            (2.., _) if !Player::has_tag(world, player, "tech.powder") => "Gunpowder",
            (all @ 2.., grenadiers) if grenadiers * 3 < all => "Grenadier",
            _ => "Pikeman",
        };
        let can_build = keep.production.queue().len() == 0
            && Production::check(world, producer, wanted).is_ok();
        let build =
            can_build.then(|| StockCommand::Enqueue { producer, archetype: wanted.into() }.into());

        let mut units = own("soldier");
        units.retain(|&unit| {
            !world
                .iter::<Platoon>()
                .any(|(_, it)| it.squad.members(world).any(|member| member == unit))
        });
        let to = world.iter::<Building>().find(|(_, keep)| keep.owner.0 != player)?.1.position.0;
        let attack = (units.len() >= this.raid).then_some(Order::March { units, to });
        build
            .into_iter()
            .chain(attack)
            .for_each(|order: Order| this.sibling_mut::<Commands<Order>>().push(order));
        Some(())
    }
}

/// Turns clicks into orders. It is in the world, and reads only `Input`, so a replay repeats it.
#[component(float_free, requires(Player, Commands<Order>))]
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Mouse {
    pub selected: Vec<ActorId>,
    /// Where a box that is being dragged began.
    pub anchor: Option<FixedVec2>,
}

#[behavior]
impl Mouse {
    fn tick(this: &mut Live<Self>) -> Option<()> {
        let (input, player) = (this.world.input(), this.sibling::<Player>().id());
        let (at, (producer, keep)) =
            (FixedVec2::from_vec2(input.pointer()), keep_of(this.world, player)?);
        let (producer, offer) =
            (producer.id(), keep.production.offers.get((at.x / BUTTON).floor() as usize).cloned());
        let units =
            Vec::from_iter(this.selected.iter().copied().filter(|&unit| this.world.is_alive(unit)));

        let order = match (at.y >= PANEL, input.pressed("select"), input.pressed("order")) {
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
        order.into_iter().for_each(|order| this.sibling_mut::<Commands<Order>>().push(order));
        if input.pressed("select") && at.y < PANEL {
            this.anchor = Some(at);
        }
        let anchor = this.anchor.take_if(|_| !input.held("select"))?;
        this.selected = selection(this.world, player, anchor, at);
        Some(())
    }
}

/// The player's units in a box, or else the one under its last corner.
fn selection(world: &World, player: PlayerId, from: FixedVec2, to: FixedVec2) -> Vec<ActorId> {
    let own = || {
        world
            .iter::<Unit>()
            .filter(|(_, unit)| unit.owner.0 == player)
            .map(|(unit, it)| (unit.id(), it.position.0))
    };
    let is_between = |a: Fixed, value, b: Fixed| (a.min(b)..=a.max(b)).contains(&value);
    let boxed =
        own().filter(|(_, at)| is_between(from.x, at.x, to.x) && is_between(from.y, at.y, to.y));
    let boxed: Vec<ActorId> = boxed.map(|(unit, _)| unit).collect();
    let clicked =
        nearest(world, to, own().map(|(unit, _)| unit)).filter(|(distance, _)| *distance < 14);
    if boxed.is_empty() { clicked.map(|(_, unit)| unit).into_iter().collect() } else { boxed }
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
