//! A value is moved before a wait, and used after it
use actor_core::prelude::*;

#[derive(Actor)]
struct Boss { transform: Transform, hp: f32 }

#[behavior]
impl Boss {
    #[sequence]
    fn attack(this: &mut Live<Self>) {
        let cry = String::from("Now!");
        drop(cry);
        for _ in 0..3 {
            wait!(0.5);
            println!("{}", cry.len());
        }
    }
}

fn main() {}

// The fix:
// -        drop(cry);
