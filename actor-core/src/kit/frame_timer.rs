use crate::{ComponentId, Live, Message, behavior, component};

/// Counts its own ticks, and sends [`FrameTimerFired`] to its actor on the last. For seconds, use
/// [`World::after`](crate::World::after).
#[component]
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct FrameTimer {
    ticks: u32,
    repeats: bool,
    left: u32,
}

/// A [`FrameTimer`] has counted out.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FrameTimerFired {
    /// The timer, which compares with a key.
    pub timer: ComponentId,
}

impl FrameTimer {
    /// Fires on its `ticks`th tick. Zero counts as one.
    pub fn once(ticks: u32) -> Self {
        Self { ticks: ticks.max(1), repeats: false, left: ticks.max(1) }
    }

    /// Fires on every `ticks`th tick. Zero counts as one.
    pub fn looping(ticks: u32) -> Self {
        Self { repeats: true, ..Self::once(ticks) }
    }

    /// The ticks until it fires, or 0 if it has finished.
    pub fn ticks_left(&self) -> u32 {
        self.left
    }

    /// Starts counting from the beginning.
    pub fn restart(&mut self) {
        self.left = self.ticks;
    }
}

#[behavior]
impl FrameTimer {
    fn tick(this: &mut Live<'_, Self>) -> Option<()> {
        let timer = this.me();
        timer.left = timer.left.checked_sub(1)?;
        if timer.left == 0 {
            timer.left = if timer.repeats { timer.ticks } else { 0 };
            this.world.send(this.id(), FrameTimerFired { timer: this.component_id() });
        }
        Some(())
    }
}
