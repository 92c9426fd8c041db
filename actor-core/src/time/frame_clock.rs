//! [`FrameClock`]: the host's timestep, either variable or fixed with an accumulator.

/// Turns real time into steps. The window uses one, and so can a host of your own.
///
/// ```
/// # use actor_core::FrameClock;
/// let mut clock = FrameClock::fixed(50);
/// assert_eq!(clock.advance(0.05).collect::<Vec<_>>(), [0.02, 0.02]);
/// assert!((clock.blend().unwrap() - 0.5).abs() < 1e-3);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct FrameClock {
    /// The steps per second of a fixed timestep, or `None` for a variable one.
    rate: Option<u32>,
    /// The most real time, in seconds, that one call to `advance` accounts for.
    longest: f64,
    /// The accumulator: the fraction of a fixed step that has passed but has not been simulated yet.
    unspent: f64,
}

impl FrameClock {
    /// A variable timestep: one step for each displayed frame, as long as that frame took, up to `longest` seconds.
    /// After a stall the game slows down, and does not jump. The default is this, at 1/20 s.
    pub fn variable(longest: f32) -> Self {
        Self { rate: None, longest: longest.max(0.0).into(), unspent: 0.0 }
    }

    /// A fixed timestep of `rate` steps a second, so that the game goes the same on every screen. The picture is
    /// interpolated between the last two steps, and so is up to a step behind. After a stall, it catches up by a
    /// quarter of a second at most.
    pub fn fixed(rate: u32) -> Self {
        let rate = rate.max(1);
        Self { rate: Some(rate), longest: f64::max(0.25, 1.0 / f64::from(rate)), unspent: 0.0 }
    }

    /// The `dt` of each step to make, now that `seconds` have passed.
    pub fn advance(&mut self, seconds: f64) -> impl ExactSizeIterator<Item = f32> + use<> {
        let seconds = seconds.max(0.0).min(self.longest);
        let Some(rate) = self.rate else { return std::iter::repeat_n(seconds as f32, 1) };
        let owed = self.unspent + seconds * f64::from(rate);
        self.unspent = owed.fract();
        std::iter::repeat_n(1.0 / rate as f32, owed as usize)
    }

    /// The `share` to give [`DrawList::blend`](crate::DrawList::blend), or `None` if the last step is to
    /// be drawn as it is.
    pub fn blend(&self) -> Option<f32> {
        self.rate.map(|_| self.unspent as f32)
    }

    /// The `dt` to use for a manual single step: the fixed timestep, or 1/60 s for a variable clock.
    pub fn nominal_step(&self) -> f32 {
        1.0 / self.rate.unwrap_or(60) as f32
    }
}

impl Default for FrameClock {
    fn default() -> Self {
        Self::variable(1.0 / 20.0)
    }
}
