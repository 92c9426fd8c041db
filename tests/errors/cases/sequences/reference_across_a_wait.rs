//! A reference is named after a wait
use actor_core::prelude::*;

#[derive(Actor)]
struct Boss { transform: Transform, hp: f32 }

#[behavior]
impl Boss {
    #[sequence]
    fn attack(this: &mut Live<Self>) {
        let hp = &mut this.hp;
        wait!(0.5);
        *hp += 1.0;
    }
}

fn main() {}

// The fix:
// -        let hp = &mut this.hp;
// -        wait!(0.5);
// +        wait!(0.5);
// +        let hp = &mut this.hp;
