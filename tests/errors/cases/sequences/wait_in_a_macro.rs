//! A wait inside another macro's arguments
use actor_core::prelude::*;

#[derive(Actor)]
struct Boss { transform: Transform, hp: f32 }

#[behavior]
impl Boss {
    #[sequence]
    fn attack(this: &mut Live<Self>) {
        println!("{:?}", wait_for!(Hit));
    }
}

fn main() {}

// The fix:
// -        println!("{:?}", wait_for!(Hit));
// +        let hit = wait_for!(Hit);
// +        println!("{hit:?}");
