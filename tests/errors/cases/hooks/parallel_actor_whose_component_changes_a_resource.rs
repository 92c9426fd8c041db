//! A component of a `parallel` actor takes a resource by `&mut` in a tick.
use actor_core::prelude::*;

#[derive(Resource)]
struct Score(u32);

#[component]
struct Interest;

#[behavior]
impl Interest {
    fn fixed_tick(&self, score: Option<&mut Score>) {
        if let Some(score) = score {
            score.0 += 1;
        }
    }
}

#[derive(Actor)]
#[actor(parallel)]
struct Coin {
    transform: Transform,
    #[component]
    interest: Interest,
}

fn main() {}

// The fix:
// -#[actor(parallel)]
