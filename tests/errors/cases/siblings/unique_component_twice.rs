//! An actor has two of a component that is `unique`.
use actor_core::prelude::*;

#[component(unique)]
struct Brain;

#[derive(Actor)]
struct Ogre {
    transform: Transform,
    #[component]
    left: Brain,
    #[component]
    right: Brain,
}

fn main() {}

// The fix:
// -    #[component]
// -    right: Brain,
