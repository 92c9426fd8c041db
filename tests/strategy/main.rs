//! The strategy set, at 30 steps a second.

mod abilities;
mod commands;
mod effects;
mod numbers;
mod presentation;
mod production;
mod squads;
mod support;
