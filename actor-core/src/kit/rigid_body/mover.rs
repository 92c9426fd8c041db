//! One tick of a body's motion: depenetration, move and slide, and floor snapping.

use super::body::{Bumped, RigidBody};
use super::floor::Floor;
use super::obstacles::{Obstacle, Obstacles, exempt_none};
use crate::{ActorId, RayHit, Vec2};

/// How many surfaces a body may meet, or be pushed out of, in one tick.
const MAX_CONTACTS: usize = 8;

/// The state of one body during one tick. All positions and directions are in world space.
pub(super) struct Mover<'a> {
    body: &'a mut RigidBody,
    obstacles: Obstacles<'a>,
    position: Vec2,
    gravity: Vec2,
    /// The unit vector opposite to gravity. It is zero without gravity, and then no surface is a floor.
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

    /// Returns the final position, and the bumps to report.
    pub fn finish(self) -> (Vec2, Vec<Bumped>) {
        (self.position, self.bumps)
    }

    /// Moves the body for `dt` seconds. `acceleration` includes gravity.
    pub fn step(&mut self, acceleration: Vec2, dt: f32) {
        self.ride_floor();
        self.drop_through_if_requested();
        self.depenetrate();
        self.leave_floor_if_rising(acceleration, dt);
        let start = self.position;
        let first_floor = self.body.floor;
        self.move_and_slide(acceleration, dt);
        if let Some(floor) = self.body.floor {
            let first_slope = first_floor.map_or(0.0, |first| self.slope(first.normal));
            let slope = self.slope(floor.normal).max(first_slope);
            let walked = self.horizontal(self.position - start).length();
            self.snap_to_floor(walked, slope);
        }
        if self.body.floor.is_none() && (first_floor.is_some() || !self.bumps.is_empty()) {
            self.rest_if_wedged();
        }
        self.resolve_grazing();
        self.update_passing();
    }

    /// A move can end with a full-size collider slightly inside something that its inset copy never touched. The
    /// collision pass would report that as a `Hit`, so this nudges the body out. The body stays where it is unless the
    /// nudges reach a position that is completely clear.
    fn resolve_grazing(&mut self) {
        let gap = self.obstacles.gap;
        let mut position = self.position;
        for _ in 0..MAX_CONTACTS {
            match self.obstacles.deepest_real_overlap(position) {
                None => {
                    self.position = position;
                    return;
                }
                Some(hit) if hit.depth < gap => position += hit.normal * (hit.depth + gap / 8.0),
                Some(_) => return,
            }
        }
    }

    /// Carries the body along with the platform that it stands on.
    fn ride_floor(&mut self) {
        let Some(floor) = self.body.floor else { return };
        let Some(carry) = floor.carry(self.obstacles.world, self.obstacles.actor, self.position)
        else {
            return;
        };
        // The probe finds nothing below if the game has teleported the body off the floor since the last tick.
        let below = -self.up * self.obstacles.size / 4.0;
        if self.obstacles.sweep(self.position + carry, below, exempt_none).is_some() {
            self.move_until_blocked(carry, |actor| actor == floor.collider.actor());
        }
    }

    /// Carries out `RigidBody::drop_through`, by moving the body a quarter of its size down into the one-way platform.
    /// The move is skipped if something solid is in the way.
    fn drop_through_if_requested(&mut self) {
        let is_requested = std::mem::take(&mut self.body.is_dropping);
        let is_one_way = |actor| self.obstacles.is_one_way(actor);
        let is_on_one_way = |floor: Floor| is_one_way(floor.collider.actor());
        if !is_requested || !self.body.floor.is_some_and(is_on_one_way) {
            return;
        }
        self.body.floor = None;
        let drop = -self.up * self.obstacles.size / 4.0;
        if self.obstacles.sweep(self.position, drop, is_one_way).is_none() {
            self.position += drop;
            self.update_passing();
        }
    }

    /// Records the one-way colliders that the body overlaps now.
    fn update_passing(&mut self) {
        let one_way = self
            .obstacles
            .overlaps(self.position)
            .filter(|hit| self.obstacles.is_one_way(hit.actor));
        self.body.passing = one_way.map(|hit| hit.collider).collect();
    }

    /// Pushes the body out of whatever has moved into it or it was placed inside, deepest overlap first. If something
    /// else blocks the way out, the body stops there, and the collision pass tells the game that it is being crushed.
    fn depenetrate(&mut self) {
        for _ in 0..MAX_CONTACTS {
            let Self { obstacles, body, .. } = &*self;
            // A one-way platform pushes only a body that it has risen into from below, not one that is passing through.
            let has_risen_into_it = |hit: &RayHit| {
                obstacles.is_from_above(hit) && !body.passing.contains(&hit.collider)
            };
            let solid = obstacles
                .overlaps(self.position)
                .filter(|hit| !obstacles.is_one_way(hit.actor) || has_risen_into_it(hit));
            let Some(hit) = solid.max_by(|a, b| a.depth.total_cmp(&b.depth)) else { return };
            let push = hit.normal * (hit.depth + self.obstacles.gap);
            if self.move_until_blocked(push, |actor| actor == hit.actor).is_some() {
                return;
            }
        }
    }

    /// Detaches the body from its floor if it is moving upward, or if nothing accelerates it downward any more.
    fn leave_floor_if_rising(&mut self, acceleration: Vec2, dt: f32) {
        let velocity = self.body.velocity;
        let rounding = (velocity.length() + self.gravity.length() * dt) * 1e-4;
        let leaves = velocity.dot(self.up) > rounding || acceleration.dot(self.up) >= 0.0;
        if let Some(floor) = self.body.floor.take_if(|_| leaves) {
            // A jump made while walking uphill keeps the vertical speed of the climb. Without it, the body would run
            // straight into the slope.
            let climb = -self.horizontal(velocity).dot(floor.normal) / self.up.dot(floor.normal);
            self.body.velocity += self.up * if climb.is_finite() { climb.max(0.0) } else { 0.0 };
        }
    }

    /// Moves along `motion`, stopping `gap` short of the first obstacle. If there is one, returns it with the fraction
    /// of `motion` that was covered.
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
        if !stays_on_floor && self.bumps.iter().all(|bump| bump.other_collider != hit.collider) {
            self.bumps.push(Bumped {
                other: hit.actor,
                collider,
                other_collider: hit.collider,
                normal: hit.normal,
                point: hit.point,
                speed,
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

    /// Keeps a walking body on the ground down a slope or over a crest, or clears its floor if it has walked off a
    /// ledge. `walked` is the horizontal distance of this tick, and `slope` is that of the steeper of the floors on
    /// which the move began and ended.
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
        // A longer drop than the old and new slopes account for means that the body has left a ledge.
        if drop <= 1.1 * walked * (slope + self.slope(hit.normal)) + 2.0 * gap {
            // A smaller correction is only rounding error, and would make a resting body jitter.
            if drop.abs() > gap / 12.0 {
                self.position -= self.up * drop;
            }
            self.stand_on(&hit, hit.normal);
        }
    }

    /// Stands the body in a V-shaped gap, where two faces that are each too steep to be a floor hold it up. It probes
    /// diagonally downward on each side.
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

    /// The gradient of a floor: its rise for each horizontal unit.
    fn slope(&self, normal: Vec2) -> f32 {
        self.horizontal(normal).length() / normal.dot(self.up)
    }

    /// The part of `vector` that is perpendicular to gravity.
    fn horizontal(&self, vector: Vec2) -> Vec2 {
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
