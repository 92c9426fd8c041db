//! The limits on a map, which are checked before the memory or the time is spent.

use super::super::tile::MAX_TILES;

/// What is left of one limit.
pub(super) struct Budget {
    left: u64,
    most: u64,
    what: &'static str,
}

impl Budget {
    const fn new(most: u64, what: &'static str) -> Self {
        Self { left: most, most, what }
    }

    pub fn spend(&mut self, amount: u64) -> Result<(), String> {
        let past = || {
            format!(
                "the map is past the limit of {} {}: split it into several",
                self.most, self.what
            )
        };
        self.left = self.left.checked_sub(amount).ok_or_else(past)?;
        Ok(())
    }
}

/// They count over a whole file, with all that it names.
pub(super) struct Limits {
    pub cells: Budget,
    pub tiles: Budget,
    pub layers: Budget,
    pub objects: Budget,
    /// Whatever a small file can ask for many times over, such as a template's bytes or the splitting of a polygon.
    pub work: Budget,
}

impl Limits {
    pub fn new() -> Self {
        Self {
            cells: Budget::new(1 << 25, "cells in all layers"),
            tiles: Budget::new(MAX_TILES.into(), "tiles in all tilesets"),
            layers: Budget::new(1 << 14, "layers"),
            objects: Budget::new(1 << 21, "objects and loose tiles"),
            work: Budget::new(
                1 << 28,
                "bytes, with each use of a file, a template or a shape counted",
            ),
        }
    }
}
