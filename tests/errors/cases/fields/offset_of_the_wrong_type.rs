//! A component's `offset` is not a `Transform`.
use actor_core::prelude::*;

#[component]
struct Muzzle {
    offset: Vec2,
}

fn main() {}

// The fix:
// -    offset: Vec2,
// +    offset: Transform,
