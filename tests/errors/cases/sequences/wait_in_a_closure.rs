//! A wait inside a closure
use actor_core::prelude::*;

#[derive(Actor)]
struct Boss { transform: Transform, hp: f32 }

#[behavior]
impl Boss {
    #[sequence]
    fn attack(this: &mut Live<Self>) {
        (0..3).for_each(|_| { wait!(0.5); });
    }
}

fn main() {}

// The fix:
// -        (0..3).for_each(|_| { wait!(0.5); });
// +        for _ in 0..3 { wait!(0.5); }
