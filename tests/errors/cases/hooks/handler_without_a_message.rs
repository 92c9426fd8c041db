//! A handler has no message parameter.
use actor_core::prelude::*;

#[component]
struct Bumper;

#[behavior]
impl Bumper {
    fn on_hit(&mut self) {}
}

fn main() {}

// The fix:
// -    fn on_hit(&mut self) {}
// +    fn on_hit(&mut self, _: Hit) {}
