//! An actor has a component together with one that it excludes.
use actor_core::prelude::*;

#[component(excludes(Collider))]
struct Intangible;

#[derive(Actor)]
struct Ghost {
    transform: Transform,
    #[component]
    intangible: Intangible,
    #[component]
    body: Collider,
}

fn main() {}

// The fix:
// -    #[component]
// -    body: Collider,
