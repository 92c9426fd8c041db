//! A `static` declared in an inner block of a sequence
use actor_core::prelude::*;

#[derive(Actor)]
struct Boss { transform: Transform, hp: f32 }

#[behavior]
impl Boss {
    #[sequence]
    fn attack(this: &mut Live<Self>) {
        wait!(0.5);
        if this.hp < 10.0 {
            static CRY: &str = "Ouch!";
            println!("{CRY}");
        }
    }
}

fn main() {}

// The fix:
// +        static CRY: &str = "Ouch!";
//          if this.hp < 10.0 {
// -            static CRY: &str = "Ouch!";
