//! An actor with three small components, and the equivalent hand-written loop.

use actor_core::prelude::*;
use serde::{Deserialize, Serialize};

#[component]
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Motion(Vec2);

#[behavior]
impl Motion {
    fn tick(&mut self, transform: &mut Transform, dt: f32) {
        transform.position += self.0 * dt;
    }
}

#[component]
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Energy(f32);

#[behavior]
impl Energy {
    fn tick(&mut self, dt: f32) {
        self.0 -= dt;
    }
}

#[component(after(Energy))]
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Charger(f32);

#[behavior]
impl Charger {
    fn tick(&mut self, energy: &mut Energy, dt: f32) {
        energy.0 += self.0 * dt;
    }
}

#[derive(Actor, Clone, PartialEq, Serialize, Deserialize)]
pub struct Mover {
    transform: Transform,
    #[component]
    motion: Motion,
    #[component]
    energy: Energy,
    #[component]
    charger: Charger,
}

impl Mover {
    pub fn numbered(number: usize) -> Self {
        let seed = (number % 97) as f32;
        Self {
            transform: Transform::IDENTITY,
            motion: Motion(vec2(seed, 1.0)),
            energy: Energy(50.0),
            charger: Charger(seed / 50.0),
        }
    }
}

pub fn update_by_hand(movers: &mut [Mover], dt: f32) {
    for mover in movers {
        mover.transform.position += mover.motion.0 * dt;
        mover.energy.0 -= dt;
        mover.energy.0 += mover.charger.0 * dt;
    }
}

/// Scenery: an actor with no tick.
#[derive(Actor, Default)]
pub struct Rock {
    transform: Transform,
}
