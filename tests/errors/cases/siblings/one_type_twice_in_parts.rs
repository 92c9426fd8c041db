//! A hook names one type twice in `parts`.
use actor_core::prelude::*;

#[component(requires(Shape))]
struct Blink;

#[behavior]
impl Blink {
    fn tick(this: &mut Live<Self>) {
        let _ = this.parts::<(Shape, Shape)>();
    }
}

fn main() {}

// The fix:
// -        let _ = this.parts::<(Shape, Shape)>();
// +        let _ = this.parts::<(Shape,)>();
