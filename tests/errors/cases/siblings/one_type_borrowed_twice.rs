//! A hook has two parameters of one type.
use actor_core::prelude::*;

#[component(requires(Shape))]
struct Blink;

#[behavior]
impl Blink {
    fn tick(&mut self, _front: &mut Shape, _back: &Shape) {}
}

fn main() {}

// The fix:
// -    fn tick(&mut self, _front: &mut Shape, _back: &Shape) {}
// +    fn tick(&mut self, _front: &mut Shape) {}
