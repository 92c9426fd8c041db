//! A tag whose capitals differ from those in the `#[find]`
use actor_core::prelude::*;

#[derive(Actor)]
struct Hero {
    transform: Transform,
}

#[derive(Actor)]
struct Orc {
    transform: Transform,
    #[find(tag = "player")]
    prey: ActorId,
}

#[derive(Level)]
struct Cave {
    #[tags("Player")]
    hero: Hero,
    orc: Orc,
}

fn main() {}

// The fix:
// -    #[tags("Player")]
// +    #[tags("player")]
