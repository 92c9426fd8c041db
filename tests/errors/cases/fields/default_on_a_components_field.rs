//! A component's field has `#[init]`.
use actor_core::prelude::*;

#[component]
struct Fuse {
    #[init(3.0)]
    seconds: f32,
}

fn main() {}

// The fix:
// -    #[init(3.0)]
