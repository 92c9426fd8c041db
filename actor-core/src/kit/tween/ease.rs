//! `Ease`: the usual easing curves. They use libm, so they give the same values on every target.

use std::f32::consts::{FRAC_PI_2, TAU};

/// How a [`Tween`](crate::Tween) speeds up and slows down. `In` starts slowly, `Out` ends slowly, and `InOut` does both.
///
/// From gentle to sharp the families are sine, quadratic, cubic, quartic, quintic, exponential and circular. `Back`
/// overshoots once, `Elastic` swings like a spring, and `Bounce` bounces like a ball.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[allow(missing_docs, reason = "each name is a direction and a family")]
pub enum Ease {
    #[default]
    Linear,
    InSine,
    OutSine,
    InOutSine,
    InQuad,
    OutQuad,
    InOutQuad,
    InCubic,
    OutCubic,
    InOutCubic,
    InQuart,
    OutQuart,
    InOutQuart,
    InQuint,
    OutQuint,
    InOutQuint,
    InExpo,
    OutExpo,
    InOutExpo,
    InCirc,
    OutCirc,
    InOutCirc,
    InBack,
    OutBack,
    InOutBack,
    InElastic,
    OutElastic,
    InOutElastic,
    InBounce,
    OutBounce,
    InOutBounce,
}

/// With this much pull, `back` overshoots by a tenth.
const PULL: f32 = 1.70158;

impl Ease {
    /// How far along a change is when the fraction `t` of its time has passed. It is exactly 0 at 0 or below, and
    /// exactly 1 at 1 or above.
    ///
    /// ```
    /// # use actor_core::Ease;
    /// assert_eq!(Ease::InQuad.apply(0.5), 0.25);
    /// assert_eq!(Ease::OutQuad.apply(0.5), 0.75);
    /// ```
    pub fn apply(self, t: f32) -> f32 {
        if t <= 0.0 || t >= 1.0 {
            return t.clamp(0.0, 1.0);
        }
        // Each family has one curve, which is its `In`. The other directions are made by mirroring that.
        let curve = |t: f32| match self {
            Self::Linear => t,
            Self::InSine | Self::OutSine | Self::InOutSine => 1.0 - libm::cosf(t * FRAC_PI_2),
            Self::InQuad | Self::OutQuad | Self::InOutQuad => t * t,
            Self::InCubic | Self::OutCubic | Self::InOutCubic => t * t * t,
            Self::InQuart | Self::OutQuart | Self::InOutQuart => t * t * t * t,
            Self::InQuint | Self::OutQuint | Self::InOutQuint => t * t * t * t * t,
            Self::InExpo | Self::OutExpo | Self::InOutExpo => exponential(t),
            Self::InCirc | Self::OutCirc | Self::InOutCirc => 1.0 - libm::sqrtf(1.0 - t * t),
            Self::InBack | Self::OutBack => back(t, PULL),
            Self::InOutBack => back(t, PULL * 1.525),
            Self::InElastic | Self::OutElastic => elastic(t, 0.3),
            Self::InOutElastic => elastic(t, 0.45),
            Self::InBounce | Self::OutBounce | Self::InOutBounce => bounce(t),
        };
        // After `Linear` the variants come in threes.
        match self as u8 % 3 {
            _ if self == Self::Linear => t,
            1 => curve(t),
            2 => 1.0 - curve(1.0 - t),
            _ if t < 0.5 => curve(2.0 * t) / 2.0,
            _ => 1.0 - curve(2.0 - 2.0 * t) / 2.0,
        }
    }
}

fn exponential(t: f32) -> f32 {
    libm::exp2f(10.0 * (t - 1.0))
}

fn back(t: f32, pull: f32) -> f32 {
    t * t * (t + pull * (t - 1.0))
}

fn elastic(t: f32, period: f32) -> f32 {
    exponential(t) * libm::cosf((1.0 - t) * TAU / period)
}

/// Four parabolas of one curvature, each twice as wide as the one before. The last ends at its top.
fn bounce(t: f32) -> f32 {
    let x = t * 11.0;
    let (middle, half_width) = match x {
        ..1.0 => (0.5, 0.5),
        ..3.0 => (2.0, 1.0),
        ..7.0 => (5.0, 2.0),
        _ => (11.0, 4.0),
    };
    (half_width * half_width - (x - middle) * (x - middle)) / 16.0
}
