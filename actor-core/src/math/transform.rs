//! [`Transform`]: position, rotation and scale, and conversion between local and outer frames.

use glam::Vec2;

/// A position, a rotation and a scale.
///
/// x points right and y points down, so a positive rotation turns clockwise on screen.
///
/// ```
/// # use actor_core::prelude::*;
/// let ship = Transform { scale: Vec2::splat(2.0), ..Transform::from_position(vec2(100.0, 0.0)) };
/// let gun = Transform::from_position(vec2(5.0, 0.0));
/// assert_eq!(ship.compose(&gun).position, vec2(110.0, 0.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Transform {
    /// In the game's own units.
    pub position: Vec2,
    /// In radians. Zero faces along +x.
    pub rotation: f32,
    /// A factor for each local axis. A negative one mirrors.
    pub scale: Vec2,
}

impl Transform {
    /// At the origin, not rotated, at scale 1. This is the default.
    pub const IDENTITY: Self = Self::from_position(Vec2::ZERO);

    /// At `position`, not rotated, at scale 1.
    pub const fn from_position(position: Vec2) -> Self {
        Self { position, rotation: 0.0, scale: Vec2::ONE }
    }

    /// The unit vector that the rotation faces along. It ignores the scale, so a transform that is mirrored in x
    /// faces along `-forward()`.
    #[inline]
    pub fn forward(&self) -> Vec2 {
        if self.rotation == 0.0 {
            return Vec2::X;
        }
        let (sin, cos) = libm::sincosf(self.rotation);
        Vec2::new(cos, sin)
    }

    /// Takes a local point to the outer frame: scales it, rotates it, then moves it.
    #[inline]
    pub fn transform_point(&self, local: Vec2) -> Vec2 {
        self.position + self.forward().rotate(local * self.scale)
    }

    /// Takes a point of the outer frame to the local one. A zero scale gives a point that is not
    /// finite.
    pub fn inverse_transform_point(&self, outer: Vec2) -> Vec2 {
        (self.forward() * Vec2::new(1.0, -1.0)).rotate(outer - self.position) / self.scale
    }

    /// Where `local`, given relative to `self`, is in the outer frame. Rotations add and scales
    /// multiply, so nothing is ever sheared. If `self` is mirrored, `local` turns the other way.
    ///
    /// ```
    /// # use actor_core::prelude::*;
    /// let facing_left = Transform { scale: vec2(-1.0, 1.0), ..Transform::IDENTITY };
    /// let raised_arm = Transform { rotation: -0.5, ..Transform::IDENTITY };
    /// let hand = facing_left.compose(&raised_arm).transform_point(vec2(10.0, 0.0));
    /// assert!(hand.x < 0.0 && hand.y < 0.0);
    /// ```
    #[inline]
    #[must_use]
    pub fn compose(&self, local: &Self) -> Self {
        Self {
            position: self.transform_point(local.position),
            rotation: self.rotation + self.mirror_angle(local.rotation),
            scale: self.scale * local.scale,
        }
    }

    /// An angle as it is seen through this transform. A negative scale on one axis is a reflection, which reverses
    /// angles. One on both axes is a half turn, which does not.
    #[inline]
    fn mirror_angle(&self, angle: f32) -> f32 {
        if (self.scale.x < 0.0) == (self.scale.y < 0.0) { angle } else { -angle }
    }

    /// The inverse of [`compose`](Self::compose): `self` as seen from `frame`.
    #[must_use]
    pub fn relative_to(&self, frame: &Self) -> Self {
        Self {
            position: frame.inverse_transform_point(self.position),
            rotation: frame.mirror_angle(self.rotation - frame.rotation),
            scale: self.scale / frame.scale,
        }
    }

    /// Whether no part is infinite or NaN.
    #[inline]
    pub fn is_finite(&self) -> bool {
        self.position.is_finite() && self.rotation.is_finite() && self.scale.is_finite()
    }
}

impl Transform {
    /// Whether the two have the same bits. Unlike `==`, it tells -0.0 from 0.0, which a checksum does too.
    #[inline(always)]
    pub(crate) fn is_identical(&self, other: &Self) -> bool {
        let same = |a: f32, b: f32| a.to_bits() == b.to_bits();
        same(self.position.x, other.position.x)
            && same(self.position.y, other.position.y)
                & same(self.rotation, other.rotation)
                & same(self.scale.x, other.scale.x)
                & same(self.scale.y, other.scale.y)
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl From<Vec2> for Transform {
    fn from(position: Vec2) -> Self {
        Self::from_position(position)
    }
}
