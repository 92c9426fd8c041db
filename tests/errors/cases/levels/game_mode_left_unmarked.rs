//! A game mode outside `#[mode]`
use actor_core::prelude::*;

#[derive(Actor)]
#[actor(game_mode)]
struct Rules;

#[derive(Level)]
struct Meadow {
    rules: Rules,
}

fn main() {}

// The fix:
// +    #[mode]
//      rules: Rules,
