//! Shapes placed in the world.

use std::ops::Range;

use glam::Vec2;

use super::convex::Convex;
use super::point::{Point, point};
use super::shape::Geometry;
use crate::values::rect::Rect;
use crate::values::transform::Transform;

/// A shape with area, at a finite place.
#[derive(Clone, Debug)]
pub(crate) struct Body {
    pub shape: Geometry,
    pub transform: Transform,
    /// Holds the whole shape, with a little to spare for rounding.
    pub bounds: Rect,
}

impl Body {
    /// `None` if the result could collide with nothing.
    #[inline]
    pub fn new(shape: &Geometry, transform: Transform) -> Option<Self> {
        let local = shape.bounds()?;
        let scale = transform.scale.abs();
        let around =
            |half: Vec2| Rect { min: transform.position - half, max: transform.position + half };
        let bounds = match *shape {
            Geometry::Circle { radius } if scale != Vec2::ZERO => {
                around(Vec2::splat(radius * scale.max_element()))
            }
            _ if scale.min_element() == 0.0 => return None,
            Geometry::Capsule { radius, height } => {
                let (radius, half_spine) = capsule(radius, height, scale);
                around(transform.forward().perp().abs() * half_spine as f32 + radius as f32)
            }
            _ => {
                let turn = transform.forward();
                let place = |corner| transform.position + turn.rotate(corner * transform.scale);
                Rect::around(local.corners().map(place))?
            }
        };
        let bounds = bounds.grown(bounds.min.abs().max(bounds.max.abs()).max_element() * 1e-6);
        let is_finite = transform.is_finite() && bounds.size().is_finite();
        is_finite.then(|| Self { shape: shape.clone(), transform, bounds })
    }

    /// The centre and radius, if it is a circle.
    #[inline]
    pub(super) fn as_circle(&self) -> Option<(Point, f64)> {
        let Geometry::Circle { radius } = self.shape else { return None };
        let scale = self.transform.scale.abs().max_element();
        Some((self.transform.position.into(), f64::from(radius) * f64::from(scale)))
    }
}

/// The scaled radius, and half the distance between the centres of the caps.
fn capsule(radius: f32, height: f32, scale: Vec2) -> (f64, f64) {
    let radius = f64::from(radius) * f64::from(scale.x.abs());
    (radius, (f64::from(height) * f64::from(scale.y.abs()) / 2.0 - radius).max(0.0))
}

/// A body as convex pieces in world space. It is reused, so that placing allocates nothing.
#[derive(Debug, Default)]
pub(super) struct Pieces {
    corners: Vec<Point>,
    pieces: Vec<(Range<usize>, Extent)>,
    radius: f64,
}

/// A [`Rect`] of `f64`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent(Point, Point);

impl Extent {
    /// Whether `self` meets `other` when moved by any offset between `from` and `to`.
    pub fn may_meet(self, other: Self, from: Point, to: Point) -> bool {
        self.0.x + from.x.min(to.x) <= other.1.x
            && self.0.y + from.y.min(to.y) <= other.1.y
            && self.1.x + from.x.max(to.x) >= other.0.x
            && self.1.y + from.y.max(to.y) >= other.0.y
    }
}

impl Pieces {
    pub fn place(&mut self, body: &Body) {
        if let Some((center, radius)) = body.as_circle() {
            return self.place_point(center, radius);
        }
        let Transform { position, rotation, scale } = body.transform;
        let (sin, cos) = if rotation == 0.0 { (0.0, 1.0) } else { libm::sincos(rotation.into()) };
        let turn_and_move = |local: Point| Point::from(position) + local.rotated(point(cos, sin));
        let place = |local: &Point| {
            turn_and_move(point(local.x * f64::from(scale.x), local.y * f64::from(scale.y)))
        };
        let is_mirrored = (scale.x < 0.0) != (scale.y < 0.0);
        self.reset(0.0);
        match body.shape {
            Geometry::Circle { .. } => unreachable!("circles are placed above"),
            Geometry::Rect { size } => {
                let corners = Rect::from_center_size(Vec2::ZERO, size).corners().map(Point::from);
                self.push(corners.iter().map(place), is_mirrored);
            }
            Geometry::Capsule { radius, height } => {
                let (radius, half_spine) = capsule(radius, height, scale);
                let caps = [-half_spine, half_spine].map(|y| turn_and_move(point(0.0, y)));
                self.radius = radius;
                self.push(caps.into_iter().take(if half_spine > 0.0 { 2 } else { 1 }), false);
            }
            Geometry::Polygon(ref polygon) => {
                for piece in polygon.pieces() {
                    self.push(piece.iter().map(place), is_mirrored);
                }
            }
        }
    }

    pub fn place_point(&mut self, at: Point, radius: f64) {
        self.reset(radius);
        self.push([at].into_iter(), false);
    }

    fn reset(&mut self, radius: f64) {
        self.corners.clear();
        self.pieces.clear();
        self.radius = radius;
    }

    fn push(&mut self, corners: impl Iterator<Item = Point>, is_mirrored: bool) {
        let start = self.corners.len();
        self.corners.extend(corners);
        let corners = &mut self.corners[start..];
        if is_mirrored {
            corners.reverse();
        }
        let outermost = |pick: fn(f64, f64) -> f64| {
            corners.iter().fold(corners[0], |a, b| point(pick(a.x, b.x), pick(a.y, b.y)))
        };
        let margin = point(self.radius, self.radius);
        let extent = Extent(outermost(f64::min) - margin, outermost(f64::max) + margin);
        self.pieces.push((start..self.corners.len(), extent));
    }

    pub fn is_convex(&self) -> bool {
        self.pieces.len() == 1
    }

    pub fn iter(&self) -> impl Iterator<Item = (Convex<'_>, Extent)> {
        self.pieces.iter().map(|(range, extent)| {
            (Convex { corners: &self.corners[range.clone()], radius: self.radius }, *extent)
        })
    }
}
