//! A handler has the signature that another engine gives it.
use actor_core::prelude::*;

#[component]
struct Trap;

#[behavior]
impl Trap {
    fn on_trigger_enter(&mut self, _other: &Collider) {}
}

fn main() {}

// The fix:
// -    fn on_trigger_enter(&mut self, _other: &Collider) {}
// +    fn on_trigger_enter(&mut self, _: OverlapBegin) {}
