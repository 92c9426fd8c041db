//! A local that is not `Clone` is named after a wait
use actor_core::prelude::*;

#[derive(Actor)]
struct Boss { transform: Transform, hp: f32 }

#[behavior]
impl Boss {
    #[sequence]
    fn attack(this: &mut Live<Self>) {
        struct Plan { shots: u32 }
        let plan = Plan { shots: 3 };
        wait!(0.5);
        println!("{}", plan.shots);
    }
}

fn main() {}

// The fix:
// +        #[derive(Clone)]
//          struct Plan { shots: u32 }
