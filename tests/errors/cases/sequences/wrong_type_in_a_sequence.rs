//! A wrong type, in code that several waits lead to
use actor_core::prelude::*;

#[derive(Actor)]
struct Boss { transform: Transform, hp: f32 }

#[behavior]
impl Boss {
    #[sequence]
    fn attack(this: &mut Live<Self>) {
        let name = this.hp.to_string();
        if name.is_empty() { wait!(0.5); }
        this.hp = "full";
    }
}

fn main() {}

// The fix:
// -        this.hp = "full";
// +        this.hp = 1.0;
