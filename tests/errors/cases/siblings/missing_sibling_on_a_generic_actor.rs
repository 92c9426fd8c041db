//! A generic actor lacks a sibling that its generic component requires.
use actor_core::prelude::*;

#[component(requires(Collider))]
struct Pickup<T>(T);

#[derive(Actor)]
struct Chest<T> {
    transform: Transform,
    #[component]
    loot: Pickup<T>,
}

fn main() {}

// The fix:
//      loot: Pickup<T>,
// +    #[component]
// +    body: Collider,
