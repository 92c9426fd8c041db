//! An actor is an enum.
use actor_core::prelude::*;

#[derive(Actor)]
enum Door {
    Open,
    Shut,
}

fn main() {}

// The fix:
// -#[derive(Actor)]
// +#[derive(Actor)]
// +struct Doorway {
// +    transform: Transform,
// +    door: Door,
// +}
// +
