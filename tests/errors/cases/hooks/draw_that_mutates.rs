//! `draw` takes `&mut self`.
use actor_core::prelude::*;

#[component]
struct Halo;

#[behavior]
impl Halo {
    fn draw(&mut self, _canvas: &mut Canvas) {}
}

fn main() {}

// The fix:
// -    fn draw(&mut self, _canvas: &mut Canvas) {}
// +    fn draw(&self, _canvas: &mut Canvas) {}
