//! The commands. A player changes the game only through these.

use actor_core::prelude::*;
use actor_core::strategy::*;
use serde::{Deserialize, Serialize};

use super::units::{Platoon, Unit};

#[derive(Message, Clone, Debug, FloatFree, Serialize, Deserialize)]
pub enum Order {
    Stock(StockCommand),
    /// Makes a squad of these units, and sends it to a place.
    March {
        units: Vec<ActorId>,
        to: FixedVec2,
    },
}

impl From<StockCommand> for Order {
    fn from(command: StockCommand) -> Self {
        Self::Stock(command)
    }
}

impl Command for Order {
    fn apply(&self, world: &mut World, player: PlayerId) -> Result<(), Refusal> {
        match self {
            Self::Stock(command) => command.apply(world, player),
            Self::March { units, to } => march(world, player, units, *to),
        }
    }
}

fn march(
    world: &mut World,
    player: PlayerId,
    units: &[ActorId],
    to: FixedVec2,
) -> Result<(), Refusal> {
    let mut marchers: Vec<Handle<Unit>> = Vec::new();
    for &unit in units {
        Owner::check(world, player, unit)?;
        let unit = world.cast(unit).ok_or(Refusal::Other("it cannot walk".into()))?;
        if !marchers.contains(&unit) {
            marchers.push(unit);
        }
    }
    let first = marchers.first().ok_or(Refusal::Other("nobody is selected".into()))?;
    let forward = (to - world[*first].position.0).normalize_or_zero();
    let sideways = FixedVec2::new(-forward.y, forward.x);

    let old_platoons = world.find_all::<Platoon>();
    let platoon = world.spawn(Platoon {
        owner: Owner(player),
        squad: Squad::new(marchers.len()),
        ..Platoon::default()
    });
    for (slot, unit) in (0..).zip(marchers) {
        for &old in &old_platoons {
            // This is refused for the squads that the unit is not in, which is harmless.
            _ = Squad::leave(world, old, unit);
        }
        Squad::join(world, platoon, unit)?;
        // The formation is rows of three, with the leader in the middle of the front row.
        world[unit].legs.goal =
            Some(to - forward * 24 * (slot / 3) + sideways * 24 * ((slot + 1) % 3 - 1));
    }
    Ok(())
}
