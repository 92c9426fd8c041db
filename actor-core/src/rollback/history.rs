//! The snapshots of a session's recent frames.

use crate::error::Error;
use crate::game::Game;
use crate::snapshot::Snapshot;

/// A ring buffer, indexed by frame number modulo its length.
pub(super) struct History(Vec<Option<(u64, Snapshot)>>);

impl History {
    /// `window` is the most frames that can be rolled back.
    pub fn new(window: usize) -> Self {
        Self(std::iter::repeat_with(|| None).take(window + 2).collect())
    }

    fn slot(&self, frame: u64) -> usize {
        (frame % self.0.len() as u64) as usize
    }

    /// The game after that many frames.
    pub fn get(&self, frame: u64) -> Option<&Snapshot> {
        self.0[self.slot(frame)].as_ref().filter(|it| it.0 == frame).map(|it| &it.1)
    }

    /// Stores the game's state as that of `frame`. After a rollback, this replaces what was stored for the frame.
    pub fn save(&mut self, game: &Game, frame: u64) -> Result<(), Error> {
        let slot = self.slot(frame);
        let snapshot = match self.0[slot].take() {
            Some((_, old)) => game.snapshot_reusing(old)?,
            None => game.snapshot()?,
        };
        self.0[slot] = Some((frame, snapshot));
        Ok(())
    }
}
