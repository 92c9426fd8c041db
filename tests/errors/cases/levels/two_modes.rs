//! A level with two game modes
use actor_core::prelude::*;

#[derive(Actor)]
#[actor(game_mode)]
struct Rules;

#[derive(Level)]
struct Meadow {
    #[mode]
    day: Rules,
    #[mode]
    night: Rules,
}

fn main() {}

// The fix:
// -    #[mode]
// -    night: Rules,
