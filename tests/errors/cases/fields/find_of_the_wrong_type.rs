//! A `#[find]` field is not a handle.
use actor_core::prelude::*;

#[derive(Actor)]
struct Player {
    transform: Transform,
}

#[derive(Actor)]
struct Hunter {
    transform: Transform,
    #[find]
    prey: Player,
}

fn main() {}

// The fix:
// -    prey: Player,
// +    prey: Handle<Player>,
