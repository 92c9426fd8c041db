//! Blows, and what shows them.

use actor_core::prelude::*;
use actor_core::{BlendMode, Particles};
use serde::{Deserialize, Serialize};

use super::art::LIGHT;

/// A blow from this point.
#[derive(Message, Clone, Copy)]
pub struct Blow(pub Vec2);

/// Flashes its actor's sprite after a blow, and shields it from another meanwhile.
#[component(requires(Sprite))]
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Recovery {
    seconds_left: f32,
}

impl Recovery {
    /// Returns whether a blow lands, which it does unless one just has.
    pub fn start(&mut self, seconds: f32) -> bool {
        let lands = self.seconds_left <= 0.0;
        if lands {
            self.seconds_left = seconds;
        }
        lands
    }

    pub fn seconds_left(&self) -> f32 {
        self.seconds_left
    }
}

#[behavior]
impl Recovery {
    fn tick(&mut self, sprite: &mut Sprite, dt: f32) {
        self.seconds_left = (self.seconds_left - dt).max(0.0);
        let is_lit = (self.seconds_left * 14.0).ceil() % 2.0 == 1.0;
        sprite.flash = is_lit.then_some(Color::WHITE.with_alpha(0.85));
    }
}

#[derive(Actor, Clone, Serialize, Deserialize)]
pub struct Burst {
    transform: Transform,
    #[component(Particles::new().lifetime(0.25..0.7).speed(30.0..130.0).drag(8.0).sizes(3.0, 1.0).layer(LIGHT))]
    particles: Particles,
    #[component(Lifespan::new(0.8))]
    lifespan: Lifespan,
}

/// Bits that fly apart and fall.
pub fn debris(at: Vec2, count: u32, color: Color) -> Spawn<Burst> {
    let mut burst = Burst::default();
    burst.particles = burst.particles.colors(color, color).acceleration(vec2(0.0, 60.0));
    burst.particles.burst(count);
    burst.at(at)
}

pub fn sparks(at: Vec2, count: u32, color: Color) -> Spawn<Burst> {
    let mut burst = Burst::default();
    burst.particles = burst.particles.colors(Color::WHITE, color).blend(BlendMode::Additive);
    burst.particles.burst(count);
    burst.at(at)
}
