//! Listening for a message that the peer does not publish
use actor_core::prelude::*;

#[derive(Message, Clone)]
struct Scored;

#[derive(Actor)]
struct Hero { transform: Transform }

#[derive(Actor)]
struct Hud { transform: Transform, #[find] #[listen(Scored)] hero: Handle<Hero> }

#[behavior]
impl Hud {
    fn on_scored(&mut self, _: Scored) {}
}

fn main() {}

// The fix:
// +#[actor(publishes(Scored))]
//  struct Hero { transform: Transform }
