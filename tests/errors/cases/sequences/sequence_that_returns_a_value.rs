//! A sequence returns a value
use actor_core::prelude::*;

#[derive(Actor)]
struct Boss { transform: Transform, hp: f32 }

#[behavior]
impl Boss {
    #[sequence]
    fn attack(this: &mut Live<Self>) -> bool {
        wait!(0.5);
        this.hp > 0.0
    }
}

fn main() {}

// The fix:
// -    fn attack(this: &mut Live<Self>) -> bool {
// +    fn attack(this: &mut Live<Self>) -> Option<()> {
//          wait!(0.5);
// -        this.hp > 0.0
// +        (this.hp > 0.0).then_some(())
