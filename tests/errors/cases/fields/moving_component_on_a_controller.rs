//! A component takes the transform of an actor that has none.
use actor_core::prelude::*;

#[component]
struct Spin;

#[behavior]
impl Spin {
    fn tick(&self, transform: &mut Transform, dt: f32) {
        transform.rotation += dt;
    }
}

#[derive(Actor)]
#[actor(controller)]
struct Pilot {
    #[component]
    spin: Spin,
}

fn main() {}

// The fix:
//  struct Pilot {
// +    transform: Transform,
