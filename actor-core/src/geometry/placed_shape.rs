//! Shapes in world space: their bounding boxes for the broad phase, and their convex pieces for the narrow phase.

use std::ops::Range;

use glam::Vec2;

use super::convex::Convex;
use super::shape::Geometry;
use crate::math::point::{Point, fast_max, fast_min, point};
use crate::math::rect::Rect;
use crate::math::transform::Transform;

/// A shape with a world transform. It always has area, and its transform is finite.
#[derive(Clone, Debug)]
pub(crate) struct PlacedShape {
    pub shape: Geometry,
    pub transform: Transform,
    /// The world-space AABB, padded slightly to allow for rounding.
    pub bounds: Rect,
    /// The cached cosine and sine of the rotation. They are not updated for a circle.
    cos_sin: Point,
}

impl PlacedShape {
    /// Returns `None` if the shape has no area under this transform, or a number is not finite.
    pub fn new(shape: &Geometry, transform: Transform) -> Option<Self> {
        shape.bounds()?;
        let mut placed = Self {
            shape: shape.clone(),
            transform: Transform::IDENTITY,
            bounds: Rect::default(),
            cos_sin: point(1.0, 0.0),
        };
        placed.move_to(transform).then_some(placed)
    }

    /// Sets the transform and updates the AABB. Returns false if the shape now has no area or is not finite, in which
    /// case the caller must drop it.
    #[inline(always)]
    pub fn move_to(&mut self, transform: Transform) -> bool {
        let (center, half) = match self.shape {
            Geometry::Circle { radius } => {
                (transform.position, Vec2::splat(radius * transform.scale.abs().max_element()))
            }
            _ => self.update_rotation(&transform),
        };
        let reach = half + (center.abs() + half).max_element() * 1e-6;
        self.transform = transform;
        self.bounds = Rect { min: center - reach, max: center + reach };
        let is_finite = transform.is_finite() && self.bounds.size().is_finite();
        is_finite && half != Vec2::ZERO
    }

    /// Updates `cos_sin` for a new transform, and returns the centre and half extents of the new AABB. The half extents
    /// are zero if a zero scale flattens the shape.
    fn update_rotation(&mut self, transform: &Transform) -> (Vec2, Vec2) {
        if transform.rotation != self.transform.rotation {
            let (sin, cos) = libm::sincos(transform.rotation.into());
            self.cos_sin = point(cos, sin);
        }
        let (cos_sin, scale) = (self.cos_sin.to_vec2(), transform.scale);
        let (center, half, radius) = self.oriented_box(transform);
        let half = cos_sin.abs() * half.x + cos_sin.perp().abs() * half.y + radius;
        (center, if scale.x == 0.0 || scale.y == 0.0 { Vec2::ZERO } else { half })
    }

    /// Returns the centre, half extents and radius of a rounded oriented bounding box (OBB). The box contains the shape
    /// once it is rotated by `cos_sin` and grown by the radius.
    #[inline]
    fn oriented_box(&self, &Transform { position, scale, .. }: &Transform) -> (Vec2, Vec2, f32) {
        match self.shape {
            Geometry::Circle { radius } => {
                (position, Vec2::ZERO, radius * scale.abs().max_element())
            }
            Geometry::Rect { size } => (position, size * 0.5 * scale.abs(), 0.0),
            Geometry::Capsule { radius, height } => {
                let (radius, half_spine) = capsule(radius, height, scale);
                (position, Vec2::new(0.0, half_spine as f32), radius as f32)
            }
            Geometry::Polygon(ref polygon) => {
                let local = polygon.bounds().unwrap_or_default();
                let center = position + self.cos_sin.to_vec2().rotate(local.center() * scale);
                (center, local.size() * 0.5 * scale.abs(), 0.0)
            }
            Geometry::Compound { .. } => (position, Vec2::ZERO, 0.0),
        }
    }

    /// A conservative separating axis test on the two OBBs: false means that the shapes are certainly apart. It rejects
    /// many pairs of rotated shapes whose AABBs overlap.
    pub(super) fn may_overlap(&self, other: &Self) -> bool {
        let [(center, half, radius), (other_center, other_half, other_radius)] =
            [self, other].map(|placed| placed.oriented_box(&placed.transform));
        let (cos_sin, other_cos_sin) = (self.cos_sin.to_vec2(), other.cos_sin.to_vec2());
        let (cos, sin) = (cos_sin.dot(other_cos_sin).abs(), cos_sin.perp_dot(other_cos_sin).abs());
        let magnitude = (center.abs() + other_center.abs() + half + other_half).element_sum();
        let margin = (radius + other_radius) * 1.0001 + magnitude * 1e-5;
        let delta = other_center - center;
        let is_separated = |cos_sin: Vec2, own: Vec2, theirs: Vec2| {
            let reach = own + theirs * cos + Vec2::new(theirs.y, theirs.x) * sin + margin;
            (delta.dot(cos_sin).abs() > reach.x) | (cos_sin.perp_dot(delta).abs() > reach.y)
        };
        !(is_separated(cos_sin, half, other_half) | is_separated(other_cos_sin, other_half, half))
    }

    /// Returns the world-space centre and radius, if the shape is a circle.
    #[inline]
    pub(super) fn as_circle(&self) -> Option<(Point, f64)> {
        let Geometry::Circle { radius } = self.shape else { return None };
        let scale = self.transform.scale.abs().max_element();
        Some((self.transform.position.into(), f64::from(radius) * f64::from(scale)))
    }
}

/// Returns a capsule's scaled radius, and half the distance between the centres of its caps.
fn capsule(radius: f32, height: f32, scale: Vec2) -> (f64, f64) {
    let radius = f64::from(radius) * f64::from(scale.x.abs());
    (radius, (f64::from(height) * f64::from(scale.y.abs()) / 2.0 - radius).max(0.0))
}

/// A shape as convex pieces in world space. The buffers are reused, so that placing a shape seldom allocates.
#[derive(Debug, Default)]
pub(super) struct Pieces {
    corners: Vec<Point>,
    /// Each piece's range in `corners`, its AABB, and the radius that it is grown by.
    pieces: Vec<(Range<usize>, Aabb, f64)>,
}

/// An axis-aligned bounding box in double precision.
#[derive(Clone, Copy, Debug)]
pub(super) struct Aabb {
    min: Point,
    max: Point,
}

impl Aabb {
    /// The box around a circle.
    pub fn around(center: Point, radius: f64) -> Self {
        Self { min: center - point(radius, radius), max: center + point(radius, radius) }
    }

    /// A conservative test of whether `self` overlaps `other` at some offset between `from` and `to`.
    pub fn may_overlap(self, other: Self, from: Point, to: Point) -> bool {
        self.min.x + from.x.min(to.x) <= other.max.x
            && self.min.y + from.y.min(to.y) <= other.max.y
            && self.max.x + from.x.max(to.x) >= other.min.x
            && self.max.y + from.y.max(to.y) >= other.min.y
    }
}

impl From<Rect> for Aabb {
    fn from(Rect { min, max }: Rect) -> Self {
        Self { min: min.into(), max: max.into() }
    }
}

impl Pieces {
    /// Replaces the contents with the pieces of `placed`.
    pub fn place(&mut self, placed: &PlacedShape) {
        if let Some((center, radius)) = placed.as_circle() {
            self.place_point(center, radius);
            return;
        }
        let Transform { position, scale, .. } = placed.transform;
        let to_world = |local: Point| Point::from(position) + local.rotated(placed.cos_sin);
        let place = |local: &Point| {
            to_world(point(local.x * f64::from(scale.x), local.y * f64::from(scale.y)))
        };
        let is_mirrored = (scale.x < 0.0) != (scale.y < 0.0);
        self.clear();
        match placed.shape {
            Geometry::Circle { .. } => unreachable!("circles are placed above"),
            Geometry::Compound { .. } => unreachable!("it has no bounds, so it is never placed"),
            Geometry::Rect { size } => {
                let corners = Rect::from_center_size(Vec2::ZERO, size).corners().map(Point::from);
                self.push(corners.iter().map(place), 0.0, is_mirrored);
            }
            Geometry::Capsule { radius, height } => {
                let (radius, half_spine) = capsule(radius, height, scale);
                let caps = [-half_spine, half_spine].map(|y| to_world(point(0.0, y)));
                self.push(
                    caps.into_iter().take(if half_spine > 0.0 { 2 } else { 1 }),
                    radius,
                    false,
                );
            }
            Geometry::Polygon(ref polygon) => {
                for piece in polygon.pieces() {
                    self.push(piece.iter().map(place), 0.0, is_mirrored);
                }
            }
        }
    }

    /// Replaces the contents with one circle, or with a point if `radius` is zero.
    pub fn place_point(&mut self, at: Point, radius: f64) {
        self.clear();
        self.push([at].into_iter(), radius, false);
    }

    pub fn clear(&mut self) {
        self.corners.clear();
        self.pieces.clear();
    }

    /// Adds a convex outline of either winding, if it is finite, has area and is near `area`. Returns whether it did.
    pub fn add_if_near(
        &mut self,
        corners: &mut dyn Iterator<Item = Point>,
        radius: f64,
        area: Aabb,
    ) -> bool {
        let start = self.corners.len();
        for corner in corners {
            let added = &self.corners[start..];
            if added.first() != Some(&corner) && added.last() != Some(&corner) {
                self.corners.push(corner);
            }
        }
        let added = &self.corners[start..];
        let fan = added.windows(2).map(|pair| (pair[0] - added[0]).cross(pair[1] - added[0]));
        let winding: f64 = fan.sum();
        let is_sound =
            added.first().is_some_and(|first| (first.x + first.y + winding + radius).is_finite())
                && (radius > 0.0 || radius == 0.0 && winding != 0.0);
        if is_sound {
            self.close_piece(start, radius, winding < 0.0);
            if self.pieces.pop_if(|it| !it.1.may_overlap(area, Point::ZERO, Point::ZERO)).is_none()
            {
                return true;
            }
        }
        self.corners.truncate(start);
        false
    }

    /// Adds a piece. Mirroring reverses the winding, so mirrored corners are reversed to stay clockwise.
    fn push(&mut self, corners: impl Iterator<Item = Point>, radius: f64, is_mirrored: bool) {
        let start = self.corners.len();
        self.corners.extend(corners);
        self.close_piece(start, radius, is_mirrored);
    }

    /// Makes a piece of the corners from `start` on.
    #[inline]
    fn close_piece(&mut self, start: usize, radius: f64, is_mirrored: bool) {
        let corners = &mut self.corners[start..];
        if is_mirrored {
            corners.reverse();
        }
        let outermost = |pick: fn(f64, f64) -> f64| {
            corners.iter().fold(corners[0], |a, b| point(pick(a.x, b.x), pick(a.y, b.y)))
        };
        let margin = point(radius, radius);
        let aabb = Aabb { min: outermost(fast_min) - margin, max: outermost(fast_max) + margin };
        self.pieces.push((start..self.corners.len(), aabb, radius));
    }

    pub fn is_convex(&self) -> bool {
        self.pieces.len() == 1
    }

    pub fn iter(&self) -> impl Iterator<Item = (Convex<'_>, Aabb)> {
        self.pieces.iter().map(|(range, aabb, radius)| {
            (Convex { corners: &self.corners[range.clone()], radius: *radius }, *aabb)
        })
    }
}
