//! A `#[behavior]` block on a level
use actor_core::prelude::*;

#[derive(Actor)]
#[actor(game_mode)]
struct Rules;

#[derive(Level)]
struct Cave {
    #[mode]
    rules: Rules,
}

#[behavior]
impl Cave {
    fn begin_play(&mut self) {}
}

fn main() {}

// The fix:
// -impl Cave {
// +impl Rules {
