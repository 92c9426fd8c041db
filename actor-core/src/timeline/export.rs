//! The history as a replay.

use super::Timeline;
use super::seek::restore;
use crate::error::{Error, ErrorKind};
use crate::files::replay::{Replay, start_checksum};
use crate::files::save::save_world;
use crate::game::Game;

/// The frames between checksums. One for each frame would take minutes in a debug build.
const CHECKSUM_SPACING: u64 = 30;

impl Timeline {
    /// A replay of all that can be reached, for a game that is built as this one was. Where the history does not follow from
    /// its input, the replay loads a save. The game ends up where it was.
    pub fn export(&mut self, game: &mut Game) -> Result<Replay, Error> {
        let present = self.position;
        self.seek(game, 0);
        let first = self.earliest().map_err(|cause| Error::new(ErrorKind::NotCopyable, cause))?;
        let replay = self.record_from(first, game);
        restore(game, self.keyframes.at_or_before(first).1);
        self.outside_changes = game.recording.outside_changes;
        self.seek(game, present);
        replay
    }

    fn record_from(&self, first: u64, game: &mut Game) -> Result<Replay, Error> {
        let mut checksum = self.start_checksum.map_or_else(|| start_checksum(game), Ok)?;
        let mut replay = Replay::starting_from(game.seed(), checksum);
        for number in first..self.end() {
            let disturbance = self.keyframes.outside_change_at(number).filter(|_| number > first);
            if let Some(snapshot) = disturbance {
                checksum = start_checksum(game)?;
                restore(game, snapshot);
            }
            game.persistence.last_load = None;
            if (number == first || disturbance.is_some()) && start_checksum(game)? != checksum {
                let save = save_world(game.world(), None)?;
                game.load_from_str(&save)?;
                game.persistence.last_load = Some(save);
            }
            let frame = self.frame(number).expect("it is before the end");
            frame.feed(game);
            let is_checked = (number + 1) % CHECKSUM_SPACING == 0 || number + 1 == self.end();
            // The step's own errors are part of the history.
            _ = replay.record_with(game, frame.dt, is_checked, &mut |game| {
                game.world.run_step(frame.dt, &mut |_| {})
            })?;
        }
        Ok(replay)
    }
}
