//! `#[listen]` on the actor's own component
use actor_core::prelude::*;

#[derive(Message, Clone)]
struct Rang;

#[component(publishes(Rang))]
struct Bell;

#[derive(Actor)]
struct Cat {
    transform: Transform,
    #[component]
    #[listen(Rang)]
    bell: Bell,
}

#[behavior]
impl Cat {
    fn on_rang(&mut self, _: Rang) {}
}

fn main() {}

// The fix:
// -    #[listen(Rang)]
//      bell: Bell,
// @@
//  impl Cat {
// +    fn on_initialized(this: &mut Live<Self>, _: Initialized) -> Result<(), Error> {
// +        this.world.subscribe::<Rang>(this.id(), this.id())
// +    }
