//! Getting a body out of what it overlaps: something that has moved into it, ground that it was placed in, or a surface
//! that it has grazed.

use super::mover::{MAX_CONTACTS, Mover};
use super::obstacles::{exempt_none, surface};
use crate::{Filter, RayHit, Vec2};

impl Mover<'_> {
    /// Pushes the body out of whatever has moved into it or it was placed inside. If something else blocks the way out,
    /// the body stops there, and the collision pass tells the game that it is being crushed.
    pub fn depenetrate(&mut self) {
        let start = self.position;
        let Some(deepest) = self.deepest_overlap() else { return };
        if self.is_sunk_in_thin_ground(&deepest)
            && self.escape_along(self.up, self.obstacles.length)
        {
            return;
        }
        if self.push_out(deepest) {
            return;
        }
        let stuck_at = std::mem::replace(&mut self.position, start);
        if !(self.is_embedded_in_tiles() && self.escape(&deepest)) {
            self.position = stuck_at;
        }
    }

    /// The deepest overlap that pushes the body. A one-way platform pushes only a body that it has risen into from
    /// below, not one that is passing through.
    fn deepest_overlap(&self) -> Option<RayHit> {
        let Self { obstacles, body, .. } = self;
        let has_risen_into_it = |hit: &RayHit| {
            obstacles.is_from_above(hit)
                && !body.passing.contains(&hit.collider)
                && !obstacles.dropped.contains(&surface(hit))
        };
        obstacles
            .overlaps(self.position)
            .filter(|hit| !obstacles.is_one_way(hit) || has_risen_into_it(hit))
            .max_by(|a, b| a.depth.total_cmp(&b.depth))
    }

    /// Resolves one overlap after another by its minimum translation, deepest first. Returns whether that has freed the
    /// body.
    fn push_out(&mut self, mut hit: RayHit) -> bool {
        for _ in 0..MAX_CONTACTS {
            let push = hit.normal * (hit.depth + self.obstacles.gap_to(hit.normal));
            if self.move_until_blocked(push, |other| other.actor == hit.actor).is_some() {
                return false;
            }
            match self.deepest_overlap() {
                Some(next) => hit = next,
                None => return true,
            }
        }
        false
    }

    /// Whether the shortest way out leads down through ground that the body was placed in. A body in the air has
    /// vertical speed, so this is not true of one that a falling ceiling has hit.
    fn is_sunk_in_thin_ground(&self, deepest: &RayHit) -> bool {
        self.is_floor(-deepest.normal)
            && deepest.depth > self.obstacles.size / 4.0
            && self.body.velocity.dot(self.up) == 0.0
            && !self.stands_on_its_floor()
    }

    /// Whether the body is inside a surface that is made of several colliders.
    ///
    /// The minimum translation out of one tile may lead through an internal edge, which is a face that the next tile
    /// covers. That sets this case apart from a crush, in which the body is in a gap between two faces.
    fn is_embedded_in_tiles(&self) -> bool {
        let obstacles = &self.obstacles;
        let ray = |from, direction, distance| {
            let filter = Filter::all().ignore(obstacles.actor);
            obstacles.world.raycast_iter(from, direction, distance, filter)
        };
        let is_internal_edge = |hit: RayHit| {
            let reach = hit.depth + obstacles.length;
            let mut inward = ray(hit.point + hit.normal * reach, -hit.normal, 2.0 * reach);
            let Some(face) = inward.find(|it| it.collider == hit.collider) else { return false };
            ray(face.point, hit.normal, 2.0 * obstacles.gap).any(|other| {
                other.collider != hit.collider
                    && obstacles.is_blocked_by(other.collider)
                    && !obstacles.is_one_way(&other)
            })
        };
        !self.stands_on_its_floor() && obstacles.solid_overlaps(self.position).any(is_internal_edge)
    }

    /// Whether the floor of the last tick is still directly under the body, and not around it.
    fn stands_on_its_floor(&self) -> bool {
        let Some(floor) = self.body.floor else { return false };
        let mut below = self.obstacles.cast(self.position, -self.up, 4.0 * self.obstacles.gap);
        below.any(|it| it.hit.collider == floor.collider && it.hit.depth < self.obstacles.gap)
    }

    /// Takes the body out of a tiled surface: upward if its head is still out, and otherwise by the shortest way along
    /// the tiles' axes, up to twice its length. Returns whether there was a way.
    fn escape(&mut self, deepest: &RayHit) -> bool {
        let length = self.obstacles.length;
        if self.up != Vec2::ZERO && self.escape_along(self.up, length) {
            return true;
        }
        let axis = deepest.normal;
        let exits = [axis.perp(), -axis.perp(), axis, -axis]
            .into_iter()
            .filter_map(|direction| self.exit_along(direction, 2.0 * length));
        let distance = |exit: &Vec2| exit.distance_squared(self.position);
        let Some(nearest) = exits.min_by(|a, b| distance(a).total_cmp(&distance(b))) else {
            return false;
        };
        self.position = nearest;
        true
    }

    fn escape_along(&mut self, direction: Vec2, limit: f32) -> bool {
        let Some(exit) = self.exit_along(direction, limit) else { return false };
        self.position = exit;
        true
    }

    /// The first position along `direction`, within `limit`, at which the body is clear of everything solid.
    fn exit_along(&self, direction: Vec2, limit: f32) -> Option<Vec2> {
        const STEPS: u32 = 16;
        let step = direction * (limit + 2.0 * self.obstacles.gap) / STEPS as f32;
        let clear = (1..=STEPS)
            .map(|count| self.position + step * count as f32)
            .find(|&at| self.obstacles.solid_overlaps(at).next().is_none())?;
        // The surface is somewhere within the last step.
        let Some(surface) = self.obstacles.sweep(clear, -step, exempt_none) else {
            return Some(clear);
        };
        Some(clear - direction * (surface.hit.distance - self.obstacles.gap_to(surface.hit.normal)))
    }

    /// A move can end with a full-size collider slightly inside something that its inset copy never touched. The
    /// collision pass would report that as a `Hit`, so this nudges the body out. The body stays where it is unless the
    /// nudges reach a position that is completely clear.
    pub fn resolve_grazing(&mut self) {
        let gap = self.obstacles.gap;
        let mut position = self.position;
        let mut normals = [Vec2::ZERO; 2];
        for _ in 0..MAX_CONTACTS {
            match self.obstacles.deepest_real_overlap(position) {
                None => {
                    self.position = position;
                    return;
                }
                Some(hit) if hit.depth < gap => {
                    position += hit.normal * (hit.depth + gap / 8.0);
                    normals = [normals[1], hit.normal];
                }
                Some(_) => return,
            }
        }
        self.back_out_of_wedge(position, normals);
    }

    /// In a narrow wedge, such as that between a floor and a sloped ceiling, each nudge off one face goes into the
    /// other. The way out is along the bisector of the two normals, so this tries growing distances along that.
    fn back_out_of_wedge(&mut self, from: Vec2, [first, second]: [Vec2; 2]) {
        let Some(outward) = (first + second).try_normalize() else { return };
        let mut distance = self.obstacles.gap;
        while distance < self.obstacles.size / 2.0 {
            let mut position = from + outward * distance;
            // The bisector through `from` runs close to one face, so a nudge or two may still be needed.
            for _ in 0..3 {
                let Some(hit) = self.obstacles.deepest_real_overlap(position) else {
                    self.position = position;
                    return;
                };
                position +=
                    hit.normal * (hit.depth + self.obstacles.gap / 8.0).min(self.obstacles.gap);
            }
            distance *= 2.0;
        }
    }
}
