//! A hook takes `&mut Input`.
use actor_core::prelude::*;

#[component]
struct Steer;

#[behavior]
impl Steer {
    fn tick(&mut self, _input: &mut Input) {}
}

fn main() {}

// The fix:
// -    fn tick(&mut self, _input: &mut Input) {}
// +    fn tick(&mut self, _input: &Input) {}
