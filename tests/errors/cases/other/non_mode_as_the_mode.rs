//! A level's mode is an ordinary actor.
use actor_core::prelude::*;

#[derive(Actor, Default)]
struct Referee {
    transform: Transform,
}

fn pitch() -> Level {
    Level::new("pitch").mode(Referee::default())
}

fn main() {}

// The fix:
// +#[actor(game_mode)]
//  struct Referee {
