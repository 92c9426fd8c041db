//! One field has a default, and another has none to fall back on.
use actor_core::prelude::*;

#[derive(Actor)]
struct Ball {
    transform: Transform,
    #[init(200.0)]
    speed: f32,
    #[component]
    body: Collider,
}

fn main() {}

// The fix:
// -    #[component]
// +    #[component(Collider::circle(8.0))]
