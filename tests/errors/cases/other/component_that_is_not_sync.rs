//! A component holds a `RefCell`.
use actor_core::prelude::*;

#[component]
struct Bag {
    items: std::cell::RefCell<Vec<u32>>,
}

#[derive(Actor)]
struct Hero {
    transform: Transform,
    #[component]
    bag: Bag,
}

fn main() {}

// The fix:
// -    items: std::cell::RefCell<Vec<u32>>,
// +    items: Vec<u32>,
