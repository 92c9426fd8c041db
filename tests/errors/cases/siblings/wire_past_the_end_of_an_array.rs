//! A wire names an element that the array does not have.
use actor_core::prelude::*;

#[component(requires(Collider))]
struct GroundCheck;

#[derive(Actor)]
struct Hero {
    transform: Transform,
    #[component]
    feet: [Collider; 2],
    #[component]
    #[wire(Collider = feet[2])]
    ground: GroundCheck,
}

fn main() {}

// The fix:
// -    #[wire(Collider = feet[2])]
// +    #[wire(Collider = feet[1])]
