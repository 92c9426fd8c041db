//! A wire is for a type that the component never asks for.
use actor_core::prelude::*;

#[component]
struct Score(u32);

#[derive(Actor)]
struct Hero {
    transform: Transform,
    #[component]
    body: Collider,
    #[component]
    #[wire(Collider = body)]
    score: Score,
}

fn main() {}

// The fix:
// -    #[wire(Collider = body)]
