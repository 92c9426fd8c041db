//! Components for other crates, in public items under the lints that libraries turn on.

#![deny(warnings, missing_docs, missing_debug_implementations, unnameable_types, clippy::pedantic)]

pub use actor_core as framework;
use actor_core::prelude::*;

/// What is left.
#[component]
#[derive(Debug, Default)]
pub struct Battery(pub u32);

/// Charges a [`Battery`].
#[component(after(Battery))]
#[derive(Debug, Default)]
pub struct Panel;

#[behavior]
impl Panel {
    fn tick(&self, battery: &mut Battery) {
        battery.0 += 1;
    }
}

#[component]
#[derive(Debug, Default)]
struct Dust;

/// A public actor with a private component.
#[derive(Actor, Debug, Default)]
pub struct Rover {
    transform: Transform,
    /// Its charge.
    #[component]
    pub battery: Battery,
    #[component]
    dust: Dust,
}
