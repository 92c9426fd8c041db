//! Limits the frame rate, for when the driver does not wait for the screen.

use std::time::{Duration, Instant};

pub(super) struct FrameLimiter {
    period: Duration,
    /// The earliest time for the next frame.
    due: Option<Instant>,
}

impl FrameLimiter {
    /// The rate to use when the screen's is unknown. It is high, so that it leaves the pace to vsync where that works.
    pub const DEFAULT_RATE: f64 = 360.0;

    pub fn new(rate: f64) -> Self {
        Self { period: Duration::from_secs_f64(rate.recip()), due: None }
    }

    /// Sleeps until the next frame is due. A browser paces the frames itself, and cannot sleep.
    pub fn wait(&mut self) {
        if !cfg!(target_family = "wasm") {
            std::thread::sleep(self.schedule(Instant::now()));
        }
    }

    /// Returns how long to wait from `now`. Each deadline follows from the last, so oversleeping does not lower the
    /// rate, but a stall is not made up for.
    fn schedule(&mut self, now: Instant) -> Duration {
        let due = self.due.filter(|&due| due + self.period > now).unwrap_or(now);
        self.due = Some(due + self.period);
        due.saturating_duration_since(now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn early_frames_wait_and_a_stall_is_not_made_up_for() {
        let (mut limiter, start) = (FrameLimiter::new(8.0), Instant::now());
        let wait_at = |ms| limiter.schedule(start + Duration::from_millis(ms)).as_millis();
        assert_eq!([0, 25, 260, 300, 5000, 5001].map(wait_at), [0, 100, 0, 75, 0, 124]);
    }
}
