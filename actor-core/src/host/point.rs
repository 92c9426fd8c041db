//! A vector of two `f64`s. glam has one, but turning on its `f64` types would slow every game's build.

use std::ops::{Add, Mul, Sub};

use crate::Vec2;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Point {
    pub x: f64,
    pub y: f64,
}

pub(super) const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    pub fn to_vec2(self) -> Vec2 {
        Vec2::new(self.x as f32, self.y as f32)
    }

    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// Turned by a quarter of a turn.
    pub fn perp(self) -> Self {
        point(-self.y, self.x)
    }

    /// Turned by the angle of the unit vector `turn`.
    pub fn rotated(self, turn: Self) -> Self {
        point(self.x * turn.x - self.y * turn.y, self.x * turn.y + self.y * turn.x)
    }

    /// The inverse of `rotated`.
    pub fn unrotated(self, turn: Self) -> Self {
        self.rotated(point(turn.x, -turn.y))
    }
}

impl From<Vec2> for Point {
    fn from(vector: Vec2) -> Self {
        point(vector.x.into(), vector.y.into())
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
