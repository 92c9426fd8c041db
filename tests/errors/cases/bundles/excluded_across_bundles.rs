//! Components of two bundles that exclude each other
use actor_core::prelude::*;

#[component]
struct Walk;

#[component(excludes(Walk))]
struct Fly;

#[derive(actor_core::Bundle)]
struct Legs { #[component] walk: Walk }

#[derive(actor_core::Bundle)]
struct Wings { #[component] fly: Fly }

#[derive(Actor)]
struct Harpy {
    transform: Transform,
    #[bundle]
    legs: Legs,
    #[bundle]
    wings: Wings,
}

fn main() {}

// The fix:
// -    #[bundle]
// -    legs: Legs,
