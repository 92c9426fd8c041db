//! A wait in a nested function
use actor_core::prelude::*;

#[derive(Actor)]
struct Boss { transform: Transform, hp: f32 }

#[behavior]
impl Boss {
    #[sequence]
    fn attack(this: &mut Live<Self>) {
        fn pause() { wait!(0.5); }
    }
}

fn main() {}

// The fix:
// -        fn pause() { wait!(0.5); }
// +        wait!(0.5);
