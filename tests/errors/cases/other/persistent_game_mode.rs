//! A game mode is `persistent`.
use actor_core::prelude::*;

#[derive(Actor)]
#[actor(game_mode, persistent)]
struct Campaign;

fn main() {}

// The fix:
// -#[actor(game_mode, persistent)]
// +#[actor(game_mode)]
