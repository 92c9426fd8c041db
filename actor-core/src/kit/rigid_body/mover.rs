//! One tick of a body's motion.

use super::floor::Floor;
use super::obstacles::{Obstacle, Obstacles, exempt_none};
use super::{Bumped, RigidBody};
use crate::{ActorId, RayHit, Vec2};

/// How many surfaces a body may meet, or be pushed out of, in one tick.
const MAX_CONTACTS: usize = 8;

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

    pub fn step(&mut self, acceleration: Vec2, dt: f32) {
        self.ride_floor();
        self.drop_through_if_requested();
        self.depenetrate();
        self.leave_floor_if_rising(acceleration, dt);
        let (start, first_floor) = (self.position, self.body.floor);
        self.move_and_slide(acceleration, dt);
        if let Some(floor) = self.body.floor {
            let slope = self
                .slope(floor.normal)
                .max(first_floor.map_or(0.0, |first| self.slope(first.normal)));
            self.snap_to_floor(self.horizontal(self.position - start).length(), slope);
        }
        if self.body.floor.is_none() && (first_floor.is_some() || !self.bumps.is_empty()) {
            self.rest_if_wedged();
        }
        self.resolve_grazing();
        self.update_passing();
    }

    /// A move can end with the real outline a hair inside something that the inset one never met. That
    /// would be a `Hit`, so it steps clear if there is room.
    fn resolve_grazing(&mut self) {
        let (gap, mut position) = (self.obstacles.gap, self.position);
        for _ in 0..MAX_CONTACTS {
            match self.obstacles.deepest_real_overlap(position) {
                None => return self.position = position,
                Some(hit) if hit.depth < gap => position += hit.normal * (hit.depth + gap / 8.0),
                Some(_) => return,
            }
        }
    }

    fn ride_floor(&mut self) {
        let Some(floor) = self.body.floor else { return };
        let Some(carry) = floor.carry(self.obstacles.world, self.obstacles.actor, self.position)
        else {
            return;
        };
        // A body that has been put somewhere else since is not on that floor any more.
        let below = -self.up * self.obstacles.size / 4.0;
        if self.obstacles.sweep(self.position + carry, below, exempt_none).is_some() {
            self.move_until_blocked(carry, |actor| actor == floor.collider.actor());
        }
    }

    fn drop_through_if_requested(&mut self) {
        let is_one_way = |floor: &mut Floor| self.obstacles.is_one_way(floor.collider.actor());
        if std::mem::take(&mut self.body.is_dropping)
            && self.body.floor.take_if(is_one_way).is_some()
        {
            let drop = -self.up * self.obstacles.size / 4.0;
            if self
                .obstacles
                .sweep(self.position, drop, |actor| self.obstacles.is_one_way(actor))
                .is_none()
            {
                self.position += drop;
                self.update_passing();
            }
        }
    }

    fn update_passing(&mut self) {
        let one_way = self
            .obstacles
            .overlaps(self.position)
            .filter(|hit| self.obstacles.is_one_way(hit.actor));
        self.body.passing = one_way.map(|hit| hit.collider).collect();
    }

    /// Leaves whatever has moved into it, or it was put inside. Where that would push it through
    /// something else, it stays, and the collision pass tells the game that it is being crushed.
    fn depenetrate(&mut self) {
        for _ in 0..MAX_CONTACTS {
            let Self { obstacles, body, .. } = &*self;
            let has_risen_into_it = |hit: &RayHit| {
                obstacles.is_from_above(hit) && !body.passing.contains(&hit.collider)
            };
            let solid = obstacles
                .overlaps(self.position)
                .filter(|hit| !obstacles.is_one_way(hit.actor) || has_risen_into_it(hit));
            let Some(hit) = solid.max_by(|a, b| a.depth.total_cmp(&b.depth)) else { return };
            if self
                .move_until_blocked(hit.normal * (hit.depth + self.obstacles.gap), |actor| {
                    actor == hit.actor
                })
                .is_some()
            {
                return;
            }
        }
    }

    fn leave_floor_if_rising(&mut self, acceleration: Vec2, dt: f32) {
        let velocity = self.body.velocity;
        let rounding = (velocity.length() + self.gravity.length() * dt) * 1e-4;
        let leaves = velocity.dot(self.up) > rounding || acceleration.dot(self.up) >= 0.0;
        if let Some(floor) = self.body.floor.take_if(|_| leaves) {
            // A jump made while climbing keeps the climb, or it would run straight into the slope.
            let climb = -self.horizontal(velocity).dot(floor.normal) / self.up.dot(floor.normal);
            self.body.velocity += self.up * if climb.is_finite() { climb.max(0.0) } else { 0.0 };
        }
    }

    /// Moves as far as it can, and returns what stopped it and the share of the way that it came.
    fn move_until_blocked(
        &mut self,
        motion: Vec2,
        is_exempt: impl Fn(ActorId) -> bool,
    ) -> Option<(Obstacle, f32)> {
        let Some(obstacle) = self.obstacles.sweep(self.position, motion, is_exempt) else {
            self.position += motion;
            return None;
        };
        let approach = -motion.dot(obstacle.hit.normal);
        let fraction =
            (obstacle.hit.distance / motion.length() - self.obstacles.gap / approach).max(0.0);
        self.position += motion * fraction;
        Some((obstacle, fraction))
    }

    fn move_and_slide(&mut self, mut acceleration: Vec2, dt: f32) {
        let mut left = dt;
        for _ in 0..MAX_CONTACTS {
            if self.body.floor.is_some() {
                (self.body.velocity, acceleration) =
                    (self.horizontal(self.body.velocity), self.horizontal(acceleration));
            }
            let (mut motion, velocity) = self.integrate(acceleration, left);
            if let Some(Floor { normal, .. }) = self.body.floor {
                motion -= self.up * (motion.dot(normal) / self.up.dot(normal));
            }
            let Some((obstacle, fraction)) = self.move_until_blocked(motion, exempt_none) else {
                self.body.velocity = velocity;
                return;
            };
            // The way was a curve, so the speed on arrival comes from the distance gone, not the time.
            let before = self.body.velocity;
            let time = time_to_cover(fraction, before.dot(motion), velocity.dot(motion));
            self.body.velocity = before.lerp(velocity, time);
            left *= 1.0 - time;
            acceleration = self.resolve_contact(obstacle, acceleration, dt);
        }
    }

    /// The exact displacement and final velocity under constant acceleration and linear drag.
    fn integrate(&self, acceleration: Vec2, time: f32) -> (Vec2, Vec2) {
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
    fn resolve_contact(
        &mut self,
        Obstacle { collider, hit }: Obstacle,
        acceleration: Vec2,
        dt: f32,
    ) -> Vec2 {
        let (was_on_floor, is_floor) = (self.body.floor.is_some(), self.is_floor(hit.normal));
        // To something that walks, a slope too steep to climb is an upright wall.
        let wall =
            self.horizontal(hit.normal).try_normalize().filter(|_| was_on_floor && !is_floor);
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
            self.stand_on(&hit, hit.normal);
            self.body.velocity = self.horizontal(self.body.velocity);
            return acceleration;
        }
        self.body.velocity = self.slide_along(self.body.velocity, normal);
        let is_parting = self.body.velocity.dot(normal) > -acceleration.dot(normal).min(0.0) * dt;
        if is_parting { acceleration } else { self.slide_along(acceleration, normal) }
    }

    /// What is left of a velocity or an acceleration along a surface that is no floor.
    fn slide_along(&self, vector: Vec2, normal: Vec2) -> Vec2 {
        let outward = self.horizontal(normal);
        if normal.dot(self.up) <= 0.0 || vector.dot(outward) >= 0.0 || vector.dot(normal) >= 0.0 {
            return vector - normal * vector.dot(normal).min(0.0);
        }
        // Pushing at a steep slope must neither climb it nor cling to it, so the fall is kept as it is.
        let upright = self.up * vector.dot(self.up);
        let away = outward * (-upright.dot(normal) / outward.length_squared()).max(0.0);
        (upright + away).clamp_length_max(vector.length())
    }

    /// Follows the floor down a slope or over a crest, or finds that there is none. `slope` is that of the
    /// floor that it has come from.
    fn snap_to_floor(&mut self, walked: f32, slope: f32) {
        let Obstacles { gap, min_floor_cos, .. } = self.obstacles;
        let reach = (2.0 * walked + 2.0 * gap) / min_floor_cos;
        self.body.floor = None;
        let below = self.obstacles.sweep(self.position, -self.up * reach, exempt_none);
        let Some(Obstacle { hit, .. }) = below.filter(|below| self.is_floor(below.hit.normal))
        else {
            return;
        };
        let drop = hit.distance - gap / hit.normal.dot(self.up);
        // A drop that the two slopes do not explain is a ledge.
        if drop <= 1.1 * walked * (slope + self.slope(hit.normal)) + 2.0 * gap {
            // Less than this is rounding, and would make a resting body tremble.
            if drop.abs() > gap / 12.0 {
                self.position -= self.up * drop;
            }
            self.stand_on(&hit, hit.normal);
        }
    }

    /// Two faces that are each too steep to stand on can hold a body up between them.
    fn rest_if_wedged(&mut self) {
        let face = |side: f32| {
            let probe = (self.up.perp() * side - self.up) * 3.0 * self.obstacles.gap;
            let hit = self.obstacles.sweep(self.position, probe, exempt_none)?.hit;
            (hit.normal.dot(self.up.perp()) * side < 0.0).then_some(hit)
        };
        let Some((left, right)) = face(-1.0).zip(face(1.0)) else { return };
        let is_narrowing = (left.normal + right.normal).dot(self.up) > 1e-3;
        if is_narrowing && self.body.velocity.dot(self.up) <= 0.0 {
            self.body.velocity = Vec2::ZERO;
            self.stand_on(&left, self.up);
        }
    }

    fn stand_on(&mut self, hit: &RayHit, normal: Vec2) {
        self.body.floor =
            Some(Floor::new(self.obstacles.world, self.obstacles.actor, hit.collider, normal));
    }

    fn is_floor(&self, normal: Vec2) -> bool {
        normal.dot(self.up) >= self.obstacles.min_floor_cos
    }

    /// The rise of a floor for each unit along the level.
    fn slope(&self, normal: Vec2) -> f32 {
        self.horizontal(normal).length() / normal.dot(self.up)
    }

    /// Without its part along gravity.
    fn horizontal(&self, vector: Vec2) -> Vec2 {
        vector - self.up * vector.dot(self.up)
    }
}

/// The share of the time in which `fraction` of the way is covered, as speed goes evenly from `start` to
/// `end`.
fn time_to_cover(fraction: f32, start: f32, end: f32) -> f32 {
    let arrival = (start * start + fraction * (end * end - start * start)).max(0.0).sqrt();
    let time = fraction * (start + end) / (start + arrival);
    if time.is_finite() { time.clamp(0.0, 1.0) } else { fraction }
}
