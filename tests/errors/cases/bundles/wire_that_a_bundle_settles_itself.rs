//! A wire for a requirement that the bundle meets itself
use actor_core::prelude::*;

#[component]
struct Health;

#[component(requires(Health))]
struct Regen;

#[derive(actor_core::Bundle)]
struct Character { #[component] health: Health, #[component] regen: Regen }

#[derive(Actor)]
struct Troll {
    transform: Transform,
    #[component]
    shield: Health,
    #[bundle]
    #[wire(Health = shield)]
    base: Character,
}

fn main() {}

// The fix:
// -    #[wire(Health = shield)]
