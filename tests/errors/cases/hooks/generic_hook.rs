//! A handler is generic over its message.
use actor_core::prelude::*;

#[component]
struct Logger;

#[behavior]
impl Logger {
    fn on_any<M: Message>(&mut self, _: M) {}
}

fn main() {}

// The fix:
// -    fn on_any<M: Message>(&mut self, _: M) {}
// +    fn on_hit(&mut self, _: Hit) {}
