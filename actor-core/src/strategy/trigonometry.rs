//! Sine, cosine and arctangent for `Fixed`, by power series in integer arithmetic.
//!
//! The series are summed with 60 fractional bits, so that all 32 fractional bits of a result are right, except perhaps
//! the last.

use fixed::types::{I4F60, I4F124};

use super::fixed::Fixed;

/// The fractional bits of the working format.
const BITS: u32 = 60;
/// How many more fractional bits the working format has than `Fixed`.
const GUARD_BITS: u32 = BITS - 32;
const ONE: i128 = 1 << BITS;
const QUARTER_TURN: i128 = I4F60::FRAC_PI_2.to_bits() as i128;
/// π/2 with 90 fractional bits, for range reduction. An angle may hold a billion quarter turns, which multiplies the
/// error of this constant by as much.
const FINE_QUARTER_TURN: i128 = I4F124::FRAC_PI_2.to_bits() >> 34;

/// Multiplies two numbers in the working format.
fn mul(a: i128, b: i128) -> i128 {
    a * b / ONE
}

/// Rounds from the working format to the nearest `Fixed`, with halves going away from zero.
fn round_to_fixed(wide: i128) -> Fixed {
    Fixed::from_wide_bits((wide + wide.signum() * (1 << (GUARD_BITS - 1))) / (1 << GUARD_BITS))
}

/// Sums a series until its terms fall to 1/256 of the last bit of a `Fixed`. `first` is term 0, and `next(n, previous)`
/// computes term `n`.
fn sum_series(first: i128, next: impl Fn(i128, i128) -> i128) -> i128 {
    let mut sum = 0;
    let mut term = first;
    let mut number = 1;
    while term.abs() > 1 << (GUARD_BITS - 8) {
        sum += term;
        term = next(number, term);
        number += 1;
    }
    sum
}

impl Fixed {
    /// The sine and cosine of an angle in radians.
    pub fn sin_cos(self) -> (Self, Self) {
        // Reduce the angle to the first quadrant, sum the Taylor series there, and rotate the result back.
        let fine = i128::from(self.to_bits()) << 58;
        let quarters = fine.div_euclid(FINE_QUARTER_TURN);
        let angle = fine.rem_euclid(FINE_QUARTER_TURN) >> 30;
        let square = mul(angle, angle);
        let sin =
            round_to_fixed(sum_series(angle, |n, term| -mul(term, square) / (2 * n * (2 * n + 1))));
        let cos =
            round_to_fixed(sum_series(ONE, |n, term| -mul(term, square) / (2 * n * (2 * n - 1))));
        [(sin, cos), (cos, -sin), (-sin, -cos), (-cos, sin)][quarters.rem_euclid(4) as usize]
    }

    /// The sine of an angle in radians.
    #[must_use]
    pub fn sin(self) -> Self {
        self.sin_cos().0
    }

    /// The cosine of an angle in radians.
    #[must_use]
    pub fn cos(self) -> Self {
        self.sin_cos().1
    }

    /// The angle of the point (`x`, `self`), from -π to π. That of the origin is 0.
    #[must_use]
    pub fn atan2(self, x: Self) -> Self {
        // Reduce to the first octant, where the slope is from 0 to 1. The last three lines undo the reduction.
        let [rise, run] = [self, x].map(|side| i128::from(side.to_bits()).abs());
        let slope = (rise.min(run) << BITS).checked_div(rise.max(run)).unwrap_or(0);
        // This is Euler's series for the arctangent. Each term is at most half of the one before.
        let scale = ONE + mul(slope, slope);
        let ratio = slope * slope / scale;
        let shallow =
            sum_series((slope << BITS) / scale, |n, term| mul(term, ratio) * 2 * n / (2 * n + 1));
        let acute = if rise > run { QUARTER_TURN - shallow } else { shallow };
        let upper = if x < 0 { 2 * QUARTER_TURN - acute } else { acute };
        round_to_fixed(if self < 0 { -upper } else { upper })
    }
}
