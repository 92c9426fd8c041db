//! `#[listen]` without `#[find]`
use actor_core::prelude::*;

#[derive(Message, Clone)]
struct Scored;

#[derive(Actor)]
#[actor(publishes(Scored))]
struct Hero { transform: Transform }

#[component]
struct Cheer {
    #[listen(Scored)]
    hero: Handle<Hero>,
}

#[behavior]
impl Cheer {
    fn on_scored(&mut self, _: Scored) {}
}

fn main() {}

// The fix:
// +    #[find]
//      #[listen(Scored)]
