//! An option is given twice.
use actor_core::prelude::*;

#[component(requires(Shape), requires(Collider))]
struct Bumper;

fn main() {}

// The fix:
// -#[component(requires(Shape), requires(Collider))]
// +#[component(requires(Shape, Collider))]
