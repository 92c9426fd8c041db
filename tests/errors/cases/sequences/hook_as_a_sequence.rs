//! `#[sequence]` on a hook
use actor_core::prelude::*;

#[derive(Actor)]
struct Boss { transform: Transform, hp: f32 }

#[behavior]
impl Boss {
    #[sequence]
    fn begin_play(this: &mut Live<Self>) {
        wait!(0.5);
    }
}

fn main() {}

// The fix:
// -    fn begin_play(this: &mut Live<Self>) {
// +    fn attack(this: &mut Live<Self>) {
