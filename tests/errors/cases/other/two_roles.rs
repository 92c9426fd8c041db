//! An actor is both a controller and a game mode.
use actor_core::prelude::*;

#[derive(Actor)]
#[actor(controller, game_mode)]
struct Referee;

fn main() {}

// The fix:
// -#[actor(controller, game_mode)]
// +#[actor(game_mode)]
