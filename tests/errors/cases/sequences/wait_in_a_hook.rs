//! A wait in an ordinary hook
use actor_core::prelude::*;

#[derive(Actor)]
struct Boss { transform: Transform }

#[behavior]
impl Boss {
    fn begin_play(this: &mut Live<Self>) {
        wait!(0.5);
        this.destroy();
    }
}

fn main() {}

// The fix:
//      fn begin_play(this: &mut Live<Self>) {
// +        Self::vanish(this);
// +    }
// +
// +    #[sequence]
// +    fn vanish(this: &mut Live<Self>) {
