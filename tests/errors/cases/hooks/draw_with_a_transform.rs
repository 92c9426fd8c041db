//! `draw` takes something besides the canvas and the world.
use actor_core::prelude::*;

#[component]
struct Halo;

#[behavior]
impl Halo {
    fn draw(&self, _canvas: &mut Canvas, _at: &Transform) {}
}

fn main() {}

// The fix:
// -    fn draw(&self, _canvas: &mut Canvas, _at: &Transform) {}
// +    fn draw(&self, _canvas: &mut Canvas) {}
