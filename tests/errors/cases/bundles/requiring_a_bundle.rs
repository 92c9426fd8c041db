//! A bundle in `requires`
use actor_core::prelude::*;

#[derive(actor_core::Bundle)]
struct Character {
    #[component]
    body: Collider,
}

#[component(requires(Character))]
struct Chase;

fn main() {}

// The fix:
// -#[component(requires(Character))]
// +#[component(requires(Collider))]
