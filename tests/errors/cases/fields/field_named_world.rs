//! A field is called `world`.
use actor_core::prelude::*;

#[derive(Actor)]
struct Portal {
    transform: Transform,
    world: u32,
}

fn main() {}

// The fix:
// -    world: u32,
// +    destination: u32,
