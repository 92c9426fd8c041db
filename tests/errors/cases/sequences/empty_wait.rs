//! A wait without an argument
use actor_core::prelude::*;

#[derive(Actor)]
struct Boss { transform: Transform, hp: f32 }

#[behavior]
impl Boss {
    #[sequence]
    fn attack(this: &mut Live<Self>) {
        wait!();
    }
}

fn main() {}

// The fix:
// -        wait!();
// +        wait!(0.0);
