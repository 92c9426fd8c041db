//! A whole number of seconds
use actor_core::prelude::*;

#[derive(Actor)]
struct Boss { transform: Transform, hp: f32 }

#[behavior]
impl Boss {
    #[sequence]
    fn attack(this: &mut Live<Self>) {
        wait!(2);
    }
}

fn main() {}

// The fix:
// -        wait!(2);
// +        wait!(2.0);
