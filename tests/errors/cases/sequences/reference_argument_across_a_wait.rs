//! An argument that is a reference is named after a wait
use actor_core::prelude::*;

#[derive(Actor)]
struct Boss { transform: Transform, hp: f32 }

#[behavior]
impl Boss {
    #[sequence]
    fn attack(this: &mut Live<Self>, cry: &str) {
        wait!(0.5);
        println!("{cry}");
    }
}

fn main() {}

// The fix:
// -    fn attack(this: &mut Live<Self>, cry: &str) {
// +    fn attack(this: &mut Live<Self>, cry: &'static str) {
