//! A hook returns a value that nothing could use.
use actor_core::prelude::*;

#[component]
struct Fuse;

#[behavior]
impl Fuse {
    fn tick(&mut self) -> bool {
        true
    }
}

fn main() {}

// The fix:
// -    fn tick(&mut self) -> bool {
// -        true
// +    fn tick(&mut self) -> Option<()> {
// +        Some(())
