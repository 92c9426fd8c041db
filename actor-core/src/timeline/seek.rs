//! Going to a frame of the history.

use super::Timeline;
use crate::game::Game;
use crate::snapshot::Snapshot;

/// Restores a game with its unsaved resources, which hooks may have read.
pub(super) fn restore(game: &mut Game, snapshot: &Snapshot) {
    game.world.forget_unsaved_resource_types();
    game.restore(snapshot);
}

impl Timeline {
    /// Takes the game to a frame, or to the nearest that can be reached. No `between_steps` callback runs.
    /// The steps' errors are ignored, since they were reported when they were recorded.
    pub fn seek(&mut self, game: &mut Game, target: u64) {
        self.notice_changes(game);
        if let Some(load) = game.persistence.last_load.take() {
            self.pending_load = Some(load);
        }
        self.present_settings
            .get_or_insert_with(|| game.save_settings_to_string().unwrap_or_default());
        if self.position == self.end() || self.has_outside_change {
            self.keyframes.take(game, self.position, std::mem::take(&mut self.has_outside_change));
        }
        let Some(earliest) = self.keyframes.earliest() else { return };
        let target = target.clamp(earliest, self.end());
        let (number, keyframe) = self.keyframes.at_or_before(target);
        if !(number..=target).contains(&self.position) {
            restore(game, keyframe);
            self.position = number;
        }
        while let Some(frame) = self.frame(self.position) {
            frame.feed(game);
            if self.position == target {
                break;
            }
            _ = game.world.run_step(frame.dt, &mut |_| {});
            self.position += 1;
            // These are the steps that another program recorded, which have no keyframes yet.
            let has_outside_change =
                self.frame(self.position).is_some_and(|next| next.repeat_outside_changes(game));
            self.take_keyframe_if_due(game, has_outside_change);
        }
        self.outside_changes = game.recording.outside_changes;
    }

    /// Before a new step, gives a game that has been in its past the player's present settings and buttons.
    pub fn resume(&mut self, game: &mut Game) {
        let Some(settings) = self.present_settings.take() else { return };
        if game.save_settings_to_string().is_ok_and(|past| past != settings)
            && let Err(error) = game.load_settings_from_str(&settings)
        {
            log::warn!("{error}");
        }
        game.resync_input();
    }

    /// Makes the settings as they are now those that the game resumes with.
    pub fn keep_settings(&mut self, game: &Game) {
        if let Some(settings) = &mut self.present_settings {
            *settings = game.save_settings_to_string().unwrap_or_default();
        }
    }

    /// The first frame that can be reached, or else the reason why none can.
    pub fn earliest(&self) -> Result<u64, &str> {
        self.keyframes
            .earliest()
            .ok_or(self.keyframes.snapshot_error().unwrap_or("nothing has been recorded"))
    }

    pub fn cuts(&self) -> u64 {
        self.cuts
    }

    /// About how many bytes it holds.
    pub fn size(&self) -> usize {
        self.input_size + self.keyframes.size()
    }
}
