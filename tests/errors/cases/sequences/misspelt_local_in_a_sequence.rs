//! An ordinary mistake, in code that several waits lead to
use actor_core::prelude::*;

#[derive(Actor)]
struct Boss { transform: Transform, hp: f32 }

#[behavior]
impl Boss {
    #[sequence]
    fn attack(this: &mut Live<Self>) {
        let damage = this.hp.abs();
        while this.hp > 0.0 {
            this.hp -= damge;
            wait!(0.5);
        }
    }
}

fn main() {}

// The fix:
// -            this.hp -= damge;
// +            this.hp -= damage;
