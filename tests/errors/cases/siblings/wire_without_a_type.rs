//! A wire gives the field but not the type.
use actor_core::prelude::*;

#[component(requires(Collider))]
struct GroundCheck;

#[derive(Actor)]
struct Hero {
    transform: Transform,
    #[component]
    feet: [Collider; 2],
    #[component]
    #[wire(feet[0])]
    ground: GroundCheck,
}

fn main() {}

// The fix:
// -    #[wire(feet[0])]
// +    #[wire(Collider = feet[0])]
