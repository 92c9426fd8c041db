//! The primitives of the narrow phase: Minkowski difference, minimum translation, line clipping and support functions,
//! on convex outlines grown by a radius.

use crate::math::point::{Point, fast_max, fast_min};

/// A convex outline grown by a radius. The corners run clockwise on screen. A circle has one corner, and a capsule has
/// two.
#[derive(Clone, Copy)]
pub(super) struct Convex<'a> {
    pub corners: &'a [Point],
    pub radius: f64,
}

/// The part of a line that lies inside a shape, as signed distances from the line's origin.
pub(super) struct LineInterval {
    pub enter: f64,
    pub exit: f64,
    /// The outward normal where the line enters.
    pub normal: Point,
}

impl<'a> Convex<'a> {
    /// Returns the Minkowski difference `self - mover`: every offset by which `mover` could be moved and then intersect
    /// `self`. Its corners are stored in `scratch`.
    pub fn minkowski_difference<'s>(
        self,
        mover: Convex<'_>,
        scratch: &'s mut Vec<Point>,
    ) -> Convex<'s> {
        // This merges the edges of `self` and of the negated `mover` by angle, in linear time. Both outlines are walked
        // from their topmost corner, and each step takes the edge with the smaller angle, or both if they are parallel.
        let (n, m) = (self.corners.len(), mover.corners.len());
        let (top, mover_top) = (topmost(self.corners, 1.0), topmost(mover.corners, -1.0));
        let wrapped =
            |index: usize, count: usize| if index < count { index } else { index - count };
        let ours = |i: usize| self.corners[wrapped(top + i, n)];
        let theirs = |j: usize| -mover.corners[wrapped(mover_top + j, m)];
        let edge_count = |corners| if corners > 1 { corners } else { 0 };
        let (mut i, mut j) = (0, 0);
        scratch.clear();
        loop {
            let corner = ours(i) + theirs(j);
            if scratch.last() != Some(&corner) && scratch.first() != Some(&corner) {
                scratch.push(corner);
            }
            let order = match (i < edge_count(n), j < edge_count(m)) {
                (true, true) => compare_angles(ours(i + 1) - ours(i), theirs(j + 1) - theirs(j)),
                (true, false) => 1.0,
                (false, true) => -1.0,
                (false, false) => break,
            };
            i += usize::from(order >= 0.0);
            j += usize::from(order <= 0.0);
        }
        Convex { corners: scratch, radius: self.radius + mover.radius }
    }

    /// Yields each edge as its start, its end and its outward unit normal. Edges of zero length are skipped.
    pub fn edges(self) -> impl Iterator<Item = (Point, Point, Point)> + 'a {
        let ends = self.corners[1..].iter().chain(&self.corners[..1]);
        (self.corners.iter().zip(ends))
            .filter_map(|(&from, &to)| Some((from, to, (to - from).normalized()?.outward())))
    }

    /// Returns the shortest move that takes the point `at` to the shape's surface, as the outward direction and the
    /// penetration depth. The depth is negative if the point is outside.
    pub fn min_translation(self, at: Point) -> (Point, f64) {
        // The loop finds the face of greatest separation, which decides for a point inside the outline, and the nearest
        // point of the outline, which decides for a point outside.
        let mut face = Point::UP;
        let mut separation = f64::NEG_INFINITY;
        let mut from_nearest = at - self.corners[0];
        for (from, to, normal) in self.edges() {
            let (offset, edge) = (at - from, to - from);
            if offset.dot(normal) > separation {
                face = normal;
                separation = offset.dot(normal);
            }
            let away = offset - edge * (offset.dot(edge) / edge.dot(edge)).clamp(0.0, 1.0);
            if away.dot(away) < from_nearest.dot(from_nearest) {
                from_nearest = away;
            }
        }
        let distance = from_nearest.length();
        // Nearer than this, the direction from the outline is rounding noise.
        let noise = (at - self.corners[0]).length() * 1e-10;
        if self.corners.len() > 2 && separation < -noise {
            (face, self.radius - separation)
        } else if distance <= noise {
            (face, self.radius)
        } else {
            (from_nearest * (1.0 / distance), self.radius - distance)
        }
    }

    /// Clips the infinite line through `origin` along the unit vector `direction` to the shape grown by `margin`. A
    /// negative margin shrinks the shape. Returns `None` if the line misses.
    pub fn clip_line(self, origin: Point, direction: Point, margin: f64) -> Option<LineInterval> {
        let interval = if self.radius + margin > 0.0 && self.radius > 0.0 {
            self.clip_to_rounded(origin, direction, self.radius + margin)
        } else {
            self.clip_to_polygon(origin, direction, self.radius + margin)?
        };
        (interval.enter < interval.exit).then_some(interval)
    }

    /// Clips a line against the half-plane of each edge, moved outward by `margin` (Cyrus-Beck clipping).
    fn clip_to_polygon(self, origin: Point, direction: Point, margin: f64) -> Option<LineInterval> {
        if self.corners.len() < 3 {
            return None;
        }
        let mut interval =
            LineInterval { enter: f64::NEG_INFINITY, exit: f64::INFINITY, normal: -direction };
        for (from, _, normal) in self.edges() {
            let (separation, slope) = ((origin - from).dot(normal) - margin, direction.dot(normal));
            let distance = -separation / slope;
            if slope > 0.0 {
                interval.exit = interval.exit.min(distance);
            } else if slope == 0.0 && separation > 0.0 {
                return None;
            } else if slope < 0.0 && distance > interval.enter {
                interval.enter = distance;
                interval.normal = normal;
            }
        }
        Some(interval)
    }

    /// Intersects a line with each edge moved outward by `radius`, and with a circle around each corner. If the line
    /// misses them all, the interval is empty: `enter` is greater than `exit`.
    fn clip_to_rounded(self, origin: Point, direction: Point, radius: f64) -> LineInterval {
        let mut interval =
            LineInterval { enter: f64::INFINITY, exit: f64::NEG_INFINITY, normal: -direction };
        let mut add_crossing = |distance: f64, normal: Point| {
            if distance < interval.enter {
                interval.enter = distance;
                interval.normal = normal;
            }
            interval.exit = interval.exit.max(distance);
        };
        if self.corners.len() > 1 {
            for (from, to, normal) in self.edges() {
                let (offset, edge) = (origin - from, to - from);
                let distance = (radius - offset.dot(normal)) / direction.dot(normal);
                if (0.0..=edge.dot(edge)).contains(&(offset + direction * distance).dot(edge)) {
                    add_crossing(distance, normal);
                }
            }
        }
        for &corner in self.corners {
            let offset = origin - corner;
            let lateral = offset.cross(direction);
            if lateral.abs() < radius {
                let half_chord = (radius * radius - lateral * lateral).sqrt();
                for distance in [-half_chord, half_chord].map(|half| half - offset.dot(direction)) {
                    add_crossing(distance, (offset + direction * distance) * (1.0 / radius));
                }
            }
        }
        interval
    }

    /// The support function of the outline: how far the corners extend along `direction`, without the radius.
    pub fn support(self, direction: Point) -> f64 {
        self.corners.iter().map(|corner| corner.dot(direction)).fold(f64::MIN, fast_max)
    }

    /// Finds the corner or edge that is furthest along `direction`. Returns how far the shape extends that way, with
    /// the radius, and the interval that the feature covers along the tangent `direction.outward()`.
    pub fn support_feature(self, direction: Point) -> (f64, [f64; 2]) {
        let reach = self.support(direction);
        let spokes = self.corners.iter().map(|&corner| corner - self.corners[0]);
        let size = spokes.map(|spoke| spoke.dot(spoke)).fold(0.0, fast_max).sqrt();
        let foremost = self.corners.iter().filter(|c| c.dot(direction) >= reach - size * 1e-6);
        let across = foremost.map(|corner| corner.dot(direction.outward()));
        let span =
            across.fold([f64::MAX, f64::MIN], |[min, max], x| [fast_min(min, x), fast_max(max, x)]);
        (reach + self.radius, span)
    }
}

/// Returns the index of the topmost corner, or the leftmost of several, after multiplying every corner by `sign`.
fn topmost(corners: &[Point], sign: f64) -> usize {
    let key = |index: usize| (corners[index].y * sign, corners[index].x * sign);
    (1..corners.len()).fold(0, |best, index| if key(index) < key(best) { index } else { best })
}

/// Compares the angles of two edges, measured clockwise from +x. The result is positive if `a` has the smaller angle,
/// negative if `b` has, and zero if they point the same way.
fn compare_angles(a: Point, b: Point) -> f64 {
    let in_second_half = |edge: Point| edge.y < 0.0 || (edge.y == 0.0 && edge.x < 0.0);
    match (in_second_half(a), in_second_half(b)) {
        (false, true) => 1.0,
        (true, false) => -1.0,
        _ => a.cross(b),
    }
}
