//! One tick of a body's motion: the order of its stages, and the move-and-slide loop.

use smallvec::SmallVec;

use super::body::{Bumped, RigidBody};
use super::floor::Floor;
use super::obstacles::{Obstacle, Obstacles, exempt_none};
use crate::{RayHit, Vec2};

/// How many surfaces a body may meet, or be pushed out of, in one tick.
pub(super) const MAX_CONTACTS: usize = 8;

/// The state of one body during one tick. All positions and directions are in world space.
pub(super) struct Mover<'a> {
    pub body: &'a mut RigidBody,
    pub obstacles: Obstacles<'a>,
    pub position: Vec2,
    pub gravity: Vec2,
    /// The unit vector opposite to gravity. It is zero without gravity, and then no surface is a floor.
    pub up: Vec2,
    bumps: SmallVec<[Bumped; MAX_CONTACTS]>,
    is_balanced: bool,
}

/// The outcome of a tick, besides the changes to the body.
pub(super) struct Motion {
    pub position: Vec2,
    pub bumps: SmallVec<[Bumped; MAX_CONTACTS]>,
    /// Whether there was no velocity and no acceleration to integrate.
    pub is_balanced: bool,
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
        Self { body, obstacles, position, gravity, up, bumps: SmallVec::new(), is_balanced: false }
    }

    pub fn finish(self) -> Motion {
        Motion { position: self.position, bumps: self.bumps, is_balanced: self.is_balanced }
    }

    /// Moves the body for `dt` seconds. `acceleration` includes gravity.
    pub fn step(&mut self, acceleration: Vec2, dt: f32) {
        // First, whatever has moved since the last tick acts on the body.
        let last_position = self.position;
        self.continue_dropping();
        self.pass_descending_platforms();
        let sag = self.ride_floor();
        self.drop_through_if_requested();
        self.depenetrate();
        self.ride_fast_platforms(last_position);

        let is_still = self.body.velocity == Vec2::ZERO;
        self.leave_floor_if_rising(acceleration, dt);
        let unopposed =
            if self.body.floor.is_some() { self.horizontal(acceleration) } else { acceleration };
        self.is_balanced = is_still && unopposed == Vec2::ZERO;
        let start = self.position;
        let first_floor = self.body.floor;
        self.move_and_slide(acceleration, dt);
        self.snap_to_floor(start, first_floor, sag);
        if self.body.floor.is_none() && (first_floor.is_some() || !self.bumps.is_empty()) {
            self.rest_if_wedged();
        }
        self.resolve_grazing();
        self.update_passing();
        self.remember_one_way_platforms();
    }

    /// Moves along `motion`, stopping `gap` short of the first obstacle. If there is one, returns it with the fraction
    /// of `motion` that was covered.
    pub fn move_until_blocked(
        &mut self,
        motion: Vec2,
        is_exempt: impl Fn(&RayHit) -> bool,
    ) -> Option<(Obstacle, f32)> {
        let Some(obstacle) = self.obstacles.sweep(self.position, motion, is_exempt) else {
            self.position += motion;
            return None;
        };
        let approach = -motion.dot(obstacle.hit.normal);
        let gap = self.obstacles.gap_to(obstacle.hit.normal);
        let fraction = (obstacle.hit.distance / motion.length() - gap / approach).max(0.0);
        self.position += motion * fraction;
        Some((obstacle, fraction))
    }

    /// The move-and-slide loop: integrates the remaining time, moves up to the first contact, resolves that contact,
    /// and repeats.
    fn move_and_slide(&mut self, mut acceleration: Vec2, dt: f32) {
        let mut left = dt;
        for _ in 0..MAX_CONTACTS {
            if self.body.floor.is_some() {
                self.body.velocity = self.horizontal(self.body.velocity);
                acceleration = self.horizontal(acceleration);
            }
            let (mut motion, velocity) = self.integrate(acceleration, left);
            if let Some(Floor { normal, .. }) = self.body.floor {
                // Add the vertical part that makes the motion follow the slope.
                motion -= self.up * (motion.dot(normal) / self.up.dot(normal));
            }
            let Some((obstacle, fraction)) = self.move_until_blocked(motion, exempt_none) else {
                self.body.velocity = velocity;
                return;
            };
            // The body accelerates along the sweep, so the fraction of the distance is not the fraction of the time.
            // The velocity at the contact depends on the time.
            let before = self.body.velocity;
            let time = time_to_cover(fraction, before.dot(motion), velocity.dot(motion));
            self.body.velocity = before.lerp(velocity, time);
            left *= 1.0 - time;
            acceleration = self.resolve_contact(obstacle, acceleration, dt);
        }
    }

    /// Returns the displacement and final velocity after `time`, from the closed-form solution for constant
    /// acceleration with linear drag. Being exact makes the result independent of the frame rate.
    fn integrate(&self, acceleration: Vec2, time: f32) -> (Vec2, Vec2) {
        let RigidBody { velocity, drag, .. } = *self.body;
        let x = drag * time;
        // `first` is (1 - e^-x) / x, and `second` is (x - 1 + e^-x) / x². Near zero these lose their precision to
        // cancellation, so their Taylor series are used instead.
        let (first, second) = if x.abs() < 0.05 {
            (1.0 - x / 2.0 + x * x / 6.0, 0.5 - x / 6.0 + x * x / 24.0)
        } else {
            let first = (1.0 - Vec2::splat(-x).exp().x) / x;
            (first, (1.0 - first) / x)
        };
        let displacement = (velocity * first + acceleration * time * second) * time;
        (displacement, velocity + (acceleration - velocity * drag) * time * first)
    }

    /// Responds to a contact: records the bump, and then bounces, lands or slides. Returns the acceleration to use for
    /// the rest of the tick.
    fn resolve_contact(
        &mut self,
        Obstacle { collider, hit }: Obstacle,
        acceleration: Vec2,
        dt: f32,
    ) -> Vec2 {
        let was_on_floor = self.body.floor.is_some();
        let is_floor = self.is_floor(hit.normal);
        let stays_on_floor = was_on_floor && is_floor;
        // A walking body treats a slope that is too steep to climb as a vertical wall.
        let wall =
            self.horizontal(hit.normal).try_normalize().filter(|_| was_on_floor && !is_floor);
        let normal = wall.unwrap_or(hit.normal);
        let speed = (-self.body.velocity.dot(normal)).max(0.0);
        let is_new = |bump: &Bumped| (bump.other_collider, bump.piece) != (hit.collider, hit.piece);
        if !stays_on_floor && self.bumps.iter().all(is_new) {
            self.bumps.push(Bumped {
                other: hit.actor,
                collider,
                other_collider: hit.collider,
                normal: hit.normal,
                point: hit.point,
                speed,
                piece: hit.piece,
            });
        }

        // A rebound that gravity would cancel within two ticks is dropped, so that the body comes to rest.
        let rebound = speed * self.body.bounce;
        if rebound > 2.0 * dt * (-self.gravity.dot(normal)).max(0.0) && !stays_on_floor {
            self.body.velocity += normal * (speed + rebound);
            return acceleration;
        }
        if is_floor {
            self.stand_on(&hit, hit.normal);
            self.body.velocity = self.horizontal(self.body.velocity);
            return acceleration;
        }
        self.body.velocity = self.slide_along(self.body.velocity, normal);
        // Unless the body is leaving the surface, the surface cancels the acceleration into it too.
        let is_parting = self.body.velocity.dot(normal) > -acceleration.dot(normal).min(0.0) * dt;
        if is_parting { acceleration } else { self.slide_along(acceleration, normal) }
    }

    /// Removes the part of a velocity or an acceleration that points into a wall, a ceiling or a steep slope.
    fn slide_along(&self, vector: Vec2, normal: Vec2) -> Vec2 {
        let outward = self.horizontal(normal);
        if normal.dot(self.up) <= 0.0 || vector.dot(outward) >= 0.0 || vector.dot(normal) >= 0.0 {
            return vector - normal * vector.dot(normal).min(0.0);
        }
        // A plain projection would let a body that pushes against a steep slope climb it or cling to it. Instead the
        // vertical part is kept, with just enough outward motion to follow the slope down.
        let upright = self.up * vector.dot(self.up);
        let away = outward * (-upright.dot(normal) / outward.length_squared()).max(0.0);
        (upright + away).clamp_length_max(vector.length())
    }

    pub fn stand_on(&mut self, hit: &RayHit, normal: Vec2) {
        self.body.floor =
            Some(Floor::new(self.obstacles.world, self.obstacles.actor, hit.collider, normal));
    }

    pub fn is_floor(&self, normal: Vec2) -> bool {
        normal.dot(self.up) >= self.obstacles.min_floor_cos
    }

    /// The part of `vector` that is perpendicular to gravity.
    pub fn horizontal(&self, vector: Vec2) -> Vec2 {
        vector - self.up * vector.dot(self.up)
    }
}

/// Converts a fraction of the distance into a fraction of the time, for a speed that changes uniformly from `start` to
/// `end`. The speed on arrival comes from v² = u² + 2as.
fn time_to_cover(fraction: f32, start: f32, end: f32) -> f32 {
    let arrival = (start * start + fraction * (end * end - start * start)).max(0.0).sqrt();
    let time = fraction * (start + end) / (start + arrival);
    if time.is_finite() { time.clamp(0.0, 1.0) } else { fraction }
}
