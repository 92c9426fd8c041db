//! The block holds a constant.
use actor_core::prelude::*;

#[component]
struct Fuse(f32);

#[behavior]
impl Fuse {
    const LENGTH: f32 = 3.0;
}

fn main() {}

// The fix:
// -#[behavior]
