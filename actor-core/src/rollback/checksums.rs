//! The checksums of a session's confirmed frames.

use std::collections::VecDeque;

use crate::error::{Error, ErrorKind};
use crate::world::World;

#[derive(Default)]
pub(super) struct Checksums {
    all: VecDeque<u64>,
    first: u64,
}

impl Checksums {
    pub fn push(&mut self, world: &World) -> Result<u64, Error> {
        let checksum = crate::ron::digest::of_value(|out| world.write_state(out))
            .map_err(|error| Error::new(ErrorKind::NotSaveable, error.to_string()))?;
        if self.all.len() == 600 {
            self.all.pop_front();
            self.first += 1;
        }
        self.all.push_back(checksum);
        Ok(checksum)
    }

    pub fn get(&self, frame: u64) -> Option<u64> {
        self.all.get(usize::try_from(frame.checked_sub(self.first)?).ok()?).copied()
    }
}
