//! A misspelt option of `#[find]`
use actor_core::prelude::*;

#[derive(Actor)]
struct Wolf {
    transform: Transform,
    #[find(refesh)]
    pack: Vec<Handle<Wolf>>,
}

fn main() {}

// The fix:
// -    #[find(refesh)]
// +    #[find(refresh)]
