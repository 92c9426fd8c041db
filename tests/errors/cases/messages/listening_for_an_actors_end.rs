//! `#[listen]` for `Destroyed`, which only the actor itself gets
use actor_core::prelude::*;

#[derive(Actor)]
struct Hero {
    transform: Transform,
}

#[derive(Actor)]
struct Hud {
    transform: Transform,
    #[find]
    #[listen(Destroyed)]
    hero: Handle<Hero>,
}

#[behavior]
impl Hud {
    fn on_destroyed(&mut self, _: Destroyed) {}
}

fn main() {}

// The fix:
// -    #[listen(Destroyed)]
//      hero: Handle<Hero>,
// @@
// -    fn on_destroyed(&mut self, _: Destroyed) {}
// +    fn begin_play(this: &mut Live<Self>) {
// +        this.world.watch(this.hero, this.id());
// +    }
// +    fn on_ended(&mut self, _: Ended) {}
