//! A syntax error in a sequence
use actor_core::prelude::*;

#[derive(Actor)]
struct Boss { transform: Transform, hp: f32 }

#[behavior]
impl Boss {
    #[sequence]
    fn attack(this: &mut Live<Self>) {
        let pause = 0.5
        wait!(pause);
    }
}

fn main() {}

// The fix:
// -        let pause = 0.5
// +        let pause = 0.5;
