//! The hash that peers compare, and the checksums of recent frames, at a cost that follows what has changed.
//!
//! `Game::checksum` hashes one stream of bytes, so it cannot be updated in part. Here that stream is kept in pieces, and
//! a frame encodes only the actors whose change stamps differ from those of the frame before. Peers compare a sum of the
//! pieces' hashes. An undo log leads back to the pieces of each recent frame, and they are joined into its checksum only
//! when that is asked for.

mod delta;
mod peer_hash;
mod state;

use std::collections::VecDeque;

use self::peer_hash::PeerHash;
use self::state::{State, Undo, Update};
use crate::error::Error;
use crate::files::save::not_saveable_error;
use crate::world::World;

/// The number of frames whose checksums are kept, which is ten seconds at 60 frames a second.
const MAX_FRAMES: usize = 600;

/// The checksums of consecutive frames.
///
/// It holds one copy of the world, each actor's encoded bytes (a few hundred) with about 150 more, and the undo log. For
/// each of 600 frames, that has the bytes that changed, plus about 12 for each actor that they belong to.
#[derive(Default)]
pub(super) struct Checksums {
    /// A copy of the latest world, for its stamps. It is `None` at first and after a failure.
    previous: Option<Box<World>>,
    /// The pieces of the latest frame.
    state: State,
    hash: PeerHash,
    /// The last entry leads from the latest frame to the one before, and so on.
    log: VecDeque<Undo>,
    /// The number of frames so far.
    end: u64,
    /// A scratch buffer, reused to avoid allocating.
    update: Update,
}

impl Checksums {
    /// Adds the world of the next frame, and returns the hash that peers compare. A world that gives an error is not added.
    pub fn push(&mut self, world: &World) -> Result<u64, Error> {
        let previous = self.previous.take();
        let is_known = previous.is_some();
        let mut previous = previous.unwrap_or_else(|| Box::new(world.blank()));
        let unknown_slots = if is_known { 0 } else { self.state.records.len() };
        self.update.encode(world, &mut previous, unknown_slots).map_err(not_saveable_error)?;
        previous.copy_from(world)?;
        self.previous = Some(previous);

        let hash = self.hash.update(&self.state, &self.update);
        let undo = self.state.apply(&mut self.update);
        if self.end > 0 {
            if self.log.len() == MAX_FRAMES - 1 {
                self.log.pop_front();
            }
            self.log.push_back(undo);
        }
        self.end += 1;
        Ok(hash)
    }

    /// Returns what `Game::checksum` gave for one of the last 600 frames. It takes time in proportion to the world, and to
    /// what has changed since that frame.
    pub fn get(&self, frame: u64) -> Option<u64> {
        let age = usize::try_from(self.end.checked_sub(frame)?.checked_sub(1)?).ok()?;
        if age > self.log.len() {
            return None;
        }
        let mut state = self.state.clone();
        for undo in self.log.iter().rev().take(age) {
            state.undo(undo);
        }
        Some(state.checksum())
    }
}

#[cfg(test)]
mod tests;
