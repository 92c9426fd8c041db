//! The states of the last few frames.

use std::collections::VecDeque;

use crate::error::Error;
use crate::files::diff::Difference;
use crate::game::Game;
use crate::snapshot::Snapshot;

/// How many frames' checksums are kept. It is ten seconds at the usual rate.
const MAX_CHECKSUMS: usize = 600;

pub(super) struct History {
    /// By frame, round and round.
    snapshots: Vec<Option<Snapshot>>,
    /// Of the frames up to but not including `end`.
    checksums: VecDeque<u64>,
    end: u64,
    /// `Some` in a sync test: where a frame first came out differently the second time.
    pub first_difference: Option<Option<Difference>>,
}

impl History {
    pub fn new(window: usize, is_sync_test: bool) -> Self {
        let snapshots = std::iter::repeat_with(|| None).take(window + 2).collect();
        Self {
            snapshots,
            checksums: VecDeque::new(),
            end: 0,
            first_difference: is_sync_test.then_some(None),
        }
    }

    fn slot(&self, frame: u64) -> usize {
        (frame % self.snapshots.len() as u64) as usize
    }

    fn position(&self, frame: u64) -> Option<usize> {
        self.checksums
            .len()
            .checked_sub(self.end.checked_sub(frame).filter(|&age| age > 0)? as usize)
    }

    pub fn checksum(&self, frame: u64) -> Option<u64> {
        Some(self.checksums[self.position(frame)?])
    }

    pub fn save(&mut self, game: &Game, frame: u64) -> Result<u64, Error> {
        let (checksum, slot) = (game.checksum()?, self.slot(frame));
        let old = self.snapshots[slot].take();
        if let Some(position) = self.position(frame) {
            let has_changed =
                std::mem::replace(&mut self.checksums[position], checksum) != checksum;
            if let (true, Some(first_difference @ None), Some(old)) =
                (has_changed, &mut self.first_difference, &old)
            {
                *first_difference = old.world().diff(game.world()).ok().flatten();
            }
        } else {
            self.checksums.drain(..(self.checksums.len() + 1).saturating_sub(MAX_CHECKSUMS));
            self.checksums.push_back(checksum);
            self.end = frame + 1;
        }
        self.snapshots[slot] =
            Some(old.map_or_else(|| game.snapshot(), |old| game.snapshot_reusing(old))?);
        Ok(checksum)
    }

    pub fn load(&self, game: &mut Game, frame: u64) {
        game.restore(
            self.snapshots[self.slot(frame)]
                .as_ref()
                .expect("GGRS loads only what it has had saved"),
        );
    }
}
