//! A transform in a bundle
use actor_core::prelude::*;

#[derive(actor_core::Bundle)]
struct Character {
    transform: Transform,
    #[component]
    body: Collider,
}

fn main() {}

// The fix:
// -    transform: Transform,
