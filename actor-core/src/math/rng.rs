//! [`Rng`]: the deterministic random number generator. Replays and checksums depend on its exact output.

use std::ops::Range;

/// Seeded random numbers that are the same on every target: the SplitMix64 generator.
///
/// It is not fit for cryptography.
///
/// ```
/// # use actor_core::Rng;
/// let (mut a, mut b) = (Rng::new(7), Rng::new(7));
/// assert_eq!(a.range(1..7), b.range(1..7));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rng {
    state: u64,
}

impl Rng {
    /// The sequence that belongs to `seed`.
    pub const fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    /// The next 64 bits.
    pub fn next_u64(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.state ^ (self.state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }

    /// A number from `range.start` up to, but never, `range.end`. An empty range gives its start.
    pub fn range<T: Uniform>(&mut self, range: Range<T>) -> T {
        if range.start < range.end { T::sample(self, range) } else { range.start }
    }

    /// True with the given probability, from 0 to 1.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.next_f64() < f64::from(probability)
    }

    /// One of `items`, or `None` if there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.range(0..items.len()))
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.range(0..last + 1));
        }
    }

    /// Returns a uniform number in `0.0..1.0`, made from 53 random bits.
    fn next_f64(&mut self) -> f64 {
        (self.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// Returns a uniform number in `0..bound`, by Lemire's multiply-and-shift method. `bound` must not be zero.
    fn next_below(&mut self, bound: u64) -> u64 {
        // Rejecting the `2^64 % bound` surplus values keeps every result equally likely.
        let threshold = bound.wrapping_neg() % bound;
        loop {
            let wide = u128::from(self.next_u64()) * u128::from(bound);
            if wide as u64 >= threshold {
                return (wide >> 64) as u64;
            }
        }
    }
}

/// A number type that [`Rng::range`] can draw: the floats, and the integers of up to 64 bits.
pub trait Uniform: sealed::Sample {}

mod sealed {
    pub trait Sample: Copy + PartialOrd {
        fn sample(rng: &mut super::Rng, range: std::ops::Range<Self>) -> Self;
    }
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Uniform for $type {}
        impl sealed::Sample for $type {
            fn sample(rng: &mut Rng, range: Range<Self>) -> Self {
                range.start.wrapping_add(rng.next_below(range.end.abs_diff(range.start) as u64) as Self)
            }
        }
    )*};
}

macro_rules! floats {
    ($($type:ty)*) => {$(
        impl Uniform for $type {}
        impl sealed::Sample for $type {
            fn sample(rng: &mut Rng, range: Range<Self>) -> Self {
                let t = rng.next_f64();
                let value = f64::from(range.start) * (1.0 - t) + f64::from(range.end) * t;
                // Rounding can land on the end, which the range excludes.
                (value as Self).max(range.start).min(range.end.next_down())
            }
        }
    )*};
}

integers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);
floats!(f32 f64);
