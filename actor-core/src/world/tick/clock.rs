use crate::time::{Span, Time};

/// World time, and what is owed to fixed steps.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Clock {
    /// Never reset, since the timers of persistent actors cross levels.
    now: Span,
    level_opened: Span,
    frame: u64,
    dt: f32,
    fixed_step: Span,
    max_fixed_steps: u32,
    unstepped: Span,
}

impl Clock {
    /// Ten microseconds. With a shorter fixed step, a frame could take hours.
    pub const SHORTEST_STEP: Span = Span(Span::PER_SECOND / 100_000);

    /// Whether a game could have come to this.
    #[cfg(feature = "serde")]
    pub fn is_possible(&self) -> bool {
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
        }
    }

    pub fn now(&self) -> Span {
        self.now
    }

    pub fn can_advance_by(&self, span: Span) -> bool {
        (self.now + span).0 < u64::MAX
    }

    /// Moves on by one frame, and returns how many fixed steps that frame has.
    pub fn advance(&mut self, span: Span, dt: f32) -> u64 {
        self.now += span;
        self.frame += 1;
        self.dt = dt;
        let owed = self.unstepped + span;
        self.unstepped = owed % self.fixed_step;
        owed.count(self.fixed_step).min(self.max_fixed_steps.into())
    }

    pub fn open_level(&mut self) {
        let fresh = Self::new(self.fixed_step, self.max_fixed_steps);
        *self = Self { now: self.now, level_opened: self.now, ..fresh };
    }

    pub fn read(&self) -> Time {
        Time {
            elapsed: (self.now - self.level_opened).seconds(),
            frame: self.frame,
            dt: self.dt,
            fixed_dt: self.fixed_step.seconds() as f32,
        }
    }
}
