//! An actor has two components that each exclude the other.
use actor_core::prelude::*;

#[component(excludes(Flying))]
struct Walking;

#[component(excludes(Walking))]
struct Flying;

#[derive(Actor)]
struct Bird {
    transform: Transform,
    #[component]
    walking: Walking,
    #[component]
    flying: Flying,
}

fn main() {}

// The fix:
// -    #[component]
// -    walking: Walking,
