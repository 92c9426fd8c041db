//! The key bindings, and an autopilot for headless runs.

use actor_core::prelude::*;

use super::arena::{self, Ship};

pub fn build(seed: u64) -> Result<Game, Error> {
    let mut bindings = Bindings::new();
    let keys = [[Key::A, Key::D, Key::W, Key::Space], [Key::Left, Key::Right, Key::Up, Key::Enter]];
    for (player, [left, right, thrust, fire]) in keys.into_iter().enumerate() {
        bindings = bindings
            .player(player)
            .axis("turn", left, right)
            .action("thrust", thrust)
            .action("fire", fire);
    }
    Game::builder().seed(seed).bindings(bindings).build(arena::level())
}

/// Steers the ship of `player` towards the other ship, by writing the input of `local_player`. The two indices differ
/// in a network game, where each machine's only local player is 0.
pub fn pilot(world: &World, player: usize, local_player: usize, input: &mut Input) {
    let ship = |player| {
        world.iter::<Ship>().find(|(_, ship)| ship.player == player).map(|(_, ship)| ship.transform)
    };
    let aim = ship(player)
        .zip(ship(1 - player))
        .map(|(own, other)| own.forward().angle_to(other.position - own.position));
    let mut controls = input.player_mut(local_player);
    controls.set_axis("turn", aim.map_or(1.0, |aim| (aim * 4.0).round().clamp(-1.0, 1.0)));
    let is_thrusting = (world.time().frame / (23 + 14 * player as u64)).is_multiple_of(2);
    for (action, is_held) in
        [("thrust", is_thrusting), ("fire", aim.is_some_and(|aim| aim.abs() < 0.4))]
    {
        if is_held { controls.press(action) } else { controls.release(action) }
    }
}

pub fn autoplay(world: &World, input: &mut Input) {
    for player in 0..2 {
        pilot(world, player, player, input);
    }
}
