//! A hook's name is misspelt.
use actor_core::prelude::*;

#[component]
struct Fuse(f32);

#[behavior]
impl Fuse {
    fn beginplay(&mut self) {
        self.0 = 3.0;
    }
}

fn main() {}

// The fix:
// -    fn beginplay(&mut self) {
// +    fn begin_play(&mut self) {
