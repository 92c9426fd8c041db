//! A hook takes a struct that is neither a resource nor a component.
use actor_core::prelude::*;

struct Wind(f32);

#[component]
struct Sail(f32);

#[behavior]
impl Sail {
    fn tick(&mut self, wind: &Wind) {
        self.0 += wind.0;
    }
}

fn main() {}

// The fix:
// +#[derive(Resource)]
//  struct Wind(f32);
