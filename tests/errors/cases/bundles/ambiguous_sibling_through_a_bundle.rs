//! A sibling that is both in a bundle and on the actor
use actor_core::prelude::*;

#[component]
struct Health;

#[component(requires(Health))]
struct Regen;

#[derive(actor_core::Bundle)]
struct Character { #[component] health: Health }

#[derive(Actor)]
struct Troll {
    transform: Transform,
    #[bundle]
    base: Character,
    #[component]
    shield: Health,
    #[component]
    regen: Regen,
}

fn main() {}

// The fix:
// +    #[wire(Health = base.health)]
//      regen: Regen,
