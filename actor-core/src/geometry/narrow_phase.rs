//! The exact tests: how deep two bodies are in each other, and when a moving one first hits.

use glam::Vec2;

use super::convex::Convex;
use super::placed_shape::{Pieces, PlacedShape};
use super::point::Point;

/// How two bodies intersect. Moving the first by `normal * depth` separates them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Manifold {
    pub normal: Vec2,
    pub depth: f32,
    pub point: Vec2,
}

/// Where a sweep first meets a body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Impact {
    pub distance: f32,
    /// How far inside the body a shape starts.
    pub depth: f32,
    pub normal: Vec2,
    pub point: Vec2,
}

/// A straight move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sweep {
    pub origin: Vec2,
    direction: Point,
    pub length: f32,
}

impl Sweep {
    /// `None` if it has no direction, or a number makes no sense. The length may be infinite.
    pub fn new(origin: Vec2, direction: Vec2, length: f32) -> Option<Self> {
        let direction = Point::from(direction).normalized()?;
        (origin.is_finite() && length >= 0.0).then_some(Self { origin, direction, length })
    }

    pub fn direction(&self) -> Vec2 {
        self.direction.to_vec2()
    }
}

/// Scratch space for the tests.
#[derive(Debug, Default)]
pub(crate) struct NarrowPhase {
    mover: Pieces,
    target: Pieces,
    difference: Vec<Point>,
    directions: Vec<Point>,
}

/// The depth up to which two bodies only touch. Positions are `f32`, so a body that was pushed out
/// of another can still be inside it by this much.
#[inline]
fn touching_tolerance(a: &PlacedShape, b: &PlacedShape) -> f64 {
    let from_origin = a.transform.position.abs().max(b.transform.position.abs()).max_element();
    let size = a.bounds.size().max_element().min(b.bounds.size().max_element());
    2.0 * f64::from(f32::EPSILON) * (f64::from(from_origin) + f64::from(size))
}

/// The deepest intersection of one piece with another.
#[derive(Clone, Copy)]
struct Penetration {
    normal: Point,
    depth: f64,
    point: Point,
}

impl NarrowPhase {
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
                let point = center - normal * (radius - depth.min(2.0 * radius) / 2.0);
                let point = if depth > 2.0 * other_radius { other } else { point };
                (depth > touching_tolerance(a, b)).then_some(Penetration {
                    normal,
                    depth,
                    point,
                })?
            }
            _ => self.general_penetration(a, b)?,
        };
        let Penetration { normal, depth, point } = penetration;
        Some(Manifold { normal: normal.to_vec2(), depth: depth as f32, point: point.to_vec2() })
    }

    fn general_penetration(&mut self, a: &PlacedShape, b: &PlacedShape) -> Option<Penetration> {
        if !a.bounds.meets(&b.bounds) || !a.may_overlap(b) {
            return None;
        }
        self.mover.place(a);
        self.target.place(b);
        let tolerance = touching_tolerance(a, b);
        let penetration = self.deepest_penetration(Point::ZERO, tolerance)?;
        // No way out of the whole can be shorter than the way out of one piece.
        let is_convex = self.mover.is_convex() && self.target.is_convex();
        if is_convex
            || self.deepest_penetration(penetration.normal * penetration.depth, tolerance).is_none()
        {
            return Some(penetration);
        }
        let (normal, depth) = self.min_translation_of_all(penetration.normal, tolerance);
        Some(Penetration { normal, depth, ..penetration })
    }

    /// Visits each pair of pieces that may meet while the mover is offset by `from` to `to`, with
    /// their difference.
    fn for_each_pair(&mut self, from: Point, to: Point, mut visit: impl FnMut([Convex<'_>; 3])) {
        for (mover, aabb) in self.mover.iter() {
            for (target, _) in self.target.iter().filter(|(_, e)| aabb.may_overlap(*e, from, to)) {
                visit([mover, target, target.minkowski_difference(mover, &mut self.difference)]);
            }
        }
    }

    fn deepest_penetration(&mut self, offset: Point, tolerance: f64) -> Option<Penetration> {
        let mut deepest: Option<Penetration> = None;
        self.for_each_pair(offset, offset, |[mover, target, difference]| {
            let (normal, depth) = difference.min_translation(offset);
            if depth > deepest.map_or(tolerance, |penetration| penetration.depth) {
                deepest = Some(Penetration {
                    normal,
                    depth,
                    point: contact_point(mover, offset, target, normal),
                });
            }
        });
        deepest
    }

    /// The shortest of several moves that each clear every piece: across each face that is cut, and
    /// toward where repeated pushing leads, which finds the way out of a corner.
    fn min_translation_of_all(&mut self, first_guess: Point, tolerance: f64) -> (Point, f64) {
        const MAX_PUSHES: usize = 24;
        let mut directions = std::mem::take(&mut self.directions);
        directions.clear();
        self.for_each_pair(Point::ZERO, Point::ZERO, |[.., difference]| {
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
        for &direction in &directions {
            let distance = self.distance_to_clear(direction, best.1, tolerance);
            if distance < best.1 {
                best = (direction, distance);
            }
        }
        self.directions = directions;
        best
    }

    /// How far the mover must go to be clear of every piece, or some distance past `max_distance`.
    fn distance_to_clear(&mut self, direction: Point, max_distance: f64, tolerance: f64) -> f64 {
        let mut distance = 0.0;
        loop {
            let (reached, offset) = (distance, direction * distance);
            self.for_each_pair(offset, offset, |[.., difference]| {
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

    /// A ray that runs along an edge hits it, so that none slips through the seam of two shapes.
    pub fn raycast(&mut self, ray: &Sweep, body: &PlacedShape) -> Option<Impact> {
        self.mover.place_point(ray.origin.into(), 0.0);
        self.target.place(body);
        let tolerance = 2.0 * f64::from(f32::EPSILON * ray.origin.abs().max_element());
        let (distance, normal, _) = self.first_impact(ray, tolerance, tolerance * 1e-3)?;
        let normal = if distance < -tolerance { -ray.direction } else { normal };
        let distance = distance.max(0.0);
        let point = (Point::from(ray.origin) + ray.direction * distance).to_vec2();
        Some(Impact { distance: distance as f32, depth: 0.0, normal: normal.to_vec2(), point })
    }

    /// A shape that only slides along another, or moves off it, does not hit it.
    pub fn shape_cast(
        &mut self,
        mover: &PlacedShape,
        sweep: &Sweep,
        body: &PlacedShape,
    ) -> Option<Impact> {
        if let Some(Manifold { normal, point, depth }) = self.manifold(mover, body) {
            return Some(Impact { distance: 0.0, depth, normal, point });
        }
        self.mover.place(mover);
        self.target.place(body);
        let tolerance = touching_tolerance(mover, body);
        let (distance, normal, point) = self.first_impact(sweep, 0.0, -tolerance)?;
        let distance = distance.max(0.0) as f32;
        Some(Impact { distance, depth: 0.0, normal: normal.to_vec2(), point: point.to_vec2() })
    }

    /// The distance, normal and point at which the mover first enters a piece. A piece counts if,
    /// grown by `margin`, it holds the mover somewhere beyond `min_exit`.
    fn first_impact(
        &mut self,
        sweep: &Sweep,
        min_exit: f64,
        margin: f64,
    ) -> Option<(f64, Point, Point)> {
        let (direction, length) = (sweep.direction, f64::from(sweep.length.min(f32::MAX)));
        let mut first: Option<(f64, Point, Point)> = None;
        self.for_each_pair(Point::ZERO, direction * length, |[mover, target, difference]| {
            let Some(rough) = difference.clip_line(Point::ZERO, direction, margin) else { return };
            if rough.exit <= min_exit {
                return;
            }
            // The exact outline gives the exact distance, unless the line only grazes it.
            let exact = difference.clip_line(Point::ZERO, direction, 0.0);
            let hit = exact.filter(|exact| exact.normal.dot(rough.normal) > 0.99).unwrap_or(rough);
            if hit.enter as f32 <= sweep.length && first.is_none_or(|first| hit.enter < first.0) {
                let point =
                    contact_point(mover, direction * hit.enter.max(0.0), target, hit.normal);
                first = Some((hit.enter, hit.normal, point));
            }
        });
        first
    }
}

/// The middle of where two pieces meet. `normal` points from `target` to `mover`.
fn contact_point(mover: Convex<'_>, offset: Point, target: Convex<'_>, normal: Point) -> Point {
    let tangent = normal.outward();
    let (top, [target_min, target_max]) = target.support_feature(normal);
    let (reach, span) = mover.support_feature(-normal);
    let [max, min] = span.map(|x| offset.dot(tangent) - x);
    // A piece that is swallowed whole ends before the other's face does.
    let top = top.min(mover.support(normal) + mover.radius + offset.dot(normal));
    let bottom = (offset.dot(normal) - reach).max(-(target.support(-normal) + target.radius));
    normal * ((top + bottom) / 2.0) + tangent * ((min.max(target_min) + max.min(target_max)) / 2.0)
}
