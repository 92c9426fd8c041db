//! `expects` with a component
use actor_core::prelude::*;

#[derive(Actor)]
struct Hero { transform: Transform, #[component] body: Collider }

#[derive(Level)]
#[level(expects(Collider))]
struct Cave {}

fn main() {}

// The fix:
// -#[level(expects(Collider))]
// +#[level(expects(Hero))]
