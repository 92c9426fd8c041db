//! A wait in the `else` of a `let`
use actor_core::prelude::*;

#[derive(Actor)]
struct Boss { transform: Transform, hp: f32 }

#[behavior]
impl Boss {
    #[sequence]
    fn attack(this: &mut Live<Self>) {
        let Some(boss) = this.world.find::<Boss>() else { wait!(1.0); return };
        this.world.destroy(boss);
    }
}

fn main() {}

// The fix:
// -        let Some(boss) = this.world.find::<Boss>() else { wait!(1.0); return };
// +        let Some(boss) = this.world.find::<Boss>() else { return };
