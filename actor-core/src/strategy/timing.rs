//! Converts seconds to fixed steps, in integer arithmetic.

use super::fixed::Fixed;
use crate::{Span, World};

/// How many of the world's fixed steps make this many seconds, to the nearest. Any time above zero takes at
/// least one.
///
/// ```
/// # use actor_core::{prelude::*, strategy::*};
/// let game = Game::builder().fixed_step(1.0 / 30.0).build(Level::new("clock"))?;
/// assert_eq!(steps(game.world(), 1), 30);
/// assert_eq!(steps(game.world(), Fixed::lit("0.1")), 3);
/// # Ok::<(), Error>(())
/// ```
pub fn steps(world: &World, seconds: impl Into<Fixed>) -> u32 {
    /// The step rate is measured as the number of steps in this many seconds, which preserves a fractional rate.
    const SAMPLE: u64 = 1 << 30;
    let span = |seconds| Span::from_seconds(seconds).unwrap_or_default();
    let in_sample = (span(1.0) * SAMPLE).count(span(world.time().fixed_dt));
    let Ok(bits @ 1..) = u128::try_from(seconds.into().to_bits()) else { return 0 };
    // This is `seconds * in_sample / SAMPLE`, rounded to the nearest. The shift undoes the 32 fractional bits.
    let unit = u128::from(SAMPLE) << 32;
    u32::try_from((bits * u128::from(in_sample) + unit / 2) / unit).unwrap_or(u32::MAX).max(1)
}
