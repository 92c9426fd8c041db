//! A type declared in an inner block that waits
use actor_core::prelude::*;

#[derive(Actor)]
struct Boss { transform: Transform, hp: f32 }

#[behavior]
impl Boss {
    #[sequence]
    fn attack(this: &mut Live<Self>) {
        loop {
            struct Step;
            wait!(0.5);
        }
    }
}

fn main() {}

// The fix:
// +        struct Step;
//          loop {
// -            struct Step;
