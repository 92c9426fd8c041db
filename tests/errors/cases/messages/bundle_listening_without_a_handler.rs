//! A bundle that listens on an actor without a handler
use actor_core::prelude::*;

#[derive(Message, Clone)]
struct Scored;

#[derive(Actor)]
#[actor(publishes(Scored))]
struct Hero { transform: Transform }

#[derive(actor_core::Bundle)]
struct Fan { #[find] #[listen(Scored)] hero: Handle<Hero> }

#[derive(Actor)]
struct Crowd { transform: Transform, #[bundle] fan: Fan }

#[behavior]
impl Crowd {
}

fn main() {}

// The fix:
// +    fn on_scored(&mut self, _: Scored) {}
//  }
