//! A wire names an array, and not one of its elements.
use actor_core::prelude::*;

#[component(requires(Collider))]
struct GroundCheck;

#[derive(Actor)]
struct Hero {
    transform: Transform,
    #[component]
    feet: [Collider; 2],
    #[component]
    #[wire(Collider = feet)]
    ground: GroundCheck,
}

fn main() {}

// The fix:
// -    #[wire(Collider = feet)]
// +    #[wire(Collider = feet[0])]
