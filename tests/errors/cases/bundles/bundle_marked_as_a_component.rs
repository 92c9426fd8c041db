//! A bundle marked `#[component]`
use actor_core::prelude::*;

#[derive(actor_core::Bundle)]
struct Character { #[component] body: Collider }

#[derive(Actor)]
struct Troll {
    transform: Transform,
    #[component]
    base: Character,
}

fn main() {}

// The fix:
// -    #[component]
// +    #[bundle]
