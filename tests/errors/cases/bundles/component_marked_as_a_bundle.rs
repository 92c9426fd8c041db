//! A component marked `#[bundle]`
use actor_core::prelude::*;

#[derive(Actor)]
struct Troll {
    transform: Transform,
    #[bundle]
    body: Collider,
}

fn main() {}

// The fix:
// -    #[bundle]
// +    #[component]
