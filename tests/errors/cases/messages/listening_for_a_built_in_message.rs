//! `#[listen]` for another actor's collisions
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
    #[listen(Hit)]
    bell: Handle<Bell>,
}

#[behavior]
impl Dog {
    fn on_hit(&mut self, _: Hit) {}
}

fn main() {}

// The fix:
// -    #[listen(Hit)]
// +    #[listen(Rang)]
// @@
// -    fn on_hit(&mut self, _: Hit) {}
// +    fn on_rang(&mut self, _: Rang) {}
// +}
// +#[behavior]
// +impl Bell {
// +    fn on_hit(&self, _: Hit, out: &mut actor_core::Outbox) {
// +        out.publish(Rang);
// +    }
