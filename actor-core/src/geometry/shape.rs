//! [`Geometry`]: the shapes that colliders and drawing share, in local space.

use std::borrow::Borrow;

use glam::Vec2;

use super::polygon::Polygon;
use crate::math::rect::Rect;

/// A shape around its own origin, for a collider or for drawing.
///
/// One without area, or with a measure that is negative or not finite, collides with nothing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Geometry {
    /// A circle. As a collider it stays one: its radius takes the larger absolute scale.
    #[non_exhaustive]
    Circle {
        /// From the centre to the edge.
        radius: f32,
    },
    /// A rectangle.
    #[non_exhaustive]
    Rect {
        /// The full width and height.
        size: Vec2,
    },
    /// An upright pill. As a collider, its radius takes the x scale and its height the y scale.
    #[non_exhaustive]
    Capsule {
        /// Half the width.
        radius: f32,
        /// From tip to tip. At twice the radius or less, the capsule is a circle.
        height: f32,
    },
    /// Any outline, convex or not.
    Polygon(Polygon),
    /// For a collider only: one group of the pieces that its actor's [`CompoundSource`](crate::CompoundSource) has. It
    /// cannot be cast, and does not collide with another compound.
    #[non_exhaustive]
    Compound {
        /// The number that the source knows the group by.
        group: u32,
    },
}

impl Geometry {
    /// A [`Circle`](Self::Circle).
    pub const fn circle(radius: f32) -> Self {
        Self::Circle { radius }
    }

    /// A [`Rect`](Self::Rect).
    pub const fn rect(width: f32, height: f32) -> Self {
        Self::Rect { size: Vec2::new(width, height) }
    }

    /// A [`Capsule`](Self::Capsule).
    pub const fn capsule(radius: f32, height: f32) -> Self {
        Self::Capsule { radius, height }
    }

    /// A [`Polygon`] through `points`.
    pub fn polygon(points: impl IntoIterator<Item = impl Borrow<Vec2>>) -> Self {
        Self::Polygon(Polygon::new(points))
    }

    /// A [`Compound`](Self::Compound).
    pub const fn compound(group: u32) -> Self {
        Self::Compound { group }
    }

    /// The smallest rectangle around the shape, or `None` if the shape has no area or is a compound.
    #[inline]
    pub fn bounds(&self) -> Option<Rect> {
        let size = match *self {
            Self::Circle { radius } => Vec2::splat(radius * 2.0),
            Self::Rect { size } => size,
            Self::Capsule { radius, height } if height > 0.0 => {
                Vec2::new(radius * 2.0, height.max(radius * 2.0))
            }
            Self::Capsule { .. } | Self::Compound { .. } => return None,
            Self::Polygon(ref polygon) => return polygon.bounds(),
        };
        let has_area = size.is_finite() && size.x > 0.0 && size.y > 0.0;
        has_area.then(|| Rect { min: size * -0.5, max: size * 0.5 })
    }
}
