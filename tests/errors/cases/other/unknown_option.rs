//! An option is misspelt.
use actor_core::prelude::*;

#[derive(Actor)]
#[actor(controler)]
struct Pilot;

fn main() {}

// The fix:
// -#[actor(controler)]
// +#[actor(controller)]
