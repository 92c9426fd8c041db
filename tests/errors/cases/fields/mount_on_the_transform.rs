//! `#[mount]` on the actor's own transform
use actor_core::prelude::*;

#[derive(Actor)]
struct Tank {
    transform: Transform,
    #[component]
    #[mount(transform)]
    hull: Shape,
}

fn main() {}

// The fix:
// -    #[mount(transform)]
//      hull: Shape,
