//! An actor is a component field of another.
use actor_core::prelude::*;

#[derive(Actor, Clone, Default)]
struct Turret {
    transform: Transform,
}

#[derive(Actor)]
struct Tank {
    transform: Transform,
    #[component]
    turret: Turret,
}

fn main() {}

// The fix:
// -    #[component]
// -    turret: Turret,
// +    #[component]
// +    turret: ChildActor<Turret>,
