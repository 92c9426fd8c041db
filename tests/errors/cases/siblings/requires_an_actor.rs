//! A component requires an actor.
use actor_core::prelude::*;

#[derive(Actor, Clone, Default)]
struct Turret {
    transform: Transform,
}

#[component(requires(Turret))]
struct Barrel;

fn main() {}

// The fix:
// -#[component(requires(Turret))]
// +#[component]
