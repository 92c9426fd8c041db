//! A function that waits has no `#[sequence]`
use actor_core::prelude::*;

#[derive(Actor)]
struct Boss { transform: Transform, hp: f32 }

#[behavior]
impl Boss {
    fn attack(this: &mut Live<Self>) {
        wait!(0.5);
    }
}

fn main() {}

// The fix:
// +    #[sequence]
//      fn attack(this: &mut Live<Self>) {
