//! A tick group is misspelt.
use actor_core::prelude::*;

#[component(tick_group = PostPhysic)]
struct Trail;

fn main() {}

// The fix:
// -#[component(tick_group = PostPhysic)]
// +#[component(tick_group = PostPhysics)]
