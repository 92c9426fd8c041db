//! A component field is an `Option`.
use actor_core::prelude::*;

#[derive(Actor)]
struct Hero {
    transform: Transform,
    #[component]
    shield: Option<Collider>,
}

fn main() {}

// The fix:
// -    shield: Option<Collider>,
// +    shield: Collider,
