//! A wait in a condition
use actor_core::prelude::*;

#[derive(Actor)]
struct Boss { transform: Transform, hp: f32 }

#[behavior]
impl Boss {
    #[sequence]
    fn attack(this: &mut Live<Self>) {
        while wait_for!(Hit).other != this.id() {}
    }
}

fn main() {}

// The fix:
// -        while wait_for!(Hit).other != this.id() {}
// +        loop { let hit = wait_for!(Hit); if hit.other == this.id() { break; } }
