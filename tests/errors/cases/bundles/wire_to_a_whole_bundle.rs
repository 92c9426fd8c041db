//! A wire to a whole bundle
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
    #[wire(Health = base)]
    regen: Regen,
}

fn main() {}

// The fix:
// -    #[wire(Health = base)]
// +    #[wire(Health = base.health)]
