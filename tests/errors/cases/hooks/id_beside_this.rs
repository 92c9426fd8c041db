//! A hook takes an id as well as `this`.
use actor_core::prelude::*;

#[component]
struct Fuse;

#[behavior]
impl Fuse {
    fn on_hit(_this: &mut Live<Self>, _id: ActorId, _: Hit) {}
}

fn main() {}

// The fix:
// -    fn on_hit(_this: &mut Live<Self>, _id: ActorId, _: Hit) {}
// +    fn on_hit(this: &mut Live<Self>, _: Hit) {
// +        let _id = this.id();
// +    }
