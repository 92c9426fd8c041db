//! `#[listen]` on the handler
use actor_core::prelude::*;

#[derive(Message, Clone)]
struct Rang;

#[derive(Actor)]
#[actor(publishes(Rang))]
struct Bell {
    transform: Transform,
}

#[derive(Actor)]
struct Dog {
    transform: Transform,
    #[find]
    bell: Handle<Bell>,
}

#[behavior]
impl Dog {
    #[listen(Rang)]
    fn on_rang(&mut self, _: Rang) {}
}

fn main() {}

// The fix:
//      #[find]
// +    #[listen(Rang)]
// @@
// -    #[listen(Rang)]
//      fn on_rang(&mut self, _: Rang) {}
