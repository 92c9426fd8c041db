//! `Fixed`: a saturating Q32.32 fixed-point number, which gives the same results on every machine.

use std::fmt;
use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};
use std::str::FromStr;

use fixed::types::I32F32;
use serde::de::{self, Deserialize, Deserializer};
use serde::{Serialize, Serializer};

use crate::FloatFree;

/// A number with 32 bits before the point and 32 after, so from about -2.1 billion to 2.1 billion.
///
/// No operation panics, and each does the same in every build: what overflows stops at [`MIN`](Self::MIN) or
/// [`MAX`](Self::MAX), as does a division by zero, but for `0 / 0`, which is 0. The right side of an operator
/// may be an `i32`.
///
/// In a level file it is a plain number, which is read digit by digit and never as a float. The exception is a
/// tagged or untagged enum or a flattened field, where serde keeps only 15 significant digits: put a longer number in
/// quotes there.
///
/// ```
/// # use actor_core::strategy::Fixed;
/// const BONUS: Fixed = Fixed::lit("1.5");
/// assert_eq!(BONUS * 4 + 1, 7);
/// assert_eq!(Fixed::ratio(3, 2), BONUS);
/// assert_eq!(Fixed::MAX + 1, Fixed::MAX);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fixed(I32F32);

impl FloatFree for Fixed {}

impl Fixed {
    /// 0.
    pub const ZERO: Self = Self::from_int(0);
    /// 0.5.
    pub const HALF: Self = Self::ratio(1, 2);
    /// 1.
    pub const ONE: Self = Self::from_int(1);
    /// Half a turn, in radians.
    pub const PI: Self = Self(I32F32::PI);
    /// A whole turn, in radians.
    pub const TAU: Self = Self(I32F32::TAU);
    /// The lowest number.
    pub const MIN: Self = Self(I32F32::MIN);
    /// The highest number.
    pub const MAX: Self = Self(I32F32::MAX);

    /// A whole number.
    pub const fn from_int(number: i32) -> Self {
        Self::from_bits((number as i64) << 32)
    }

    /// One whole number divided by another.
    pub const fn ratio(numerator: i32, denominator: i32) -> Self {
        Self::from_int(numerator).saturating_div(Self::from_int(denominator))
    }

    /// The number that is nearest to a decimal, for constants. At run time, use `parse`.
    ///
    /// # Panics
    /// If it is no number, or is out of range. In a constant that is a compile error.
    pub const fn lit(decimal: &str) -> Self {
        Self(I32F32::lit(decimal))
    }

    /// The number that is `bits` times 2⁻³².
    pub const fn from_bits(bits: i64) -> Self {
        Self(I32F32::from_bits(bits))
    }

    /// The opposite of [`from_bits`](Self::from_bits).
    pub const fn to_bits(self) -> i64 {
        self.0.to_bits()
    }

    /// The number that is nearest to a float, for what comes from outside, such as the pointer. NaN gives 0.
    pub fn from_f32(number: f32) -> Self {
        if number.is_nan() { Self::ZERO } else { Self(I32F32::saturating_from_num(number)) }
    }

    /// The nearest float, for drawing.
    pub fn to_f32(self) -> f32 {
        self.to_bits() as f32 / (1_u64 << 32) as f32
    }

    /// The whole number at or below it.
    pub const fn floor(self) -> i32 {
        (self.to_bits() >> 32) as i32
    }

    /// The whole number at or above it.
    pub const fn ceil(self) -> i32 {
        Self(self.0.saturating_ceil()).floor()
    }

    /// The nearest whole number. A half goes away from zero.
    pub const fn round(self) -> i32 {
        Self(self.0.saturating_round()).floor()
    }

    /// Without its sign.
    #[must_use]
    pub const fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }

    /// Its square root, rounded down, or 0 if it is negative.
    #[must_use]
    pub const fn sqrt(self) -> Self {
        if self.0.is_negative() { Self::ZERO } else { Self(self.0.sqrt()) }
    }

    /// Makes a number from 128-bit raw bits that have 32 fractional bits, saturating if they do not fit.
    pub(super) fn from_wide_bits(bits: i128) -> Self {
        Self::from_bits(bits.clamp(i64::MIN.into(), i64::MAX.into()) as i64)
    }

    /// Divides, saturating on overflow and on division by zero. `0 / 0` is 0.
    const fn saturating_div(self, by: Self) -> Self {
        match (by.to_bits(), self.to_bits().signum()) {
            (0, 0) => Self::ZERO,
            (0, 1) => Self::MAX,
            (0, _) => Self::MIN,
            _ => Self(self.0.saturating_div(by.0)),
        }
    }
}

impl From<i32> for Fixed {
    fn from(number: i32) -> Self {
        Self::from_int(number)
    }
}

impl PartialEq<i32> for Fixed {
    fn eq(&self, number: &i32) -> bool {
        *self == Self::from(*number)
    }
}

impl PartialOrd<i32> for Fixed {
    fn partial_cmp(&self, number: &i32) -> Option<std::cmp::Ordering> {
        self.partial_cmp(&Self::from(*number))
    }
}

/// Implements each binary operator and its assigning form, for any right side that converts to `Fixed`.
macro_rules! operators {
    ($($trait:ident $method:ident $assign_trait:ident $assign:ident |$a:ident, $b:ident| $result:expr;)*) => {$(
        impl<T: Into<Self>> $trait<T> for Fixed {
            type Output = Self;

            #[inline]
            fn $method(self, other: T) -> Self {
                let ($a, $b): (Self, Self) = (self, other.into());
                $result
            }
        }

        impl<T: Into<Self>> $assign_trait<T> for Fixed {
            #[inline]
            fn $assign(&mut self, other: T) {
                *self = self.$method(other);
            }
        }
    )*};
}

operators! {
    Add add AddAssign add_assign |a, b| Self(a.0.saturating_add(b.0));
    Sub sub SubAssign sub_assign |a, b| Self(a.0.saturating_sub(b.0));
    Mul mul MulAssign mul_assign |a, b| Self(a.0.saturating_mul(b.0));
    Div div DivAssign div_assign |a, b| a.saturating_div(b);
}

impl Neg for Fixed {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl std::iter::Sum for Fixed {
    fn sum<I: Iterator<Item = Self>>(numbers: I) -> Self {
        numbers.fold(Self::ZERO, Add::add)
    }
}

/// Prints the fewest digits that parse back to the same number, unless a precision is given.
impl fmt::Display for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The text was not a decimal number within the range of a [`Fixed`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseFixedError;

const EXPECTED: &str = "a decimal number from -2147483648 to under 2147483648";

impl fmt::Display for ParseFixedError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {EXPECTED}")
    }
}

impl std::error::Error for ParseFixedError {}

impl FromStr for Fixed {
    type Err = ParseFixedError;

    fn from_str(decimal: &str) -> Result<Self, ParseFixedError> {
        I32F32::from_str(decimal).map(Self).map_err(|_| ParseFixedError)
    }
}

/// In text it is written as a string, since most readers take a number for a float.
impl Serialize for Fixed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            serializer.serialize_i64(self.to_bits())
        }
    }
}

impl<'de> Deserialize<'de> for Fixed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Digits;

        impl de::Visitor<'_> for Digits {
            type Value = Fixed;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(EXPECTED)
            }

            fn visit_str<E: de::Error>(self, digits: &str) -> Result<Fixed, E> {
                digits.parse().map_err(|_| E::invalid_value(de::Unexpected::Other(digits), &self))
            }

            fn visit_i64<E: de::Error>(self, number: i64) -> Result<Fixed, E> {
                self.visit_str(&number.to_string())
            }

            fn visit_u64<E: de::Error>(self, number: u64) -> Result<Fixed, E> {
                self.visit_str(&number.to_string())
            }

            /// A float prints as the shortest decimal that gives it, which restores the digits that were written.
            fn visit_f64<E: de::Error>(self, number: f64) -> Result<Fixed, E> {
                self.visit_str(&number.to_string())
            }

            fn visit_f32<E: de::Error>(self, number: f32) -> Result<Fixed, E> {
                self.visit_str(&number.to_string())
            }
        }

        // Inside a tagged enum or a flattened field, the value comes from serde's own buffer, which never offers a
        // number to `deserialize_str`. Only its name reveals that buffer.
        let path = std::any::type_name::<D>();
        if path.starts_with("serde") && path.contains("::Content") {
            deserializer.deserialize_any(Digits)
        } else if deserializer.is_human_readable() {
            deserializer.deserialize_str(Digits)
        } else {
            i64::deserialize(deserializer).map(Self::from_bits)
        }
    }
}
