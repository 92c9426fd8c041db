//! A sequence takes `&mut self`
use actor_core::prelude::*;

#[derive(Actor)]
struct Boss { transform: Transform, hp: f32 }

#[behavior]
impl Boss {
    #[sequence]
    fn attack(&mut self) {
        wait!(0.5);
    }
}

fn main() {}

// The fix:
// -    fn attack(&mut self) {
// +    fn attack(this: &mut Live<Self>) {
