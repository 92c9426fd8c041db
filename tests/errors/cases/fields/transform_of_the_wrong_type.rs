//! An actor's `transform` is not a `Transform`.
use actor_core::prelude::*;

#[derive(Actor)]
struct Coin {
    transform: Vec2,
    #[component]
    body: Collider,
}

fn main() {}

// The fix:
// -    transform: Vec2,
// +    transform: Transform,
