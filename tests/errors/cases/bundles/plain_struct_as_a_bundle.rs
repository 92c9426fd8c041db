//! A `#[bundle]` field whose type lacks the derive
use actor_core::prelude::*;

struct Stats { strength: u32 }

#[derive(Actor)]
struct Troll {
    transform: Transform,
    #[bundle]
    stats: Stats,
}

fn main() {}

// The fix:
// +#[derive(actor_core::Bundle)]
//  struct Stats { strength: u32 }
