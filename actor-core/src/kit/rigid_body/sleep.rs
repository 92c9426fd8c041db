//! Sleeping: skipping the ticks of a body at rest.
//!
//! A tick is a pure function of the body, gravity, `dt` and what it reads of the world. When one leaves the body where
//! it was, the next is run with its queries recorded. From then on a tick only checks that the inputs are the same and
//! that the record holds, and repeats the result. That is memoisation, with no threshold of speed or time, so a body
//! moves exactly as one that never slept would. It is why a save leaves this state out.

use crate::{ActorId, QueryRecord, Vec2};

/// The bits of the numbers that a game can change between two ticks of a body. Floats would not tell -0.0 from 0.0.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Inputs {
    pub actor: ActorId,
    pub bits: [u32; 12],
}

/// A tick that left the body where it was, and sent nothing.
#[derive(Clone, Copy, Default)]
pub(super) struct Rest {
    pub inputs: Inputs,
    pub dt: f32,
    /// Whether the body had no velocity and no acceleration to integrate, so that any `dt` gives the same result.
    pub is_balanced: bool,
    /// It is void if the tick was not recorded.
    pub queries: QueryRecord,
    /// The velocity after the tick.
    pub velocity: Vec2,
}

impl Rest {
    /// Whether a tick would have the same result, provided that its queries had.
    #[inline]
    pub fn applies_to(&self, inputs: &Inputs, dt: f32, drag: f32) -> bool {
        // These are the conditions under which the integrator multiplies the zeros by finite, positive factors.
        let is_ordinary = |dt: f32| dt.is_sign_positive() && drag >= 0.0 && (drag * dt).is_finite();
        self.inputs == *inputs
            && (self.dt.to_bits() == dt.to_bits()
                || self.is_balanced && is_ordinary(self.dt) && is_ordinary(dt))
    }
}

/// A body's last tick, if that left it at rest. It is a cache, so all values are equal.
#[derive(Clone, Copy, Default)]
pub(super) struct Sleep(pub Option<Rest>);

impl PartialEq for Sleep {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
