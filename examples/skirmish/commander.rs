//! The local player's hand. It is outside the world: it turns clicks into orders, and feeds those as commands. So the
//! selection and the pointer stay on this machine, and a replay or a peer gets only the orders.

use actor_core::prelude::*;
use actor_core::strategy::*;

use super::orders::Order;
use super::sides::Side;
use super::units::{Unit, keep_of, nearest};

/// The y coordinate of the top of the button panel.
pub const PANEL_TOP: i32 = 520;
pub const BUTTON_WIDTH: i32 = 190;

pub struct Commander {
    pub player: PlayerId,
    pub selected: Vec<ActorId>,
    /// The corner where the selection box started, while one is being dragged.
    pub anchor: Option<FixedVec2>,
    /// The frame that the autopilot last planned for. A session that waits shows one frame many times.
    planned: Option<u64>,
}

impl Commander {
    pub fn new(player: PlayerId) -> Self {
        Self { player, selected: Vec::new(), anchor: None, planned: None }
    }

    /// Call it before each frame.
    pub fn feed(&mut self, world: &World, input: &mut Input) {
        let mut orders = Vec::from_iter(self.read_mouse(world, input));
        let frame = world.time().frame;
        if input.held("autopilot") && self.planned.replace(frame) != Some(frame) {
            let own = world.iter::<Side>().filter(|(_, side)| side.player.id() == self.player);
            orders
                .extend(own.flat_map(|(_, side)| side.general.plan(world, self.player)).flatten());
        }
        for order in orders {
            if let Err(error) = input.push_command(order) {
                eprintln!("{error}");
            }
        }
    }

    fn read_mouse(&mut self, world: &World, input: &Input) -> Option<Order> {
        let at = FixedVec2::from_vec2(input.pointer());
        if input.pressed("select") && at.y < PANEL_TOP {
            self.anchor = Some(at);
        }
        if let Some(anchor) = self.anchor.take_if(|_| !input.held("select")) {
            self.selected = selection(world, self.player, anchor, at);
        }
        self.selected.retain(|&unit| world.is_alive(unit));

        let (producer, keep) = keep_of(world, self.player)?;
        let producer = producer.id();
        Some(match (at.y >= PANEL_TOP, input.pressed("select"), input.pressed("order")) {
            (true, true, _) => {
                let offer = keep.production.offers.get((at.x / BUTTON_WIDTH).floor() as usize)?;
                StockCommand::Enqueue { producer, archetype: offer.clone() }.into()
            }
            (true, _, true) => StockCommand::CancelItem { producer, index: 0 }.into(),
            (false, _, true) if self.selected.is_empty() => {
                StockCommand::Rally { producer, rally: Some(at) }.into()
            }
            (false, _, true) => Order::March { units: self.selected.clone(), to: at },
            _ => return None,
        })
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
