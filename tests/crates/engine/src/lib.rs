//! Components for other crates, in public items under the lints that libraries turn on.

#![deny(warnings, missing_docs, missing_debug_implementations, unnameable_types, clippy::pedantic)]

pub use actor_core as framework;
use actor_core::prelude::*;
use actor_core::{Bundle, interface};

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

/// Says that a [`Socket`] has been used.
#[derive(Message, Clone, Debug)]
pub struct Drained;

/// Something that holds charge.
#[interface]
pub trait Supply {
    /// Takes all of the charge.
    fn drain(this: &mut Live<'_, Self>) -> u32;
}

/// A private implementor, which finds a private type.
#[component(requires(Battery), implements(Supply), publishes(Drained))]
#[derive(Debug, Default)]
struct Socket {
    #[find]
    storm: Option<Handle<Storm>>,
}

impl Supply for Socket {
    fn drain(this: &mut Live<'_, Self>) -> u32 {
        this.world.publish(this.component_id(), Drained);
        std::mem::take(&mut this.sibling_mut::<Battery>().0)
    }
}

#[derive(Actor, Debug, Default)]
struct Storm {
    transform: Transform,
}

/// A public bundle with private components.
#[derive(Bundle, Debug, Default)]
pub struct Solar {
    /// Its charge.
    #[component]
    pub battery: Battery,
    #[component]
    panel: Panel,
    #[component]
    socket: Socket,
}

/// A public level with a private actor.
#[derive(Level, Debug, Default)]
pub struct Desert {
    storm: Storm,
    /// The one that is certain to be there.
    pub rover: Rover,
}
