//! The commands of recent frames. They travel beside GGRS's input, which has a fixed size.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::input::Command;

/// How far back commands are kept. No peer lacks any that are older.
const FRAMES_KEPT: u64 = 256;

/// One player's commands for one frame.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Batch {
    pub frame: u64,
    pub player: usize,
    pub commands: Vec<Command>,
}

#[derive(Default)]
pub(super) struct CommandLog(BTreeMap<(u64, usize), Batch>);

impl CommandLog {
    /// Returns whether the batch is new.
    pub fn insert(&mut self, batch: Batch) -> bool {
        self.0.insert((batch.frame, batch.player), batch).is_none()
    }

    pub fn get(&self, frame: u64, player: usize) -> &[Command] {
        self.0.get(&(frame, player)).map_or(&[], |batch| &batch.commands)
    }

    pub fn since(&self, frame: u64) -> impl Iterator<Item = &Batch> {
        self.0.range((frame, 0)..).map(|(_, batch)| batch)
    }

    pub fn forget_old(&mut self, now: u64) {
        while self.0.first_key_value().is_some_and(|(key, _)| key.0 + FRAMES_KEPT < now) {
            self.0.pop_first();
        }
    }
}
