//! A hook asks `this` for a sibling that its component does not require.
use actor_core::prelude::*;

#[component]
struct Blink;

#[behavior]
impl Blink {
    fn tick(this: &mut Live<Self>) {
        this.sibling_mut::<Shape>().visible = false;
    }
}

fn main() {}

// The fix:
// -#[component]
// +#[component(requires(Shape))]
