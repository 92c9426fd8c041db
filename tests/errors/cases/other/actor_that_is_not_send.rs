//! An actor holds an `Rc`.
use actor_core::prelude::*;

#[derive(Actor, Default)]
struct Sign {
    transform: Transform,
    words: std::rc::Rc<String>,
}

#[behavior]
impl Sign {
    fn tick(this: &mut Live<Self>) {
        this.world.spawn(Sign::default());
    }
}

fn main() {}

// The fix:
// -    words: std::rc::Rc<String>,
// +    words: std::sync::Arc<String>,
