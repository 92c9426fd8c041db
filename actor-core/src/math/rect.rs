//! [`Rect`]: an axis-aligned rectangle, which also serves as the bounding box (AABB) of collision and drawing.

use glam::Vec2;

/// A rectangle whose sides follow the axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// The rectangle between two opposite corners, given in either order.
    #[inline]
    pub fn new(corner: Vec2, opposite: Vec2) -> Self {
        Self { min: corner.min(opposite), max: corner.max(opposite) }
    }

    /// The rectangle of `size` around `center`.
    #[inline]
    pub fn from_center_size(center: Vec2, size: Vec2) -> Self {
        Self::new(center - size / 2.0, center + size / 2.0)
    }

    /// The middle point.
    #[inline]
    pub fn center(&self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    /// Width and height.
    #[inline]
    pub fn size(&self) -> Vec2 {
        self.max - self.min
    }

    /// Whether `point` is inside or on the edge.
    #[inline]
    pub fn contains(&self, point: Vec2) -> bool {
        self.min.cmple(point).all() && point.cmple(self.max).all()
    }

    /// Whether the two have a point in common, if only on an edge.
    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    /// The smallest rectangle around both.
    #[inline]
    #[must_use]
    pub fn union(&self, other: &Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Every side moved outward by `margin`.
    #[inline]
    #[must_use]
    pub fn grown(&self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Returns the smallest rectangle that contains the points, or `None` if there are none.
    pub(crate) fn around(points: impl IntoIterator<Item = Vec2>) -> Option<Self> {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(|a, b| a.union(&b))
    }

    /// Returns the corners clockwise on screen, starting at the top left.
    pub(crate) fn corners(&self) -> [Vec2; 4] {
        [self.min, self.min.with_x(self.max.x), self.max, self.min.with_y(self.max.y)]
    }
}
