//! The world's clock, [`Time`], and [`Span`], a duration that is counted in integers so that it cannot drift.

pub(crate) mod frame_clock;

use std::ops::{Add, AddAssign, Mul, Rem, Sub, SubAssign};

/// The world's clock, as [`World::time`](crate::World::time) reads it. It stands still unless the
/// world is running, and starts again with each level.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Time {
    /// Seconds since the level opened.
    pub elapsed: f64,
    /// Frames since the level opened. It is 1 during the first.
    pub frame: u64,
    /// The length of the latest frame, in seconds.
    pub dt: f32,
    /// The length of a fixed step, in seconds.
    pub fixed_dt: f32,
}

/// A length of time that adds up exactly, for code that keeps time of its own. The world's timers
/// count in it too.
///
/// Its arithmetic stops at zero and at about 158 years.
///
/// ```
/// # use actor_core::Span;
/// let frame = Span::from_seconds(1.0 / 60.0).unwrap();
/// assert_eq!(Some(frame * 6), Span::from_seconds(0.1));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span(pub(crate) u64);

impl Span {
    /// No time.
    pub const ZERO: Self = Self(0);
    /// A grain is the unit that arbitrary durations are rounded to. A millisecond, and a frame at every common rate, is
    /// a whole number of grains.
    const GRAINS_PER_SECOND: u64 = 3_600_000;
    /// A span counts in fractions of a grain, so that it can also represent the frames of uncommon rates closely.
    const PER_GRAIN: u64 = 1024;
    /// The number of a span's units in one second.
    pub(crate) const PER_SECOND: u64 = Self::GRAINS_PER_SECOND * Self::PER_GRAIN;

    /// Reads `seconds` as the number that its author meant: `0.1` as a tenth, `1.0 / 60.0` as a
    /// sixtieth. `None` if it is negative or not finite.
    pub fn from_seconds(seconds: f32) -> Option<Self> {
        if !(seconds.is_finite() && seconds >= 0.0) {
            return None;
        }
        // This tries a whole number of milliseconds, then one frame at a whole rate, and takes the first that rounds to
        // the same `f32`. Anything else is rounded to a grain.
        let exact = f64::from(seconds);
        let nearest = |value: f64| (value + 0.5) as u64;
        let millis = nearest(exact * 1000.0);
        if (millis as f64 / 1000.0) as f32 == seconds {
            return Some(Self(millis.saturating_mul(Self::PER_SECOND / 1000)));
        }
        let rate = nearest(1.0 / exact);
        if rate > 0 && (1.0 / rate as f64) as f32 == seconds {
            // Rounded up, so that `rate` of these frames never fall short of a second.
            return Some(Self(Self::PER_SECOND.div_ceil(rate)));
        }
        let grains = nearest(exact * Self::GRAINS_PER_SECOND as f64);
        Some(Self(grains.saturating_mul(Self::PER_GRAIN)))
    }

    /// Its length in seconds.
    pub fn seconds(self) -> f64 {
        self.0 as f64 / Self::PER_SECOND as f64
    }

    /// How many whole times `part` fits into it, or 0 if `part` is zero.
    pub fn count(self, part: Self) -> u64 {
        self.0.checked_div(part.0).unwrap_or(0)
    }
}

impl Add for Span {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Span {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl AddAssign for Span {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Span {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Mul<u64> for Span {
    type Output = Self;
    fn mul(self, times: u64) -> Self {
        Self(self.0.saturating_mul(times))
    }
}

/// What is left after [`count`](Span::count).
impl Rem for Span {
    type Output = Self;
    fn rem(self, part: Self) -> Self {
        Self(self.0.checked_rem(part.0).unwrap_or(self.0))
    }
}

/// A span is written in seconds where that reads back the same, and otherwise as `Exact(count)`.
#[cfg(feature = "serde")]
mod serde_impls {
    use serde::de::{self, Deserialize, Deserializer, Unexpected};
    use serde::{Serialize, Serializer};

    use super::Span;

    /// The file form of a span that seconds cannot express: its raw number of units.
    #[derive(serde::Serialize, serde::Deserialize)]
    enum Count {
        Exact(u64),
    }

    impl Serialize for Span {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            if !serializer.is_human_readable() {
                return serializer.serialize_u64(self.0);
            }
            let seconds = self.seconds() as f32;
            if Self::from_seconds(seconds) == Some(*self) {
                serializer.serialize_f32(seconds)
            } else {
                Count::Exact(self.0).serialize(serializer)
            }
        }
    }

    struct SpanVisitor;

    impl<'de> de::Visitor<'de> for SpanVisitor {
        type Value = Span;

        fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("a number of seconds, from 0 up")
        }

        fn visit_f64<E: de::Error>(self, seconds: f64) -> Result<Span, E> {
            Span::from_seconds(seconds as f32)
                .ok_or_else(|| E::invalid_value(Unexpected::Float(seconds), &self))
        }

        fn visit_u64<E: de::Error>(self, seconds: u64) -> Result<Span, E> {
            self.visit_f64(seconds as f64)
        }

        /// This is how the `ron` crate presents `Exact(count)`.
        fn visit_seq<A: de::SeqAccess<'de>>(self, mut items: A) -> Result<Span, A::Error> {
            items.next_element()?.map(Span).ok_or_else(|| de::Error::invalid_length(0, &self))
        }

        fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<Span, A::Error> {
            Count::deserialize(de::value::MapAccessDeserializer::new(map))
                .map(|Count::Exact(count)| Span(count))
        }
    }

    impl<'de> Deserialize<'de> for Span {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            if deserializer.is_human_readable() {
                deserializer.deserialize_any(SpanVisitor)
            } else {
                u64::deserialize(deserializer).map(Self)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Span;

    #[test]
    fn whole_seconds_end_on_the_right_frame_at_every_rate() {
        for rate in 1..=1000_u64 {
            let frame = Span::from_seconds(1.0 / rate as f32).unwrap().0;
            for seconds in [1, 2, 7, 60] {
                let due = Span::from_seconds(seconds as f32).unwrap().0;
                assert_eq!(due.div_ceil(frame), rate * seconds, "{seconds} s at {rate} Hz");
            }
        }
    }

    #[test]
    fn milliseconds_end_on_the_right_frame_at_common_rates() {
        for rate in [24, 30, 50, 60, 72, 75, 90, 120, 144, 240_u64] {
            let frame = Span::from_seconds(1.0 / rate as f32).unwrap().0;
            for millis in 1..=5000_u64 {
                let due = Span::from_seconds(millis as f32 / 1000.0).unwrap().0;
                assert_eq!(due.div_ceil(frame), (millis * rate).div_ceil(1000));
            }
        }
    }
}
