//! A wire names a field that is not there.
use actor_core::prelude::*;

#[component(requires(Collider))]
struct GroundCheck;

#[derive(Actor)]
struct Hero {
    transform: Transform,
    #[component]
    body: Collider,
    #[component]
    feet: Collider,
    #[component]
    #[wire(Collider = fete)]
    ground: GroundCheck,
}

fn main() {}

// The fix:
// -    #[wire(Collider = fete)]
// +    #[wire(Collider = feet)]
