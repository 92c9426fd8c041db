//! The parts of a body's tick that concern one-way platforms, besides the rule in `Obstacles::sweep`.

use super::floor::Floor;
use super::mover::Mover;
use super::obstacles::{Obstacle, OneWay, exempt_none, surface};
use crate::{Collider, Filter, RayHit, Transform, Vec2};

/// How far a one-way platform may rise in one tick and still catch a body, in lengths of that body. A platform that
/// goes further counts as teleported.
const REACH: f32 = 8.0;

impl Mover<'_> {
    /// Carries out `RigidBody::drop_through`, by moving the body a quarter of its size down into the one-way platform.
    /// The move is skipped if something solid is in the way.
    pub fn drop_through_if_requested(&mut self) {
        let is_requested = std::mem::take(&mut self.body.is_dropping);
        let is_one_way = |hit: &RayHit| self.obstacles.is_one_way(hit);
        let is_on_one_way = |floor: Floor| {
            let mut below = self.obstacles.cast(self.position, -self.up, self.obstacles.size / 4.0);
            self.obstacles.is_one_way_actor(floor.collider.actor())
                || below.any(|it| it.hit.collider == floor.collider && is_one_way(&it.hit))
        };
        if !is_requested || !self.body.floor.is_some_and(is_on_one_way) {
            return;
        }
        self.body.floor = None;
        let drop = -self.up * self.obstacles.size / 4.0;
        if self.obstacles.sweep(self.position, drop, is_one_way).is_some() {
            return;
        }
        self.position += drop;

        // The tiles on either side count too, since the body may walk over them before it is through.
        let side = self.up.perp() * REACH * self.obstacles.length;
        let mut dropped = std::mem::take(&mut self.obstacles.dropped);
        dropped.clear();
        let level = self.obstacles.cast(self.position - side, side, 2.0 * side.length());
        let level = level.filter(|it| self.obstacles.is_one_way(&it.hit));
        dropped.extend(level.map(|it| surface(&it.hit)));
        self.obstacles.dropped = dropped;
        self.update_passing();
    }

    /// Goes on ignoring the platforms that the body is dropping through, while it falls and one of them is around it or
    /// below it.
    pub fn continue_dropping(&mut self) {
        let mut dropped = std::mem::take(&mut self.body.one_way.dropped);
        let is_dropped = |obstacle: Obstacle| dropped.contains(&surface(&obstacle.hit));
        if dropped.is_empty()
            || self.body.velocity.dot(self.up) > 0.0
            || !self.obstacles.cast(self.position, -self.up, f32::INFINITY).any(is_dropped)
        {
            dropped.clear();
        }
        self.obstacles.dropped = dropped;
    }

    /// Marks as passing each one-way platform that has come down into the body from above. A fast one can reach the
    /// body's lower half in one tick, where `depenetrate` would take it for one that had risen.
    pub fn pass_descending_platforms(&mut self) {
        let obstacles = &self.obstacles;
        for platform in &self.body.one_way.nearby {
            let Some(carry) = platform.carry(obstacles.world, obstacles.actor, self.position)
            else {
                continue;
            };
            let is_platform = |obstacle: Obstacle| obstacle.hit.collider == platform.collider;
            if carry.dot(self.up) < 0.0
                && obstacles.cast(self.position + carry, self.up, carry.length()).any(is_platform)
            {
                self.body.passing.push(platform.collider);
            }
        }
    }

    /// Lifts the body onto any one-way platform that has risen through its feet too fast for `depenetrate`, which sees
    /// only the platforms that have come less than halfway through.
    ///
    /// This is continuous collision detection in the platform's frame: the body is swept from where it would be had it
    /// moved with the platform, to where it is. `last_position` is where it began this tick.
    pub fn ride_fast_platforms(&mut self, last_position: Vec2) {
        let (world, actor) = (self.obstacles.world, self.obstacles.actor);
        for index in 0..self.body.one_way.nearby.len() {
            let platform = self.body.one_way.nearby[index];
            let Some(carry) = platform.carry(world, actor, last_position) else { continue };
            let from = last_position + carry;
            let motion = self.position - from;
            let is_other = |hit: &RayHit| hit.actor != platform.collider.actor();
            if carry.length() <= REACH * self.obstacles.length
                && let Some(obstacle) = self.obstacles.sweep(from, motion, is_other)
            {
                let hit = obstacle.hit;
                let contact = from + motion.normalize() * hit.distance;
                let depth = (contact - self.position).dot(hit.normal);
                if carry.dot(hit.normal) > 0.0 && depth > self.obstacles.gap {
                    let lift = hit.normal * (depth + self.obstacles.gap_to(hit.normal));
                    self.move_until_blocked(lift, exempt_none);
                }
            }
        }
    }

    /// Records the one-way colliders that the body overlaps now.
    pub fn update_passing(&mut self) {
        let one_way =
            self.obstacles.overlaps(self.position).filter(|hit| self.obstacles.is_one_way(hit));
        self.body.passing.clear();
        self.body.passing.extend(one_way.map(|hit| hit.collider));
    }

    /// Updates the body's `OneWayMemory` at the end of its tick.
    pub fn remember_one_way_platforms(&mut self) {
        self.body.one_way.dropped = std::mem::take(&mut self.obstacles.dropped);
        if self.body.floor.is_some() {
            self.body.one_way.dropped.clear();
        }

        self.body.one_way.nearby.clear();
        let obstacles = &self.obstacles;
        let (world, length) = (obstacles.world, obstacles.length);
        if self.up == Vec2::ZERO || length == 0.0 {
            return;
        }
        // A column through the body, wide enough for a platform that comes at a slant.
        let column = Collider::rect(2.0 * length, (2.0 * REACH + 1.0) * length);
        let position = self.position + obstacles.center;
        let at = Transform { rotation: Vec2::Y.angle_to(-self.up), ..position.into() };
        let floor = self.body.floor.map(|floor| floor.collider);
        let filter = Filter::all().having::<OneWay>().ignore(obstacles.actor);
        for other in world.query_iter(&column, at, filter) {
            for (collider, _) in world.components::<Collider>(other) {
                if Some(collider) != floor && obstacles.is_blocked_by(collider) {
                    self.body.one_way.nearby.push(Floor::new(
                        world,
                        obstacles.actor,
                        collider,
                        self.up,
                    ));
                }
            }
        }
    }
}
