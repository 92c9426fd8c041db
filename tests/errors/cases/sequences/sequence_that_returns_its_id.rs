//! A sequence declares the `SequenceId` that a call returns
use actor_core::prelude::*;

#[derive(Actor)]
struct Boss { transform: Transform, hp: f32 }

#[behavior]
impl Boss {
    #[sequence]
    fn attack(this: &mut Live<Self>) -> actor_core::SequenceId {
        wait!(0.5);
    }
}

fn main() {}

// The fix:
// -    fn attack(this: &mut Live<Self>) -> actor_core::SequenceId {
// +    fn attack(this: &mut Live<Self>) {
