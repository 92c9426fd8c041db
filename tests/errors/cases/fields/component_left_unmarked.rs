//! A field holds a component but does not attach it.
use actor_core::prelude::*;

#[component(requires(Collider))]
struct Bounce;

#[derive(Actor)]
struct Ball {
    transform: Transform,
    body: Collider,
    #[component]
    bounce: Bounce,
}

fn main() {}

// The fix:
// +    #[component]
//      body: Collider,
