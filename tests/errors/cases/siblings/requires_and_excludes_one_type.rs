//! A component both requires and excludes a type.
use actor_core::prelude::*;

#[component(requires(Shape), excludes(Shape))]
struct Blink;

fn main() {}

// The fix:
// -#[component(requires(Shape), excludes(Shape))]
// +#[component(requires(Shape))]
