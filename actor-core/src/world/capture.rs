//! Capturing the input, by which a menu keeps it from the game beneath.
//!
//! A claim made in one frame holds for the whole of the next. So it makes no difference who ticks first, and a claimant
//! that stops ticking or is destroyed needs no cleaning up.

use crate::id::Target;
use crate::input::{Input, View};
use crate::math::rect::Rect;
use crate::world::World;

#[derive(Clone, Default)]
pub(super) struct Capture {
    /// The object that has the input during this frame.
    owner: Option<Target>,
    /// The claims for the next frame, each with its priority.
    pub claims: Vec<(Target, i32)>,
    /// Where clicks feed no binding. This acts before input is recorded, so it is no part of a save.
    areas: Vec<Rect>,
}

/// Keeping input from the rest of the game.
impl World {
    /// Claims the next frame's input for one object, which reads it with [`captured_input`](Self::captured_input). For all
    /// others, actions are up, axes are 0, and there are no events or touches. An action that was down is released, and one
    /// that is down in such a frame stays hidden until it has come up.
    ///
    /// Call it in each frame for as long as the capture is to last. Of several claims the highest `priority` wins, and
    /// of equal ones that of the actor which was spawned last.
    pub fn capture_input(&mut self, owner: impl Into<Target>, priority: i32) {
        self.capture.claims.push((owner.into(), priority));
    }

    /// The whole of this frame's input, if `owner` has captured it.
    pub fn captured_input(&self, owner: impl Into<Target>) -> Option<Input> {
        (self.capture.owner == Some(owner.into())).then(|| self.input.with_view(View::Owner))
    }

    /// Until the next frame, a click or a turn of the wheel within this part of the design field is only an
    /// [event](Input::events), and feeds no binding.
    pub fn capture_pointer(&mut self, area: Rect) {
        self.capture.areas.push(area);
    }

    /// Whether anything has claimed the next frame's input or a part of the screen.
    #[cfg(feature = "rollback")]
    pub(crate) fn has_input_claims(&self) -> bool {
        !self.capture.claims.is_empty() || !self.capture.areas.is_empty()
    }

    pub(crate) fn is_pointer_captured(&self) -> bool {
        let pointer = self.input.screen_pointer();
        self.capture.areas.iter().any(|area| area.contains(pointer))
    }

    /// Decides who has the input in the frame that begins.
    pub(super) fn begin_capture(&mut self) {
        let mut best = None;
        self.capture.owner = None;
        for &(claimant, priority) in &self.capture.claims {
            let rank = self.store.place(claimant).map(|it| (priority, self.store.order(it.row)));
            if rank.is_some() && rank >= best {
                best = rank;
                self.capture.owner = Some(claimant);
            }
        }
        self.capture.claims.clear();
        self.capture.areas.clear();
        if self.capture.owner.is_some() {
            self.input.begin_capture();
        }
    }

    pub(super) fn end_input_frame(&mut self) {
        self.capture.owner = None;
        self.input.end_frame();
    }
}
