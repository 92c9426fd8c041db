//! An actor has an array of a component that is `unique`.
use actor_core::prelude::*;

#[component(unique)]
struct Brain;

#[derive(Actor)]
struct Hydra {
    transform: Transform,
    #[component]
    brains: [Brain; 3],
}

fn main() {}

// The fix:
// -    brains: [Brain; 3],
// +    brain: Brain,
