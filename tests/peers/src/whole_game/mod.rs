//! A whole game, against the same game on release 1 and on bevy_ecs with rapier.

pub mod game;
