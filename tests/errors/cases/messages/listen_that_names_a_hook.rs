//! `#[listen]` with the name of the handler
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
    #[listen(on_rang)]
    bell: Handle<Bell>,
}

#[behavior]
impl Dog {
    fn on_rang(&mut self, _: Rang) {}
}

fn main() {}

// The fix:
// -    #[listen(on_rang)]
// +    #[listen(Rang)]
