//! A `unique` component both in a bundle and on the actor
use actor_core::prelude::*;

#[component(unique)]
struct Health;

#[derive(actor_core::Bundle)]
struct Character { #[component] health: Health }

#[derive(Actor)]
struct Troll {
    transform: Transform,
    #[bundle]
    base: Character,
    #[component]
    health: Health,
}

fn main() {}

// The fix:
// -    #[component]
// -    health: Health,
