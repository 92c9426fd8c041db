//! Two fields have the same type under different names.
use actor_core::prelude::*;

type Sensor = Collider;

#[component(requires(Collider))]
struct GroundCheck;

#[derive(Actor)]
struct Hero {
    transform: Transform,
    #[component]
    body: Collider,
    #[component]
    feet: Sensor,
    #[component]
    ground: GroundCheck,
}

fn main() {}

// The fix:
// +    #[wire(Sensor = feet)]
//      ground: GroundCheck,
