//! Listening for a message without handling it
use actor_core::prelude::*;

#[derive(Message, Clone)]
struct Scored;

#[derive(Actor)]
#[actor(publishes(Scored))]
struct Hero { transform: Transform }

#[derive(Actor)]
struct Hud { transform: Transform, #[find] #[listen(Scored)] hero: Handle<Hero> }

#[behavior]
impl Hud {
}

fn main() {}

// The fix:
// +    fn on_scored(&mut self, _: Scored) {}
//  }
