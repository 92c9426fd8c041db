//! An actor used as a base class
use actor_core::prelude::*;

#[derive(Actor)]
struct Hero {
    transform: Transform,
    #[component]
    body: Collider,
}

#[derive(Actor)]
struct Paladin {
    transform: Transform,
    #[bundle]
    base: Hero,
}

fn main() {}

// The fix:
// -#[derive(Actor)]
// -struct Hero {
// -    transform: Transform,
// +#[derive(actor_core::Bundle)]
// +struct Character {
// @@
// -    base: Hero,
// +    base: Character,
