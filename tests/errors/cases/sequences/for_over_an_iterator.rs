//! A `for` that waits, over an iterator
use actor_core::prelude::*;

#[derive(Actor)]
struct Boss { transform: Transform, hp: f32 }

#[behavior]
impl Boss {
    #[sequence]
    fn attack(this: &mut Live<Self>) {
        for count in (0..3).rev() {
            wait!(0.5);
            println!("{count}");
        }
    }
}

fn main() {}

// The fix:
// -        for count in (0..3).rev() {
// +        for count in (0..3).rev().collect::<Vec<_>>() {
