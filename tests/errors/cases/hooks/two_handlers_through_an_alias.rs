//! Two handlers take the same message under different names.
use actor_core::prelude::*;

type Bump = Hit;

#[component]
struct Bumper;

#[behavior]
impl Bumper {
    fn on_hit(&mut self, _: Hit) {}
    fn on_bump(&mut self, _: Bump) {}
}

fn main() {}

// The fix:
// -    fn on_hit(&mut self, _: Hit) {}
