//! A component field is a `Vec`.
use actor_core::prelude::*;

#[derive(Actor)]
struct Snake {
    transform: Transform,
    #[component]
    segments: Vec<Collider>,
}

fn main() {}

// The fix:
// -    segments: Vec<Collider>,
// +    segments: [Collider; 8],
