//! `#[find]` of all the actors that have a bundle
use actor_core::prelude::*;

#[derive(actor_core::Bundle)]
struct Character {
    #[component]
    body: Collider,
}

#[derive(Actor)]
struct Radar {
    transform: Transform,
    #[find]
    blips: Vec<Handle<Character>>,
}

fn main() {}

// The fix:
// -    #[find]
// -    blips: Vec<Handle<Character>>,
// +    #[find(tag = "character")]
// +    blips: Vec<ActorId>,
