//! A `for` with a wait inside takes a list out of a field
use actor_core::prelude::*;

#[derive(Actor)]
struct Boss { transform: Transform, pauses: Vec<f32> }

#[behavior]
impl Boss {
    #[sequence]
    fn attack(this: &mut Live<Self>) {
        let count = this.pauses.len();
        if count > 3 {
            wait!(1.0);
        }
        for pause in this.pauses {
            wait!(pause);
        }
    }
}

fn main() {}

// The fix:
// -        for pause in this.pauses {
// +        for pause in this.pauses.clone() {
