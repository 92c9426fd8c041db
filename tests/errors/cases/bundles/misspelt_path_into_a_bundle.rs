//! A misspelt path into a bundle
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
    #[wire(Health = base.helth)]
    regen: Regen,
}

fn main() {}

// The fix:
// -    #[wire(Health = base.helth)]
// +    #[wire(Health = base.health)]
