//! `begin_play` takes a value.
use actor_core::prelude::*;

#[component]
struct Fuse;

#[behavior]
impl Fuse {
    fn begin_play(&mut self, _dt: f32) {}
}

fn main() {}

// The fix:
// -    fn begin_play(&mut self, _dt: f32) {}
// +    fn begin_play(&mut self) {}
