//! One tick of a body's motion.

use super::obstacles::{Obstacle, Obstacles};
use super::{Bumped, RigidBody};
use crate::{Collider, ComponentHandle, Transform, Vec2};

/// How many surfaces a body may meet, or be pushed out of, in one tick.
const MAX_CONTACTS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Floor {
    pub collider: ComponentHandle<Collider>,
    pub normal: Vec2,
    /// Where the floor was when the body last stood on it.
    pose: Transform,
}

pub(super) struct Mover<'a> {
    body: &'a mut RigidBody,
    obstacles: Obstacles<'a>,
    position: Vec2,
    gravity: Vec2,
    /// Zero without gravity.
    up: Vec2,
    bumps: Vec<Bumped>,
}

impl<'a> Mover<'a> {
    pub fn new(
        body: &'a mut RigidBody,
        obstacles: Obstacles<'a>,
        position: Vec2,
        gravity: Vec2,
    ) -> Self {
        // Unlike `normalize`, dividing gives exactly 1 on an axis, so a body at rest has no speed at all.
        let up = if gravity.length() > 0.0 { -gravity / gravity.length() } else { Vec2::ZERO };
        Self { body, obstacles, position, gravity, up, bumps: Vec::new() }
    }

    pub fn finish(self) -> (Vec2, Vec<Bumped>) {
        (self.position, self.bumps)
    }

    pub fn travel(&mut self, acceleration: Vec2, dt: f32) {
        self.ride_floor();
        self.get_clear();
        let lifts_off = self.body.velocity.dot(self.up) > self.body.velocity.length() * 1e-4
            || acceleration.dot(self.up) >= 0.0;
        if lifts_off {
            self.body.floor = None;
        }
        let start = self.position;
        self.slide(acceleration, dt);
        if self.body.floor.is_some() {
            self.keep_to_floor(self.level(self.position - start).length());
        }
    }

    fn ride_floor(&mut self) {
        let Some(Floor { collider, pose, .. }) = self.body.floor else { return };
        let platform = collider.actor();
        if std::mem::take(&mut self.body.is_dropping) && self.obstacles.is_one_way(platform) {
            self.body.floor = None;
            self.advance(-self.up * self.obstacles.ledge_depth() * 1.5, Some(platform));
        } else if let Some(now) =
            self.obstacles.world.world_transform(collider).filter(|now| *now != pose)
        {
            let carried = now.transform_point(pose.inverse_transform_point(self.position));
            // A body that has been put somewhere else since is not on that floor any more.
            let below = -self.up * self.obstacles.ledge_depth();
            if self.obstacles.first(carried, below, None).is_some() {
                self.advance(carried - self.position, Some(platform));
            }
        }
    }

    /// Leaves whatever has moved into it, or it was put inside.
    fn get_clear(&mut self) {
        for _ in 0..MAX_CONTACTS {
            let Some(hit) = self.obstacles.deepest(self.position, self.body.velocity) else {
                return;
            };
            self.position += hit.normal * (hit.depth + self.obstacles.skin());
        }
    }

    /// Moves as far as it can, and returns what stopped it and the share of the way that it came.
    fn advance(&mut self, motion: Vec2, unless: Option<crate::ActorId>) -> Option<(Obstacle, f32)> {
        let Some(obstacle) = self.obstacles.first(self.position, motion, unless) else {
            self.position += motion;
            return None;
        };
        let approach = -motion.dot(obstacle.hit.normal);
        let share =
            (obstacle.hit.distance / motion.length() - self.obstacles.skin() / approach).max(0.0);
        self.position += motion * share;
        Some((obstacle, share))
    }

    fn slide(&mut self, mut acceleration: Vec2, dt: f32) {
        let mut left = dt;
        for _ in 0..MAX_CONTACTS {
            if self.body.floor.is_some() {
                (self.body.velocity, acceleration) =
                    (self.level(self.body.velocity), self.level(acceleration));
            }
            let (mut motion, velocity) = self.fly(acceleration, left);
            if let Some(Floor { normal, .. }) = self.body.floor {
                motion -= self.up * (motion.dot(normal) / self.up.dot(normal));
            }
            let Some((obstacle, share)) = self.advance(motion, None) else {
                self.body.velocity = velocity;
                return;
            };
            // The way was a curve, so the speed on arrival comes from the distance gone, not the time.
            let before = self.body.velocity;
            let time = time_to_cover(share, before.dot(motion), velocity.dot(motion));
            self.body.velocity = before.lerp(velocity, time);
            left *= 1.0 - time;
            acceleration = self.meet(obstacle, acceleration, dt);
        }
    }

    /// The exact displacement and final velocity under constant acceleration and linear drag.
    fn fly(&self, acceleration: Vec2, time: f32) -> (Vec2, Vec2) {
        let (velocity, drag) = (self.body.velocity, self.body.drag);
        let x = drag * time;
        // (1 - e^-x) / x and (x - 1 + e^-x) / x², by their series where they would cancel out.
        let (first, second) = if x.abs() < 0.05 {
            (1.0 - x / 2.0 + x * x / 6.0, 0.5 - x / 6.0 + x * x / 24.0)
        } else {
            let first = (1.0 - Vec2::splat(-x).exp().x) / x;
            (first, (1.0 - first) / x)
        };
        let displacement = (velocity * first + acceleration * time * second) * time;
        (displacement, velocity + (acceleration - velocity * drag) * time * first)
    }

    /// Turns the velocity away from a surface, and returns what is left of the acceleration.
    fn meet(&mut self, Obstacle { collider, hit }: Obstacle, acceleration: Vec2, dt: f32) -> Vec2 {
        let (was_on_floor, is_floor) = (self.body.floor.is_some(), self.is_floor(hit.normal));
        // To something that walks, a slope too steep to climb is an upright wall.
        let wall = self.level(hit.normal).try_normalize().filter(|_| was_on_floor && !is_floor);
        let normal = wall.unwrap_or(hit.normal);
        let speed = (-self.body.velocity.dot(normal)).max(0.0);
        if !(was_on_floor && is_floor)
            && self.bumps.iter().all(|bump| bump.other_collider != hit.collider)
        {
            let (other, other_collider, point) = (hit.actor, hit.collider, hit.point);
            self.bumps.push(Bumped {
                other,
                collider,
                other_collider,
                normal: hit.normal,
                point,
                speed,
            });
        }

        // A bounce that gravity would undo within a couple of frames is a rest.
        let rebound = speed * self.body.bounce;
        if rebound > 2.0 * dt * (-self.gravity.dot(normal)).max(0.0) && !(was_on_floor && is_floor)
        {
            self.body.velocity += normal * (speed + rebound);
            return acceleration;
        }
        if is_floor {
            self.stand_on(hit.collider, hit.normal);
            self.body.velocity = self.level(self.body.velocity);
            return acceleration;
        }
        self.body.velocity += normal * speed;
        acceleration - normal * acceleration.dot(normal).min(0.0)
    }

    /// Follows the floor down a slope or over a crest, or finds that there is none.
    fn keep_to_floor(&mut self, walked: f32) {
        let (skin, steepest) =
            (self.obstacles.skin(), Vec2::from_angle(self.body.max_slope.min(1.4)));
        let reach = 2.0 * (walked * steepest.y + skin) / steepest.x;
        self.body.floor = None;
        let below = self.obstacles.first(self.position, -self.up * reach, None);
        if let Some(Obstacle { hit, .. }) = below.filter(|below| self.is_floor(below.hit.normal)) {
            let drop = hit.distance - skin / hit.normal.dot(self.up);
            // Less than this is rounding, and would make a resting body tremble.
            if drop.abs() > skin / 2.0 {
                self.position -= self.up * drop;
            }
            self.stand_on(hit.collider, hit.normal);
        }
    }

    fn stand_on(&mut self, collider: ComponentHandle<Collider>, normal: Vec2) {
        let pose = self.obstacles.world.world_transform(collider).unwrap_or_default();
        self.body.floor = Some(Floor { collider, normal, pose });
    }

    fn is_floor(&self, normal: Vec2) -> bool {
        normal.dot(self.up) >= Vec2::from_angle(self.body.max_slope).x.max(0.01) - 1e-4
    }

    /// Without its part along gravity.
    fn level(&self, vector: Vec2) -> Vec2 {
        vector - self.up * vector.dot(self.up)
    }
}

/// The share of the time in which `share` of the way is covered, as speed goes evenly from `start` to
/// `end`.
fn time_to_cover(share: f32, start: f32, end: f32) -> f32 {
    let arrival = (start * start + share * (end * end - start * start)).max(0.0).sqrt();
    let time = share * (start + end) / (start + arrival);
    if time.is_finite() { time.clamp(0.0, 1.0) } else { share }
}
