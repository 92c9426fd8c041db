//! `FixedVec2`: a 2D vector of fixed-point numbers.

use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

use super::fixed::Fixed;
use crate::{FloatFree, Vec2};

/// A point or a direction, in [`Fixed`] numbers. In a file it is `(x, y)`.
///
/// Lengths are worked out in 128 bits, so they are right even where their squares would overflow.
///
/// ```
/// # use actor_core::strategy::FixedVec2;
/// let far = FixedVec2::new(300_000, 400_000);
/// assert_eq!(far.length(), 500_000);
/// assert_eq!(FixedVec2::ZERO.move_towards(far, 10), FixedVec2::new(6, 8));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, FloatFree, Serialize, Deserialize)]
#[serde(from = "(Fixed, Fixed)", into = "(Fixed, Fixed)")]
pub struct FixedVec2 {
    /// To the right.
    pub x: Fixed,
    /// Down.
    pub y: Fixed,
}

impl FixedVec2 {
    /// The origin.
    pub const ZERO: Self = Self { x: Fixed::ZERO, y: Fixed::ZERO };

    /// From two `Fixed` or whole numbers.
    pub fn new(x: impl Into<Fixed>, y: impl Into<Fixed>) -> Self {
        Self { x: x.into(), y: y.into() }
    }

    /// The unit vector at an angle in radians, clockwise from +x.
    pub fn from_angle(angle: Fixed) -> Self {
        let (y, x) = angle.sin_cos();
        Self { x, y }
    }

    /// As [`Fixed::from_f32`].
    pub fn from_vec2(vector: Vec2) -> Self {
        Self { x: Fixed::from_f32(vector.x), y: Fixed::from_f32(vector.y) }
    }

    /// The nearest floats, for drawing.
    pub fn to_vec2(self) -> Vec2 {
        Vec2::new(self.x.to_f32(), self.y.to_f32())
    }

    /// Its angle in radians, from -π to π.
    pub fn angle(self) -> Fixed {
        self.y.atan2(self.x)
    }

    /// Its length, rounded down.
    pub fn length(self) -> Fixed {
        Fixed::from_wide_bits(length_of(self.bits()))
    }

    /// The length from it to `other`.
    pub fn distance(self, other: Self) -> Fixed {
        (other - self).length()
    }

    /// The dot product.
    pub fn dot(self, other: Self) -> Fixed {
        let [x, y] = self.bits();
        let [u, v] = other.bits();
        Fixed::from_wide_bits((x * u).saturating_add(y * v) >> 32)
    }

    /// The same direction at length 1. Zero stays zero.
    #[must_use]
    pub fn normalize_or_zero(self) -> Self {
        self.with_length(Fixed::ONE)
    }

    /// Turned clockwise by an angle in radians.
    #[must_use]
    pub fn rotated(self, angle: Fixed) -> Self {
        let (sin, cos) = angle.sin_cos();
        Self { x: self.dot(Self::new(cos, -sin)), y: self.dot(Self::new(sin, cos)) }
    }

    /// A step of `distance` toward `goal`, which stops exactly there.
    #[must_use]
    pub fn move_towards(self, goal: Self, distance: impl Into<Fixed>) -> Self {
        let offset = goal - self;
        let distance = distance.into();
        if offset.length() <= distance { goal } else { self + offset.with_length(distance) }
    }

    /// Scales the vector to `length`. Zero stays zero.
    fn with_length(self, length: Fixed) -> Self {
        let [x, y] = self.bits();
        // A short vector is shifted up to 63 bits first. Otherwise the rounding of its length would distort the result.
        let shift = (x.abs() | y.abs()).leading_zeros().saturating_sub(65);
        let parts = [x << shift, y << shift];
        let own = length_of(parts).max(1);
        let [x, y] =
            parts.map(|part| Fixed::from_wide_bits(part * i128::from(length.to_bits()) / own));
        Self { x, y }
    }

    /// The raw bits of x and y, widened so that their products cannot overflow.
    fn bits(self) -> [i128; 2] {
        [self.x, self.y].map(|part| part.to_bits().into())
    }
}

/// The Euclidean length, rounded down. The input and the result are raw fixed-point values.
fn length_of(parts: [i128; 2]) -> i128 {
    parts.iter().map(|part| part.unsigned_abs().pow(2)).sum::<u128>().isqrt() as i128
}

impl From<(Fixed, Fixed)> for FixedVec2 {
    fn from((x, y): (Fixed, Fixed)) -> Self {
        Self { x, y }
    }
}

impl From<FixedVec2> for (Fixed, Fixed) {
    fn from(FixedVec2 { x, y }: FixedVec2) -> Self {
        (x, y)
    }
}

impl Add for FixedVec2 {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for FixedVec2 {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl AddAssign for FixedVec2 {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for FixedVec2 {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Neg for FixedVec2 {
    type Output = Self;

    fn neg(self) -> Self {
        Self { x: -self.x, y: -self.y }
    }
}

impl<T: Into<Fixed>> Mul<T> for FixedVec2 {
    type Output = Self;

    fn mul(self, factor: T) -> Self {
        let factor = factor.into();
        Self { x: self.x * factor, y: self.y * factor }
    }
}

impl<T: Into<Fixed>> Div<T> for FixedVec2 {
    type Output = Self;

    fn div(self, divisor: T) -> Self {
        let divisor = divisor.into();
        Self { x: self.x / divisor, y: self.y / divisor }
    }
}
