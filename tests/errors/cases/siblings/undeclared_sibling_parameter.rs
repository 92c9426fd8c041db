//! A hook takes a sibling that its component does not require.
use actor_core::prelude::*;

#[component]
struct Blink;

#[behavior]
impl Blink {
    fn tick(&mut self, shape: &mut Shape) {
        shape.visible = !shape.visible;
    }
}

fn main() {}

// The fix:
// -#[component]
// +#[component(requires(Shape))]
