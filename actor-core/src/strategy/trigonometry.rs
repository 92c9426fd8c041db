//! Series in 60 fractional bits, so that all of a result's 32 are right but perhaps the last.

use fixed::types::{I4F60, I4F124};

use super::fixed::Fixed;

const BITS: u32 = 60;
const GUARD_BITS: u32 = BITS - 32;
const ONE: i128 = 1 << BITS;
const QUARTER_TURN: i128 = I4F60::FRAC_PI_2.to_bits() as i128;
/// In 90 fractional bits, since an angle may be a billion of these.
const FINE_QUARTER_TURN: i128 = I4F124::FRAC_PI_2.to_bits() >> 34;

fn mul(a: i128, b: i128) -> i128 {
    a * b / ONE
}

fn round_to_fixed(wide: i128) -> Fixed {
    Fixed::from_wide_bits((wide + wide.signum() * (1 << (GUARD_BITS - 1))) / (1 << GUARD_BITS))
}

/// The sum of `first`, and of each term after it, which `next` makes from its number and the one before.
fn sum_series(first: i128, next: impl Fn(i128, i128) -> i128) -> i128 {
    let terms = std::iter::successors(Some((1, first)), |&(number, term)| {
        Some((number + 1, next(number, term)))
    });
    terms.map(|(_, term)| term).take_while(|term| term.abs() > 1 << (GUARD_BITS - 8)).sum()
}

impl Fixed {
    /// The sine and cosine of an angle in radians.
    pub fn sin_cos(self) -> (Self, Self) {
        let fine = i128::from(self.to_bits()) << 58;
        let (quarters, angle) =
            (fine.div_euclid(FINE_QUARTER_TURN), fine.rem_euclid(FINE_QUARTER_TURN) >> 30);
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
        let [rise, run] = [self, x].map(|side| i128::from(side.to_bits()).abs());
        let slope = (rise.min(run) << BITS).checked_div(rise.max(run)).unwrap_or(0);
        // Euler's series, whose terms at least halve.
        let scale = ONE + mul(slope, slope);
        let ratio = slope * slope / scale;
        let shallow =
            sum_series((slope << BITS) / scale, |n, term| mul(term, ratio) * 2 * n / (2 * n + 1));
        let acute = if rise > run { QUARTER_TURN - shallow } else { shallow };
        let upper = if x < 0 { 2 * QUARTER_TURN - acute } else { acute };
        round_to_fixed(if self < 0 { -upper } else { upper })
    }
}
