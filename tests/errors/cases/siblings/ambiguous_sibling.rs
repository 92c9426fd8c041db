//! Two fields could be the sibling that a component requires.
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
    ground: GroundCheck,
}

fn main() {}

// The fix:
// +    #[wire(Collider = feet)]
//      ground: GroundCheck,
