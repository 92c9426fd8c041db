//! Going after somebody, and hitting them.

use actor_core::prelude::*;
use serde::{Deserialize, Serialize};

use crate::Damage;

/// Whether no wall stands between two points.
pub fn can_see(world: &World, from: Vec2, to: Vec2) -> bool {
    world.raycast(from, to - from, from.distance(to), "wall").is_none()
}

/// An attack at close range, with a rest after each blow.
#[component]
#[derive(Clone, Serialize, Deserialize)]
pub struct Melee {
    /// What a blow deals.
    pub damage: u32,
    /// The seconds from one blow to the next.
    pub period: f32,
    wait: f32,
}

impl Melee {
    /// An attack that deals `damage`, at most once in `period` seconds.
    pub fn new(damage: u32, period: f32) -> Self {
        Self { damage, period, wait: 0.0 }
    }

    /// Returns a blow for `by` to send, unless the last one was too recent.
    pub fn strike(&mut self, by: ActorId) -> Option<Damage> {
        (self.wait <= 0.0).then(|| {
            self.wait = self.period;
            Damage { amount: self.damage, by }
        })
    }
}

#[behavior]
impl Melee {
    fn tick(&mut self, dt: f32) {
        self.wait = (self.wait - dt).max(0.0);
    }

    fn draw(&self, canvas: &mut Canvas) {
        let age = self.period - self.wait;
        if age < 0.15 {
            canvas.set_layer(1);
            let ring = Geometry::circle(16.0 + 150.0 * age);
            canvas.stroke(Vec2::ZERO, &ring, 3.0, Color::WHITE.with_alpha(0.5));
        }
    }
}

/// Walks toward its prey while that is in sight, and strikes it when in reach.
#[component(requires(RigidBody, Melee))]
#[derive(Clone, Serialize, Deserialize)]
pub struct Chase {
    /// The hero, unless it is set to another. Once that one has gone, it is the hero again.
    #[find(tag = "hero", refresh)]
    pub prey: Option<ActorId>,
    /// In units a second. A negative speed flees.
    pub speed: f32,
    /// The direction of the prey, while that is in sight.
    pub heading: Option<Vec2>,
}

impl Chase {
    /// Chases the hero at `speed`.
    pub fn new(speed: f32) -> Self {
        Self { prey: None, speed, heading: None }
    }
}

#[behavior]
impl Chase {
    fn tick(this: &mut Live<Self>) -> Option<()> {
        let (me, here) = (this.id(), this.transform().position);
        let there = this.prey.and_then(|prey| Some(this.world.transform(prey)?.position));
        let seen = there.filter(|&there| can_see(this.world, here, there));
        this.heading = seen.and_then(|there| (there - here).try_normalize());
        this.sibling_mut::<RigidBody>().velocity = this.heading.unwrap_or_default() * this.speed;
        if here.distance(seen?) < 32.0 {
            let blow = this.sibling_mut::<Melee>().strike(me)?;
            this.world.send(this.prey?, blow);
        }
        Some(())
    }
}
