//! A requirement that neither the bundle nor the actor meets
use actor_core::prelude::*;

#[component]
struct Health;

#[component(requires(Health))]
struct Regen;

#[derive(actor_core::Bundle)]
struct Amulet { #[component] regen: Regen }

#[derive(Actor)]
struct Troll {
    transform: Transform,
    #[bundle]
    amulet: Amulet,
}

fn main() {}

// The fix:
// +    #[component]
// +    health: Health,
//      #[bundle]
