//! Passing a history on to another program.

use super::{Frame, Timeline, frame};
use crate::game::Game;

impl Timeline {
    /// The steps, and the number of the first.
    pub fn history(&self) -> (u64, Vec<Frame>) {
        (self.first, self.frames.iter().cloned().collect())
    }

    /// Takes over another program's steps. `game` is at frame `position` of those.
    pub fn adopt(&mut self, game: &Game, first: u64, frames: Vec<Frame>, position: u64) {
        self.frames = frames.into();
        self.first = first;
        self.position = position.clamp(first, self.end());
        self.input_size = frame::share_inputs(self.frames.make_contiguous());
        self.outside_changes = game.recording.outside_changes;
        self.has_outside_change = false;
        self.take_keyframe_if_due(game, true);
    }

    /// Plays the steps up to `target`, even in a game that cannot be copied.
    pub fn play_to(&mut self, game: &mut Game, target: u64) {
        while let Some(frame) =
            self.frame(self.position).filter(|_| self.position < target).cloned()
        {
            let has_outside_change = frame.repeat_outside_changes(game);
            frame.feed(game);
            self.take_keyframe_if_due(game, has_outside_change);
            _ = game.world.run_step(frame.dt, &mut |_| {});
            self.position += 1;
        }
        if let Some(frame) = self.frame(self.position).filter(|it| it.repeat_outside_changes(game))
        {
            frame.feed(game);
            self.take_keyframe_if_due(game, true);
        }
        // Marked as restored, the recorded buttons are released unless the player holds them in the new window.
        game.input_mut().set_origin(crate::input::Origin::Snapshot);
        self.outside_changes = game.recording.outside_changes;
    }
}
