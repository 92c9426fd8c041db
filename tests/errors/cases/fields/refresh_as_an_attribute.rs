//! `refresh` outside `#[find(..)]`
use actor_core::prelude::*;

#[derive(Actor)]
struct Wolf {
    transform: Transform,
    #[find]
    #[refresh]
    pack: Vec<Handle<Wolf>>,
}

fn main() {}

// The fix:
// -    #[find]
// -    #[refresh]
// +    #[find(refresh)]
