//! The strategy set, at 30 steps a second.

mod abilities;
mod army;
mod commands;
mod effects;
mod numbers;
mod presentation;
mod production;
mod squads;
