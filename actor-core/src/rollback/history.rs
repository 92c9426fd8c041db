//! The snapshots and checksums of a session's recent frames.

use std::collections::VecDeque;

use crate::error::Error;
use crate::files::diff::Difference;
use crate::game::Game;
use crate::snapshot::Snapshot;

/// The number of checksums that are kept, which is ten seconds at 60 frames a second.
const MAX_CHECKSUMS: usize = 600;

pub(super) struct History {
    /// A ring buffer, indexed by frame number modulo its length.
    snapshots: Vec<Option<Snapshot>>,
    /// The checksums of consecutive frames, up to but not including `end`.
    checksums: VecDeque<u64>,
    end: u64,
    /// The outer option is `Some` only in a sync test. The inner one holds the first difference that was found between
    /// two simulations of the same frame.
    pub first_difference: Option<Option<Difference>>,
}

impl History {
    /// `window` is the most frames that can be rolled back.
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

    /// The index of a frame in `checksums`, if it is there.
    fn position(&self, frame: u64) -> Option<usize> {
        let age = self.end.checked_sub(frame).filter(|&age| age > 0)?;
        self.checksums.len().checked_sub(age as usize)
    }

    pub fn checksum(&self, frame: u64) -> Option<u64> {
        Some(self.checksums[self.position(frame)?])
    }

    /// Stores the game's state as that of `frame`, and returns its checksum. After a rollback, this replaces what was
    /// stored for the frame.
    pub fn save(&mut self, game: &Game, frame: u64) -> Result<u64, Error> {
        let checksum = game.checksum()?;
        let slot = self.slot(frame);
        let old = self.snapshots[slot].take();
        if let Some(position) = self.position(frame) {
            let has_changed =
                std::mem::replace(&mut self.checksums[position], checksum) != checksum;
            if has_changed
                && let Some(first_difference @ None) = &mut self.first_difference
                && let Some(old) = &old
            {
                *first_difference = old.world().diff(game.world()).ok().flatten();
            }
        } else {
            if self.checksums.len() == MAX_CHECKSUMS {
                self.checksums.pop_front();
            }
            self.checksums.push_back(checksum);
            self.end = frame + 1;
        }
        let snapshot = match old {
            Some(old) => game.snapshot_reusing(old)?,
            None => game.snapshot()?,
        };
        self.snapshots[slot] = Some(snapshot);
        Ok(checksum)
    }

    pub fn load(&self, game: &mut Game, frame: u64) {
        let snapshot = self.snapshots[self.slot(frame)].as_ref();
        game.restore(snapshot.expect("GGRS loads only what it has had saved"));
    }
}
