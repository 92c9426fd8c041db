//! An actor has no `transform`.
use actor_core::prelude::*;

#[derive(Actor)]
struct Coin {
    value: u32,
}

fn main() {}

// The fix:
// +    transform: Transform,
//      value: u32,
