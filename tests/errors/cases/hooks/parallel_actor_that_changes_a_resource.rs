//! The tick of a `parallel` actor takes a resource by `&mut`.
use actor_core::prelude::*;

#[derive(Resource)]
struct Score(u32);

#[derive(Actor)]
#[actor(parallel)]
struct Coin {
    transform: Transform,
}

#[behavior]
impl Coin {
    fn tick(&mut self, score: &mut Score) {
        score.0 += 1;
    }
}

fn main() {}

// The fix:
// -#[actor(parallel)]
