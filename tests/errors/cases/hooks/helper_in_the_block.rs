//! The block holds a function that is no hook.
use actor_core::prelude::*;

#[component]
struct Fuse(f32);

#[behavior]
impl Fuse {
    fn is_burnt(&self) -> bool {
        self.0 <= 0.0
    }
}

fn main() {}

// The fix:
// -#[behavior]
