//! A level without a peer that a bundled component must find
use actor_core::prelude::*;

#[derive(Actor)]
#[actor(persistent)]
struct Hero { transform: Transform }

#[component]
struct Chase { #[find] prey: Handle<Hero> }

#[derive(actor_core::Bundle)]
struct Monster { #[component] chase: Chase }

#[derive(Actor)]
struct Troll { transform: Transform, #[bundle] base: Monster }

#[derive(Level)]
struct Cave { troll: Troll }

fn main() {}

// The fix:
// +#[level(expects(Hero))]
//  struct Cave { troll: Troll }
