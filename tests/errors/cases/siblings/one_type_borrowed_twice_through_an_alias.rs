//! A hook has two parameters of one type under different names.
use actor_core::prelude::*;

type Look = Shape;

#[component(requires(Shape))]
struct Blink;

#[behavior]
impl Blink {
    fn tick(&mut self, _shape: &mut Shape, _look: &Look) {}
}

fn main() {}

// The fix:
// -    fn tick(&mut self, _shape: &mut Shape, _look: &Look) {}
// +    fn tick(&mut self, _look: &mut Look) {}
