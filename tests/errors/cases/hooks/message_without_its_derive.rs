//! A handler takes a type that is no message.
use actor_core::prelude::*;

struct Ignite;

#[component]
struct Fuse;

#[behavior]
impl Fuse {
    fn on_ignite(&mut self, _: Ignite) {}
}

fn main() {}

// The fix:
// +#[derive(Message, Clone)]
//  struct Ignite;
