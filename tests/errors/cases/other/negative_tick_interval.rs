//! A tick interval is negative.
use actor_core::prelude::*;

#[component(tick_interval = -0.5)]
struct Radar;

fn main() {}

// The fix:
// -#[component(tick_interval = -0.5)]
// +#[component(tick_interval = 0.5)]
