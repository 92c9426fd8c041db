//! Every stage in the life of an actor with one component, in order.
//!
//! ```text
//! lamp: Created
//! lamp: Initialized
//! lamp: begin_play
//! bulb: begin_play
//! lamp: Enabled
//! lamp: tick
//! bulb: end_play (Destroyed)
//! lamp: Disabled
//! lamp: end_play (Destroyed)
//! lamp: Destroyed
//! ```

use actor_core::Outbox;
use actor_core::prelude::*;

#[component]
#[derive(Default)]
struct Bulb;

#[behavior]
impl Bulb {
    fn begin_play(&self) {
        println!("bulb: begin_play");
    }

    fn end_play(&self, reason: EndReason) {
        println!("bulb: end_play ({reason:?})");
    }
}

#[derive(Actor, Default)]
struct Lamp {
    transform: Transform,
    #[component]
    bulb: Bulb,
}

#[behavior]
impl Lamp {
    fn on_created(&self, stage: Created) {
        println!("lamp: {stage:?}");
    }

    fn on_initialized(&self, stage: Initialized) {
        println!("lamp: {stage:?}");
    }

    fn begin_play(&self) {
        println!("lamp: begin_play");
    }

    fn on_enabled(&self, stage: Enabled) {
        println!("lamp: {stage:?}");
    }

    fn tick(&self, out: &mut Outbox) {
        println!("lamp: tick");
        out.destroy(out.id());
    }

    fn on_disabled(&self, stage: Disabled) {
        println!("lamp: {stage:?}");
    }

    fn end_play(&self, reason: EndReason) {
        println!("lamp: end_play ({reason:?})");
    }

    fn on_destroyed(&self, stage: Destroyed) {
        println!("lamp: {stage:?}");
    }
}

fn main() -> Result<(), Error> {
    Game::new(Level::new("room").actor(Lamp::default()))?.step(1.0 / 60.0)
}
