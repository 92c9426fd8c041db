//! A mount on a misspelt field
use actor_core::prelude::*;

#[derive(Actor)]
struct Tank {
    transform: Transform,
    #[component]
    turret: Shape,
    #[component]
    #[mount(turet)]
    barrel: Shape,
}

fn main() {}

// The fix:
// -    #[mount(turet)]
// +    #[mount(turret)]
