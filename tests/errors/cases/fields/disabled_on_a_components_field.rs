//! A component's own field is marked `#[disabled]`.
use actor_core::prelude::*;

#[component]
struct Shield {
    #[disabled]
    strength: f32,
}

fn main() {}

// The fix:
// -    #[disabled]
