//! Camera shake, as a function of time, so that it is the same on every run and at any frame rate.

use glam::Vec2;

/// The default is no shake.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Shake {
    strength: f32,
    /// The seconds that it lasts in all, and those that are left.
    duration: f32,
    left: f32,
}

impl Shake {
    pub fn start(&mut self, strength: f32, seconds: f32) {
        if strength >= self.amplitude() && seconds > 0.0 && (strength * seconds).is_finite() {
            *self = Self { strength, duration: seconds, left: seconds };
        }
    }

    pub fn advance(&mut self, dt: f32) {
        self.left -= dt;
        if self.left <= 0.0 {
            *self = Self::default();
        }
    }

    fn amplitude(&self) -> f32 {
        if self.left > 0.0 { self.strength * (self.left / self.duration).min(1.0) } else { 0.0 }
    }

    /// Each axis is the sum of two sine waves with unrelated frequencies, which looks random and is smooth.
    pub fn offset(&self) -> Vec2 {
        let wave = |fast: f32, slow: f32| {
            0.7 * libm::sinf(self.left * fast) + 0.3 * libm::sinf(self.left * slow)
        };
        Vec2::new(wave(97.0, 41.0), wave(79.0, 53.0)) * self.amplitude()
    }
}
