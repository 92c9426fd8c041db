//! `wait_for!` with a type that is not a message
use actor_core::prelude::*;

#[derive(Actor)]
struct Boss { transform: Transform, hp: f32 }

#[behavior]
impl Boss {
    #[sequence]
    fn attack(this: &mut Live<Self>) {
        wait_for!(Boss);
    }
}

fn main() {}

// The fix:
// -        wait_for!(Boss);
// +        wait_for!(Hit);
