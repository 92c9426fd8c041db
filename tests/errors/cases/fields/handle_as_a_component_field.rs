//! A handle is marked as a component.
use actor_core::prelude::*;

#[derive(Actor, Clone, Default)]
struct Turret {
    transform: Transform,
}

#[derive(Actor)]
struct Tank {
    transform: Transform,
    #[component]
    turret: Handle<Turret>,
}

fn main() {}

// The fix:
// -    #[component]
// -    turret: Handle<Turret>,
// +    #[find]
// +    turret: Handle<Turret>,
