//! What a lookup returns is named after a wait
use actor_core::prelude::*;

#[derive(Actor)]
struct Boss { transform: Transform, hp: f32 }

#[behavior]
impl Boss {
    #[sequence]
    fn attack(this: &mut Live<Self>) {
        let (_, other) = this.world.iter::<Boss>().next().unwrap();
        wait!(0.5);
        println!("{}", other.hp);
    }
}

fn main() {}

// The fix:
// -        let (_, other) = this.world.iter::<Boss>().next().unwrap();
// +        let other = this.world.find::<Boss>().unwrap();
//          wait!(0.5);
// -        println!("{}", other.hp);
// +        println!("{}", this.world[other].hp);
