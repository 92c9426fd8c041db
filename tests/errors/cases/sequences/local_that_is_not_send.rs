//! An `Rc` is named after a wait
use actor_core::prelude::*;

#[derive(Actor)]
struct Boss { transform: Transform, hp: f32 }

#[behavior]
impl Boss {
    #[sequence]
    fn attack(this: &mut Live<Self>) {
        let name = std::rc::Rc::new("boss");
        wait!(0.5);
        println!("{name}");
    }
}

fn main() {}

// The fix:
// -        let name = std::rc::Rc::new("boss");
// +        let name = std::sync::Arc::new("boss");
