//! `FrameTimer`: a timer that counts ticks rather than seconds.

use crate::{ComponentId, Live, Message, Outbox, behavior, component};

/// Counts its own ticks, and sends [`FrameTimerFired`] to its actor on the last. For seconds, use
/// [`World::after`](crate::World::after).
///
/// ```
/// # use actor_core::prelude::*;
/// #[derive(Actor)]
/// struct Lamp {
///     transform: Transform,
///     #[component(FrameTimer::looping(3))]
///     blink: FrameTimer,
///     is_lit: bool,
/// }
///
/// #[behavior]
/// impl Lamp {
///     fn on_blink(&mut self, _: FrameTimerFired) {
///         self.is_lit = !self.is_lit;
///     }
/// }
/// ```
#[component(float_free)]
#[derive(Clone, Debug, PartialEq)]
#[must_use]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct FrameTimer {
    /// The period, in ticks.
    ticks: u32,
    #[cfg_attr(feature = "serde", serde(default))]
    repeats: bool,
    /// The ticks counted since the start or the last repeat.
    #[cfg_attr(feature = "serde", serde(default))]
    counted: u32,
}

/// A [`FrameTimer`] has reached its last tick.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct FrameTimerFired {
    /// The timer that fired. It can be compared with a component key.
    pub timer: ComponentId,
}

impl FrameTimerFired {
    /// Makes one from its fields, in order, to test a handler.
    pub const fn new(timer: ComponentId) -> Self {
        Self { timer }
    }
}

impl FrameTimer {
    /// Fires on its `ticks`th tick. Zero counts as one.
    pub fn once(ticks: u32) -> Self {
        Self { ticks: ticks.max(1), repeats: false, counted: 0 }
    }

    /// Fires on every `ticks`th tick. Zero counts as one.
    pub fn looping(ticks: u32) -> Self {
        Self { repeats: true, ..Self::once(ticks) }
    }

    /// The ticks until it fires, or 0 if it has finished.
    pub fn ticks_left(&self) -> u32 {
        self.ticks.max(1).saturating_sub(self.counted)
    }

    /// Starts counting from the beginning.
    pub fn restart(&mut self) {
        self.counted = 0;
    }
}

/// The component sends this to itself, since only the `this` form knows the `ComponentId` that it reports.
#[derive(Message, Clone)]
struct FrameTimerDue;

#[behavior]
impl FrameTimer {
    fn tick(&mut self, out: &mut Outbox) -> Option<()> {
        let left = self.ticks_left().checked_sub(1)?;
        self.counted = if left == 0 && self.repeats { 0 } else { self.counted + 1 };
        if left == 0 {
            out.send(out.target(), FrameTimerDue);
        }
        Some(())
    }

    fn on_due(this: &mut Live<'_, Self>, _: FrameTimerDue) {
        this.world.send(this.id(), FrameTimerFired { timer: this.component_id() });
    }
}
