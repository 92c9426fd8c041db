//! The double-precision vector that the narrow phase and the renderers compute with.

use std::ops::{Add, Mul, Neg, Sub};

use glam::Vec2;

/// A 2D vector of `f64`. Enabling glam's `DVec2` would more than double that crate's build time.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(crate) struct Point {
    pub x: f64,
    pub y: f64,
}

pub(crate) const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    pub const ZERO: Self = point(0.0, 0.0);
    pub const UP: Self = point(0.0, -1.0);

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// Returns the unit vector in this direction, or `None` if the length is zero or not finite.
    pub fn normalized(self) -> Option<Self> {
        let length = self.length();
        (length > 0.0 && length.is_finite()).then(|| point(self.x / length, self.y / length))
    }

    /// A quarter turn, which takes an edge of a clockwise outline to its outward normal.
    pub fn outward(self) -> Self {
        point(self.y, -self.x)
    }

    /// Rotates by the angle whose cosine and sine are `by.x` and `by.y`.
    pub fn rotated(self, by: Self) -> Self {
        point(self.x * by.x - self.y * by.y, self.x * by.y + self.y * by.x)
    }

    pub fn to_vec2(self) -> Vec2 {
        // Adding zero turns a negative zero into a positive one.
        Vec2::new(self.x as f32 + 0.0, self.y as f32 + 0.0)
    }
}

#[cfg(any(feature = "png", feature = "window"))]
impl Point {
    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }

    /// A quarter turn, the other way from `outward`.
    pub fn perp(self) -> Self {
        point(-self.y, self.x)
    }

    /// The inverse of `rotated`.
    pub fn unrotated(self, by: Self) -> Self {
        self.rotated(point(by.x, -by.y))
    }
}

impl From<Vec2> for Point {
    fn from(v: Vec2) -> Self {
        point(v.x.into(), v.y.into())
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul for Point {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        point(self.x * other.x, self.y * other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

impl Neg for Point {
    type Output = Self;
    fn neg(self) -> Self {
        point(-self.x, -self.y)
    }
}

/// A maximum that is faster than `f64::max`, because it does not handle NaN.
pub(crate) fn fast_max(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// A minimum that is faster than `f64::min`, because it does not handle NaN.
pub(crate) fn fast_min(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}
