//! A handler takes its message by reference.
use actor_core::prelude::*;

#[component]
struct Bumper;

#[behavior]
impl Bumper {
    fn on_hit(&mut self, _hit: &Hit) {}
}

fn main() {}

// The fix:
// -    fn on_hit(&mut self, _hit: &Hit) {}
// +    fn on_hit(&mut self, _hit: Hit) {}
