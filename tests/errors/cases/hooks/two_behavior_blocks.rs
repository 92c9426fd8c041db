//! A type has two blocks.
use actor_core::prelude::*;

#[component]
struct Fuse;

#[behavior]
impl Fuse {
    fn begin_play(&mut self) {}
}

#[behavior]
impl Fuse {
    fn tick(&mut self) {}
}

fn main() {}

// The fix:
// -}
// -
// -#[behavior]
// -impl Fuse {
//      fn tick(&mut self) {}
