//! A number is marked as a component, to give it a default.
use actor_core::prelude::*;

#[derive(Actor)]
struct Tank {
    transform: Transform,
    #[component(3)]
    lives: u32,
}

fn main() {}

// The fix:
// -    #[component(3)]
// -    lives: u32,
// +    #[init(3)]
// +    lives: u32,
