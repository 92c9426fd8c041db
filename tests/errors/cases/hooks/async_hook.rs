//! A hook is `async`.
use actor_core::prelude::*;

#[component]
struct Fuse;

#[behavior]
impl Fuse {
    async fn begin_play(&mut self) {}
}

fn main() {}

// The fix:
// -    async fn begin_play(&mut self) {}
// +    fn begin_play(&mut self) {}
