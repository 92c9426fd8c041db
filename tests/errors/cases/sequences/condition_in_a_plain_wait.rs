//! A condition in `wait!`
use actor_core::prelude::*;

#[derive(Actor)]
struct Boss { transform: Transform, hp: f32 }

#[behavior]
impl Boss {
    #[sequence]
    fn attack(this: &mut Live<Self>) {
        wait!(this.hp < 10.0);
    }
}

fn main() {}

// The fix:
// -        wait!(this.hp < 10.0);
// +        wait_until!(this.hp < 10.0);
