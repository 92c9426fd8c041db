//! Keeping a body on the ground: riding a moving floor, following slopes, and leaving by a jump or over a ledge.

use super::floor::Floor;
use super::mover::Mover;
use super::obstacles::{Obstacles, exempt_none};
use crate::{RayHit, Vec2};

/// How many points of a move are probed, at most, to tell a crest from a ledge.
const MAX_GROUND_PROBES: f32 = 32.0;

impl Mover<'_> {
    /// Carries the body along with the platform that it stands on.
    ///
    /// The body does not turn with a platform, so its corner may be left in the air. This returns the most that it can
    /// then have to sink.
    pub fn ride_floor(&mut self) -> f32 {
        let Some(floor) = self.body.floor else { return 0.0 };
        let obstacles = &self.obstacles;
        let Some(carry) = floor.carry(obstacles.world, obstacles.actor, self.position) else {
            return 0.0;
        };
        let sag = floor.turn(obstacles.world) * obstacles.length / obstacles.min_floor_cos;
        // Neither test passes if the game has teleported the body off the floor since the last tick. The second is for
        // a one-way floor that has turned into the body's corner, since a sweep ignores one that it starts inside.
        let carried = self.position + carry;
        let is_supported =
            obstacles.sweep(carried, -self.up * obstacles.size / 4.0, exempt_none).is_some()
                || obstacles
                    .overlaps(carried)
                    .any(|hit| hit.collider == floor.collider && obstacles.is_from_above(&hit));
        if !is_supported {
            return 0.0;
        }
        self.move_until_blocked(carry, |hit| hit.actor == floor.collider.actor());
        sag
    }

    /// Keeps a walking body on the ground down a slope or over a crest, or clears its floor if it has walked off a
    /// ledge. `start` and `first_floor` are from before this tick's move, and `sag` is from `ride_floor`.
    pub fn snap_to_floor(&mut self, start: Vec2, first_floor: Option<Floor>, sag: f32) {
        let Some(floor) = self.body.floor.take() else { return };
        let first_slope = first_floor.map_or(0.0, |first| self.slope(first.normal));
        let slope = self.slope(floor.normal).max(first_slope);
        let walked = self.horizontal(self.position - start).length();
        let further = || (sag > 0.0).then(|| self.floor_below(self.position, walked + sag))?;
        let Some((hit, drop)) = self.floor_below(self.position, walked).or_else(further) else {
            return;
        };

        if self.is_within_slopes(drop - sag, walked, slope + self.slope(hit.normal))
            || first_floor.is_some_and(|first| self.is_ground_continuous(start, first.normal))
        {
            // Correcting a rounding error would make a resting body jitter.
            if drop.abs() > self.obstacles.rounding_along(hit.normal) {
                self.position -= self.up * drop;
            }
            self.stand_on(&hit, hit.normal);
        }
    }

    /// The floor under `from`, and how far down a body must go to rest on it. It looks as far as the steepest floors
    /// could lead in `walked`.
    fn floor_below(&self, from: Vec2, walked: f32) -> Option<(RayHit, f32)> {
        let Obstacles { gap, min_floor_cos, .. } = self.obstacles;
        let reach = (2.0 * walked + 2.0 * gap) / min_floor_cos;
        let hit = self.obstacles.sweep(from, -self.up * reach, exempt_none)?.hit;
        let drop = hit.distance - self.obstacles.gap_to(hit.normal) / hit.normal.dot(self.up);
        self.is_floor(hit.normal).then_some((hit, drop))
    }

    /// Whether ground with these `slopes` in all accounts for a `drop` over the distance `walked`. If not, there is a
    /// ledge.
    fn is_within_slopes(&self, drop: f32, walked: f32, slopes: f32) -> bool {
        drop <= 1.1 * walked * slopes + 2.0 * self.obstacles.gap
    }

    /// Whether there is floor, with no ledge, under every point from `start` to the body's position.
    ///
    /// The two ends of a long move do not show a slope that lies wholly between them, such as the far side of a sharp
    /// crest. So this probes the ground at short intervals, as a slower body would have.
    fn is_ground_continuous(&self, start: Vec2, start_normal: Vec2) -> bool {
        let across = self.horizontal(self.position - start);
        let walked = across.length();
        let probes = (8.0 * walked / self.obstacles.size).ceil().clamp(2.0, MAX_GROUND_PROBES);
        let step = across / probes;
        // Each probe starts above the last one by as much as the steepest floor can rise.
        let lift = self.up * (step.length() / self.obstacles.min_floor_cos);
        let (mut ground, mut slope) = (start, self.slope(start_normal));
        for _ in 0..probes as u32 {
            let from = ground + step + lift;
            let Some((hit, drop)) = self.floor_below(from, step.length()) else { return false };
            let slopes = slope + self.slope(hit.normal);
            if hit.depth > 0.0
                || !self.is_within_slopes(drop - lift.length(), step.length(), slopes)
            {
                return false;
            }
            ground = from - self.up * drop;
            slope = self.slope(hit.normal);
        }
        true
    }

    /// Detaches the body from its floor if it is moving upward, or if nothing accelerates it downward any more.
    pub fn leave_floor_if_rising(&mut self, acceleration: Vec2, dt: f32) {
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

    /// Stands the body in a V-shaped gap, where two faces that are each too steep to be a floor hold it up. It probes
    /// diagonally downward on each side.
    pub fn rest_if_wedged(&mut self) {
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

    /// The gradient of a floor: its rise for each horizontal unit.
    fn slope(&self, normal: Vec2) -> f32 {
        self.horizontal(normal).length() / normal.dot(self.up)
    }
}
