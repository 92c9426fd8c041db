//! A wait inside an expression
use actor_core::prelude::*;

#[derive(Actor)]
struct Boss { transform: Transform, hp: f32 }

#[behavior]
impl Boss {
    #[sequence]
    fn attack(this: &mut Live<Self>) {
        this.hp -= wait_for!(Hit).normal.x;
    }
}

fn main() {}

// The fix:
// -        this.hp -= wait_for!(Hit).normal.x;
// +        let hit = wait_for!(Hit);
// +        this.hp -= hit.normal.x;
