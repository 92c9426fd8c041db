//! A generic sequence
use actor_core::prelude::*;

#[derive(Actor)]
struct Boss { transform: Transform, hp: f32 }

#[behavior]
impl Boss {
    #[sequence]
    fn attack(this: &mut Live<Self>, pause: impl Into<f32>) {
        wait!(f32::abs(pause.into()));
    }
}

fn main() {}

// The fix:
// -    fn attack(this: &mut Live<Self>, pause: impl Into<f32>) {
// +    fn attack(this: &mut Live<Self>, pause: f32) {
