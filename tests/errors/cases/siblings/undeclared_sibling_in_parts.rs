//! A hook borrows, through `parts`, a sibling that its component does not require.
use actor_core::prelude::*;

#[component]
struct Blink;

#[behavior]
impl Blink {
    fn tick(this: &mut Live<Self>) {
        let (_, transform, shape) = this.parts::<(Transform, Shape)>();
        shape.visible = transform.position.x > 0.0;
    }
}

fn main() {}

// The fix:
// -#[component]
// +#[component(requires(Shape))]
