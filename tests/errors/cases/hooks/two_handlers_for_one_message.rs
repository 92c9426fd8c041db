//! Two handlers take the same message.
use actor_core::prelude::*;

#[component]
struct Bumper;

#[behavior]
impl Bumper {
    fn on_hit(&mut self, _: Hit) {}
    fn on_bump(&mut self, _: Hit) {}
}

fn main() {}

// The fix:
// -    fn on_bump(&mut self, _: Hit) {}
