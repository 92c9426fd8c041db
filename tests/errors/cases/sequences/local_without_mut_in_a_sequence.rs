//! A local without `mut` is assigned after a wait
use actor_core::prelude::*;

#[derive(Actor)]
struct Boss { transform: Transform, hp: f32 }

#[behavior]
impl Boss {
    #[sequence]
    fn attack(this: &mut Live<Self>) {
        let pause = 1.0;
        wait!(pause);
        pause = 0.5;
        wait!(pause);
    }
}

fn main() {}

// The fix:
// -        let pause = 1.0;
// +        let mut pause = 1.0;
