//! Sleeping: skipping the ticks of a body at rest.
//!
//! A tick is a pure function of the body, gravity, `dt` and what it reads of the world. When one leaves the body where
//! it was, the next is run with its queries recorded. From then on a tick only checks that the inputs are the same and
//! that the record holds, and repeats the result. That is memoisation, with no threshold of speed or time, so a body
//! moves exactly as one that never slept would. It is why a save leaves this state out.

use super::body::RigidBody;
use crate::{ActorId, QueryRecord, Vec2};

/// The bits of the numbers that a game can change between two ticks of a body. Floats would not tell -0.0 from 0.0.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Inputs {
    actor: ActorId,
    bits: [u32; 12],
}

impl Inputs {
    #[inline]
    pub fn new(actor: ActorId, body: &RigidBody, world_gravity: Vec2) -> Self {
        let RigidBody {
            velocity,
            mass,
            gravity_scale,
            drag,
            bounce,
            max_slope,
            force,
            is_dropping,
            // Only a tick changes these.
            floor: _,
            passing: _,
            one_way: _,
            sleep: _,
        } = *body;
        let bits = [
            velocity.x.to_bits(),
            velocity.y.to_bits(),
            mass.to_bits(),
            gravity_scale.to_bits(),
            drag.to_bits(),
            bounce.to_bits(),
            max_slope.to_bits(),
            force.x.to_bits(),
            force.y.to_bits(),
            world_gravity.x.to_bits(),
            world_gravity.y.to_bits(),
            is_dropping.into(),
        ];
        Self { actor, bits }
    }
}

/// A tick that left the body where it was, and sent nothing.
#[derive(Clone, Copy, Default)]
pub(super) struct Rest {
    pub inputs: Inputs,
    pub dt: f32,
    /// Whether the body had no velocity and no acceleration to integrate, so that any `dt` gives the same result.
    pub is_balanced: bool,
    /// It is void if the tick was not recorded.
    pub queries: QueryRecord,
    /// The velocity after the tick.
    pub velocity: Vec2,
}

impl Rest {
    /// Whether a tick would have the same result, provided that its queries had.
    #[inline]
    pub fn applies_to(&self, inputs: &Inputs, dt: f32, drag: f32) -> bool {
        // These are the conditions under which the integrator multiplies the zeros by finite, positive factors.
        let is_ordinary = |dt: f32| dt.is_sign_positive() && drag >= 0.0 && (drag * dt).is_finite();
        self.inputs == *inputs
            && (self.dt.to_bits() == dt.to_bits()
                || self.is_balanced && is_ordinary(self.dt) && is_ordinary(dt))
    }
}

/// A body's last tick, if that left it at rest. It is a cache, so all values are equal.
#[derive(Clone, Copy, Default)]
pub(super) struct Sleep(pub Option<Rest>);

impl PartialEq for Sleep {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[cfg(test)]
mod tests {
    use crate::prelude::*;

    #[derive(Actor, Default)]
    struct Prop {
        transform: Transform,
    }

    #[test]
    fn a_body_sleeps_through_all_that_cannot_move_it() {
        let mut game = Game::new(Level::new("yard")).unwrap();
        let world = game.world_mut();
        let ground = || Collider::rect(40.0, 10.0).channel("ground");
        let floor = world.spawn(Prop::default().with(ground()));
        let far_platform = world.spawn(Prop::default().at(vec2(500.0, 0.0)).with(ground()));
        let ghost = world.spawn(Prop::default().with(Collider::circle(30.0).channel("ghost")));
        let shape = Collider::rect(12.0, 12.0).blocks("ground");
        let sleeper =
            world.spawn(Prop::default().at(vec2(0.0, -11.1)).with(shape).with(RigidBody::new()));
        for _ in 0..10 {
            game.step(0.02).unwrap();
        }
        let record = game.world().component::<RigidBody>(sleeper).unwrap().sleep.0.unwrap().queries;

        // A tick that ran in full would record its queries again, which would void this record.
        for frame in 1..10 {
            let world = game.world_mut();
            world[far_platform].transform.position.x += 1.0;
            world[ghost].transform.position.x += 1.0;
            world[floor].transform.rotation = 0.0;
            world.component_mut::<RigidBody>(sleeper).unwrap().velocity.x = 0.0;
            game.step(frame as f32 / 100.0).unwrap();
            assert!(game.world_mut().queries_unchanged(record));
        }
        game.world_mut()[floor].transform.position.y += 1.0;
        assert!(!game.world_mut().queries_unchanged(record));
    }
}
