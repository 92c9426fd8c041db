//! A wire names a component of the wrong type.
use actor_core::prelude::*;

#[component(requires(Collider))]
struct GroundCheck;

#[derive(Actor)]
struct Hero {
    transform: Transform,
    #[component]
    feet: Collider,
    #[component]
    look: Shape,
    #[component]
    #[wire(Collider = look)]
    ground: GroundCheck,
}

fn main() {}

// The fix:
// -    #[wire(Collider = look)]
// +    #[wire(Collider = feet)]
