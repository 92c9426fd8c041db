//! A field of a bundle type without `#[bundle]`
use actor_core::prelude::*;

#[derive(actor_core::Bundle)]
struct Character { #[component] body: Collider }

#[derive(Actor)]
struct Troll {
    transform: Transform,
    base: Character,
}

fn main() {}

// The fix:
// +    #[bundle]
//      base: Character,
