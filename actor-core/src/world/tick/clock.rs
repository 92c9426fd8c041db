//! World time, and the accumulator that turns frames of any length into fixed steps.

use crate::time::{Span, Time};

/// The world's clock. The names and the order of its fields are part of the save format.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Clock {
    /// The time for which the game has run. It is never reset, because the timers of persistent actors outlive a level.
    now: Span,
    /// The value of `now` when the current level opened.
    level_opened: Span,
    /// The number of frames in which time has advanced since the level opened.
    frame: u64,
    dt: f32,
    fixed_step: Span,
    max_fixed_steps: u32,
    /// The fixed-step accumulator: time that has passed but is too short for another fixed step.
    unstepped: Span,
    /// The fields above as a game reads them. Hooks borrow it.
    #[cfg_attr(feature = "serde", serde(skip))]
    reading: Time,
}

impl Clock {
    /// The shortest fixed step that is allowed: ten microseconds. With a shorter one, a frame could take hours.
    pub const SHORTEST_STEP: Span = Span(Span::PER_SECOND / 100_000);

    /// Validates a loaded clock: returns whether a running game could have produced these values.
    #[cfg(feature = "serde")]
    pub fn is_valid(&self) -> bool {
        self.fixed_step >= Self::SHORTEST_STEP
            && self.unstepped < self.fixed_step
            && self.frame < 1 << 63
    }

    pub fn new(fixed_step: Span, max_fixed_steps: u32) -> Self {
        Self {
            now: Span::ZERO,
            level_opened: Span::ZERO,
            frame: 0,
            dt: 0.0,
            fixed_step,
            max_fixed_steps,
            unstepped: Span::ZERO,
            reading: Time::default(),
        }
        .with_current_reading()
    }

    pub fn now(&self) -> Span {
        self.now
    }

    /// Whether `span` can be added without the clock saturating.
    pub fn can_advance_by(&self, span: Span) -> bool {
        (self.now + span).0 < u64::MAX
    }

    /// Advances by one frame, and returns how many fixed steps that frame has.
    ///
    /// Steps beyond `max_fixed_steps` are dropped and not carried over, so that one slow frame cannot make the
    /// following ones slower still (the "spiral of death").
    pub fn advance(&mut self, span: Span, dt: f32) -> u64 {
        self.now += span;
        self.frame += 1;
        self.dt = dt;
        self.reading = self.read();
        let accumulated = self.unstepped + span;
        self.unstepped = accumulated % self.fixed_step;
        accumulated.count(self.fixed_step).min(self.max_fixed_steps.into())
    }

    /// Restarts the level's time, the frame count and the accumulator. `now` keeps running.
    pub fn open_level(&mut self) {
        let fresh = Self::new(self.fixed_step, self.max_fixed_steps);
        *self = Self { now: self.now, level_opened: self.now, ..fresh };
    }

    #[inline]
    pub fn time(&self) -> &Time {
        &self.reading
    }

    /// Recomputes `time`, which a clock that was loaded does not have.
    pub fn with_current_reading(self) -> Self {
        Self { reading: self.read(), ..self }
    }

    fn read(&self) -> Time {
        Time {
            elapsed: (self.now - self.level_opened).seconds(),
            frame: self.frame,
            dt: self.dt,
            fixed_dt: self.fixed_step.seconds() as f32,
        }
    }
}
