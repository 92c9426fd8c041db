//! The narrow phase: exact intersection tests, ray casts and shape casts between two placed shapes.
//!
//! Throughout, the `mover` is the shape that is cast or pushed out, and the `target` is the one that stays still.

use glam::Vec2;

use super::compound::Piece;
use super::convex::{Convex, LineInterval};
use super::placed_shape::{Aabb, Pieces, PlacedShape};
use crate::math::point::Point;

/// The contact between two intersecting shapes. Moving the first by `normal * depth` separates them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Manifold {
    pub normal: Vec2,
    pub depth: f32,
    pub point: Vec2,
}

/// The first contact of a ray or a moving shape with a target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Impact {
    pub distance: f32,
    /// The penetration depth if a cast shape starts inside the target, and otherwise zero.
    pub depth: f32,
    pub normal: Vec2,
    pub point: Vec2,
    /// What was hit, if the target is a compound.
    pub piece: Option<Piece>,
}

/// The path of a ray cast or shape cast: a straight move along a unit direction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sweep {
    pub origin: Vec2,
    pub(super) direction: Point,
    pub length: f32,
}

impl Sweep {
    /// Returns `None` if the direction is zero, the origin or direction is not finite, or the length is negative or
    /// NaN. The length may be infinite.
    pub fn new(origin: Vec2, direction: Vec2, length: f32) -> Option<Self> {
        let direction = Point::from(direction).normalized()?;
        (origin.is_finite() && length >= 0.0).then_some(Self { origin, direction, length })
    }

    pub fn direction(&self) -> Vec2 {
        self.direction.to_vec2()
    }
}

/// Where a cast enters one piece of a compound.
#[derive(Clone, Copy, Debug)]
pub(super) struct PieceHit {
    pub piece: Piece,
    pub distance: f64,
    pub normal: Point,
    pub point: Point,
}

/// The buffers of the tests, which are kept between calls to avoid allocation.
#[derive(Debug, Default)]
pub(crate) struct NarrowPhase {
    pub(super) mover: Pieces,
    pub(super) target: Pieces,
    /// If the target is part of a compound, the name of each of its pieces, and those that a cast has entered.
    pub(super) target_names: Vec<Piece>,
    pub(super) hits: Vec<PieceHit>,
    /// The corners of the Minkowski difference of the current pair of pieces.
    pub(super) difference: Vec<Point>,
    /// The candidate directions of `min_translation_of_all`.
    directions: Vec<Point>,
}

/// Returns the penetration depth up to which two shapes count as touching, not intersecting. Positions are `f32`, so a
/// shape that was pushed out of another can still be inside it by this much.
#[inline]
pub(super) fn touching_tolerance(a: &PlacedShape, b: &PlacedShape) -> f64 {
    let from_origin = a.transform.position.abs().max(b.transform.position.abs()).max_element();
    let size = a.bounds.size().max_element().min(b.bounds.size().max_element());
    2.0 * f64::from(f32::EPSILON) * (f64::from(from_origin) + f64::from(size))
}

/// The deepest intersection of one piece with another.
#[derive(Clone, Copy)]
pub(super) struct Penetration {
    pub normal: Point,
    pub depth: f64,
    pub point: Point,
    /// The index of the target's piece.
    pub target: usize,
}

impl NarrowPhase {
    /// Returns the contact between `a` and `b`, or `None` if they are apart or only touch. Two circles take a fast
    /// path.
    #[inline(always)]
    pub fn manifold(&mut self, a: &PlacedShape, b: &PlacedShape) -> Option<Manifold> {
        let penetration = match (a.as_circle(), b.as_circle()) {
            (Some((center, radius)), Some((other, other_radius))) => {
                let (delta, reach) = (center - other, radius + other_radius);
                if delta.dot(delta) >= reach * reach {
                    return None;
                }
                let distance = delta.length();
                let normal = if distance > 0.0 { delta * (1.0 / distance) } else { Point::UP };
                let depth = reach - distance;
                // The contact point is the middle of the overlap, or the centre of a circle that is wholly inside the
                // other.
                let point = center - normal * (radius - depth.min(2.0 * radius) / 2.0);
                let point = if depth > 2.0 * other_radius { other } else { point };
                if depth > touching_tolerance(a, b) {
                    Penetration { normal, depth, point, target: 0 }
                } else {
                    return None;
                }
            }
            _ => self.general_penetration(a, b)?,
        };
        let Penetration { normal, depth, point, .. } = penetration;
        Some(Manifold { normal: normal.to_vec2(), depth: depth as f32, point: point.to_vec2() })
    }

    /// Finds the penetration of any two shapes through the Minkowski differences of their convex pieces.
    fn general_penetration(&mut self, a: &PlacedShape, b: &PlacedShape) -> Option<Penetration> {
        if !a.bounds.meets(&b.bounds) || !a.may_overlap(b) {
            return None;
        }
        self.mover.place(a);
        self.target.place(b);
        let tolerance = touching_tolerance(a, b);
        let penetration = self.deepest_penetration(Point::ZERO, tolerance)?;
        // No translation that separates the whole shapes is shorter than the deepest pair's, so if that one clears
        // every other pair too, it is the answer.
        let is_convex = self.mover.is_convex() && self.target.is_convex();
        if is_convex
            || self.deepest_penetration(penetration.normal * penetration.depth, tolerance).is_none()
        {
            return Some(penetration);
        }
        let (normal, depth) = self.min_translation_of_all(penetration.normal, tolerance);
        Some(Penetration { normal, depth, ..penetration })
    }

    /// Calls `visit` with `[mover, target, Minkowski difference]` and the target's index, for each pair of pieces whose
    /// AABBs may overlap while the mover's offset goes from `from` to `to`.
    fn for_each_pair(
        &mut self,
        from: Point,
        to: Point,
        mut visit: impl FnMut([Convex<'_>; 3], usize),
    ) {
        for (mover, aabb) in self.mover.iter() {
            for (index, (target, theirs)) in self.target.iter().enumerate() {
                if aabb.may_overlap(theirs, from, to) {
                    let difference = target.minkowski_difference(mover, &mut self.difference);
                    visit([mover, target, difference], index);
                }
            }
        }
    }

    /// Returns the deepest penetration among all pairs of pieces with the mover moved by `offset`, or `None` if none is
    /// deeper than `tolerance`.
    pub(super) fn deepest_penetration(
        &mut self,
        offset: Point,
        tolerance: f64,
    ) -> Option<Penetration> {
        let mut deepest: Option<Penetration> = None;
        self.for_each_pair(offset, offset, |[mover, target, difference], index| {
            let (normal, depth) = difference.min_translation(offset);
            if depth > deepest.map_or(tolerance, |penetration| penetration.depth) {
                deepest = Some(Penetration {
                    normal,
                    depth,
                    point: contact_point(mover, offset, target, normal),
                    target: index,
                });
            }
        });
        deepest
    }

    /// Approximates the minimum translation vector of concave shapes, as a direction and a distance.
    ///
    /// It tries several directions and keeps the one that clears every piece soonest. The candidates are the separating
    /// direction and the face normals of each intersecting pair, and the direction in which repeatedly resolving the
    /// deepest penetration leads. The last of these finds the way out of a concave corner.
    pub(super) fn min_translation_of_all(
        &mut self,
        first_guess: Point,
        tolerance: f64,
    ) -> (Point, f64) {
        const MAX_PUSHES: usize = 24;
        let mut directions = std::mem::take(&mut self.directions);
        directions.clear();
        self.for_each_pair(Point::ZERO, Point::ZERO, |[.., difference], _| {
            let (normal, depth) = difference.min_translation(Point::ZERO);
            if depth > tolerance {
                directions.push(normal);
                directions.extend(difference.edges().map(|(.., normal)| normal));
            }
        });
        let mut pushed = Point::ZERO;
        for _ in 0..MAX_PUSHES {
            let Some(penetration) = self.deepest_penetration(pushed, tolerance) else { break };
            pushed = pushed + penetration.normal * penetration.depth;
        }
        directions.extend(pushed.normalized());

        let mut best = (first_guess, self.distance_to_clear(first_guess, f64::INFINITY, tolerance));
        for (index, &direction) in directions.iter().enumerate() {
            // Tiles give the same few directions many times over.
            if directions[..index.min(16)].contains(&direction) {
                continue;
            }
            let distance = self.distance_to_clear(direction, best.1, tolerance);
            if distance < best.1 {
                best = (direction, distance);
            }
        }
        self.directions = directions;
        best
    }

    /// Returns how far the mover must go along `direction` to be clear of every piece. Leaving one piece can enter
    /// another, so it repeats until nothing intersects, or stops early once it has reached `max_distance`.
    fn distance_to_clear(&mut self, direction: Point, max_distance: f64, tolerance: f64) -> f64 {
        let mut distance = 0.0;
        loop {
            let (reached, offset) = (distance, direction * distance);
            self.for_each_pair(offset, offset, |[.., difference], _| {
                if difference.min_translation(offset).1 > tolerance
                    && let Some(interval) = difference.clip_line(Point::ZERO, direction, 0.0)
                {
                    distance = interval.exit.max(distance);
                }
            });
            if distance == reached || distance >= max_distance {
                return distance;
            }
        }
    }

    /// Casts a ray against `body`. A ray that starts inside hits at distance zero. A ray that runs along an edge hits
    /// it, so that none slips through the seam between two shapes.
    pub fn raycast(&mut self, ray: &Sweep, body: &PlacedShape) -> Option<Impact> {
        let tolerance = 2.0 * f64::from(f32::EPSILON * ray.origin.abs().max_element());
        let (origin, margin) = (Point::from(ray.origin), tolerance * 1e-3);
        let (distance, normal) = if let Some((center, radius)) = body.as_circle() {
            // The same steps as below, for one piece whose Minkowski difference has one corner.
            let path = ray.direction * f64::from(ray.length.min(f32::MAX));
            if !Aabb::around(origin, 0.0).may_overlap(
                Aabb::around(center, radius),
                Point::ZERO,
                path,
            ) {
                return None;
            }
            let difference = Convex { corners: &[center + -origin], radius };
            let hit = entry_into(difference, ray, tolerance, margin)?;
            (hit.enter, hit.normal)
        } else {
            self.mover.place_point(origin, 0.0);
            self.target.place(body);
            let (distance, normal, _) = self.first_impact(ray, tolerance, margin, false)?;
            (distance, normal)
        };
        let normal = if distance < -tolerance { -ray.direction } else { normal };
        let distance = distance.max(0.0);
        let point = (Point::from(ray.origin) + ray.direction * distance).to_vec2();
        Some(Impact {
            distance: distance as f32,
            depth: 0.0,
            normal: normal.to_vec2(),
            point,
            piece: None,
        })
    }

    /// Casts `mover` along `sweep` against `body`. Shapes that already intersect hit at distance zero. A shape that
    /// only slides along `body`, or moves away from touching it, does not hit.
    pub fn shape_cast(
        &mut self,
        mover: &PlacedShape,
        sweep: &Sweep,
        body: &PlacedShape,
    ) -> Option<Impact> {
        if let Some(Manifold { normal, point, depth }) = self.manifold(mover, body) {
            return Some(Impact { distance: 0.0, depth, normal, point, piece: None });
        }
        self.mover.place(mover);
        self.target.place(body);
        let tolerance = touching_tolerance(mover, body);
        let (distance, normal, point) = self.first_impact(sweep, 0.0, -tolerance, true)?;
        let distance = distance.max(0.0) as f32;
        Some(Impact {
            distance,
            depth: 0.0,
            normal: normal.to_vec2(),
            point: point.to_vec2(),
            piece: None,
        })
    }

    /// Returns the distance, normal and point at which the mover first enters a piece of the target, by casting a ray
    /// against each Minkowski difference with `entry_into`. The point is zero unless `needs_point`.
    fn first_impact(
        &mut self,
        sweep: &Sweep,
        min_exit: f64,
        margin: f64,
        needs_point: bool,
    ) -> Option<(f64, Point, Point)> {
        let (direction, length) = (sweep.direction, f64::from(sweep.length.min(f32::MAX)));
        let mut first: Option<(f64, Point, Point)> = None;
        self.for_each_pair(Point::ZERO, direction * length, |[mover, target, difference], _| {
            if let Some(hit) = entry_into(difference, sweep, min_exit, margin)
                && first.is_none_or(|first| hit.enter < first.0)
            {
                let point = if needs_point {
                    contact_point(mover, direction * hit.enter.max(0.0), target, hit.normal)
                } else {
                    Point::ZERO
                };
                first = Some((hit.enter, hit.normal, point));
            }
        });
        first
    }
}

/// Returns where a ray from the origin enters a Minkowski difference, if it does within the sweep's length.
///
/// The difference is first grown by `margin`: a positive margin makes a graze a hit, and a negative one makes it a miss.
/// If the ray leaves it at or before the distance `min_exit`, that is a miss too.
pub(super) fn entry_into(
    difference: Convex<'_>,
    sweep: &Sweep,
    min_exit: f64,
    margin: f64,
) -> Option<LineInterval> {
    let rough = difference.clip_line(Point::ZERO, sweep.direction, margin)?;
    if rough.exit <= min_exit {
        return None;
    }
    // The exact outline gives the exact distance, unless the line only grazes it.
    let exact = difference.clip_line(Point::ZERO, sweep.direction, 0.0);
    let hit = exact.filter(|exact| exact.normal.dot(rough.normal) > 0.99).unwrap_or(rough);
    (hit.enter as f32 <= sweep.length).then_some(hit)
}

/// Returns the middle of the region where two pieces overlap, with `mover` moved by `offset`. `normal` points from
/// `target` to `mover`.
///
/// Along the normal, the point is halfway through the overlap. Along the tangent, it is the middle of the interval that
/// the two facing corners or edges share.
pub(super) fn contact_point(
    mover: Convex<'_>,
    offset: Point,
    target: Convex<'_>,
    normal: Point,
) -> Point {
    let tangent = normal.outward();
    let (top, [target_min, target_max]) = target.support_feature(normal);
    let (reach, span) = mover.support_feature(-normal);
    let [max, min] = span.map(|x| offset.dot(tangent) - x);
    // If one piece is wholly inside the other, the overlap ends at its far side and not at the other's face.
    let top = top.min(mover.support(normal) + mover.radius + offset.dot(normal));
    let bottom = (offset.dot(normal) - reach).max(-(target.support(-normal) + target.radius));
    normal * ((top + bottom) / 2.0) + tangent * ((min.max(target_min) + max.min(target_max)) / 2.0)
}
