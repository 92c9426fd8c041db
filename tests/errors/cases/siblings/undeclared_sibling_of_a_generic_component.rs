//! A hook of a generic component takes a sibling that the component does not require.
use actor_core::prelude::*;

#[component]
struct Tint<T>(T);

#[behavior]
impl<T> Tint<T> {
    fn tick(&mut self, _shape: &mut Shape) {}
}

fn main() {}

// The fix:
// -#[component]
// +#[component(requires(Shape))]
