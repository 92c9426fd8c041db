//! A component requires a resource.
use actor_core::prelude::*;

#[derive(Resource)]
struct Wind(f32);

#[component(requires(Wind))]
struct Sail;

fn main() {}

// The fix:
// -#[component(requires(Wind))]
// +#[component]
