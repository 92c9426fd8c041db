//! `#[listen]` with a type that is not a message
use actor_core::prelude::*;

#[derive(Message, Clone)]
struct Scored;

#[derive(Actor)]
#[actor(publishes(Scored))]
struct Hero { transform: Transform }

#[derive(Actor)]
struct Hud {
    transform: Transform,
    #[find]
    #[listen(Hero)]
    hero: Handle<Hero>,
}

#[behavior]
impl Hud {
    fn on_scored(&mut self, _: Scored) {}
}

fn main() {}

// The fix:
// -    #[listen(Hero)]
// +    #[listen(Scored)]
