//! An actor's hook takes one of its components as a parameter.
use actor_core::prelude::*;

#[derive(Actor)]
struct Coin {
    transform: Transform,
    #[component]
    look: Shape,
}

#[behavior]
impl Coin {
    fn tick(&mut self, look: &mut Shape) {
        look.visible = true;
    }
}

fn main() {}

// The fix:
// -    fn tick(&mut self, look: &mut Shape) {
// -        look.visible = true;
// +    fn tick(&mut self) {
// +        self.look.visible = true;
