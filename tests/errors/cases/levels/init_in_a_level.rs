//! `#[init]` on a level's field
use actor_core::prelude::*;

#[derive(Actor, Default)]
struct Hero {
    transform: Transform,
}

#[derive(Level)]
struct Cave {
    #[init(Hero::default().at(Vec2::X))]
    hero: Spawn<Hero>,
}

fn main() {}

// The fix:
// -    #[init(Hero::default().at(Vec2::X))]
//      hero: Spawn<Hero>,
//  }
// +fn cave() -> Cave {
// +    Cave { hero: Hero::default().at(Vec2::X) }
// +}
