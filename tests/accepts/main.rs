//! Unusual code that must compile, and must then behave. It also has to be quiet under strict lints.

#![deny(
    warnings,
    clippy::pedantic,
    missing_debug_implementations,
    unused_results,
    rust_2018_idioms
)]
#![deny(unused_qualifications, unreachable_pub, trivial_casts, unused_lifetimes)]

mod assignments;
mod between_types;
mod conditional;
mod defaults;
mod fragments;
mod generics;
mod hundred;
mod ids;
mod namesakes;
mod no_prelude;
mod params;
mod structs;
mod temporaries;

use actor_core::prelude::*;

/// A game that has had one frame of one second, and the actor that was in it.
fn played<S: Spawnable>(actor: S) -> (Game, Handle<S::Actor>) {
    let mut game = Game::new(Level::new("test")).unwrap();
    let handle = game.world_mut().spawn(actor);
    game.step(1.0).unwrap();
    (game, handle)
}
