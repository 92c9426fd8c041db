//! A field has two defaults.
use actor_core::prelude::*;

#[derive(Actor)]
struct Ball {
    transform: Transform,
    #[component(Collider::circle(8.0))]
    #[init(Collider::circle(4.0))]
    body: Collider,
}

fn main() {}

// The fix:
// -    #[init(Collider::circle(4.0))]
