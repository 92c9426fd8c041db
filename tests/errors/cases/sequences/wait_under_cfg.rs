//! A wait under `#[cfg]`
use actor_core::prelude::*;

#[derive(Actor)]
struct Boss { transform: Transform, hp: f32 }

#[behavior]
impl Boss {
    #[sequence]
    fn attack(this: &mut Live<Self>) {
        #[cfg(debug_assertions)]
        wait!(0.5);
    }
}

fn main() {}

// The fix:
// -        #[cfg(debug_assertions)]
// -        wait!(0.5);
// +        if cfg!(debug_assertions) { wait!(0.5); }
