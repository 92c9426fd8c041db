//! The fixed-size value that GGRS sends for a player's input, and the names that its bits stand for.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::input::player::PlayerInputMut;

const MAX_ACTIONS: usize = 64;
const MAX_AXES: usize = 8;

/// One player's input for one frame. The order of the fields is part of the network protocol.
///
/// Floats are stored as bits, so that a sample equals itself even if it holds a NaN.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Sample {
    /// One bit for each action that is down.
    pub held: u64,
    /// One bit for each action that was both pressed and released since the previous sample.
    pub bounced: u64,
    pub axes: [u32; MAX_AXES],
    pub pointer: [u32; 2],
    /// Whether the command log has a batch for this player and frame.
    pub has_commands: bool,
    /// Whether the player has left. The other fields then mean nothing.
    pub is_absent: bool,
}

/// Predicts that a remote player keeps holding the same input, and does not repeat a tap or a command.
pub(super) enum HoldPredictor {}

impl ggrs::InputPredictor<Sample> for HoldPredictor {
    fn predict(previous: Sample) -> Sample {
        Sample { bounced: 0, has_commands: false, ..previous }
    }
}

/// The actions and axes that a session carries. A name's position in its sorted set is its index in a [`Sample`], so
/// every peer numbers them alike.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct InputSchema {
    pub actions: BTreeSet<String>,
    pub axes: BTreeSet<String>,
    pub has_pointer: bool,
}

impl InputSchema {
    /// Whether the names fit a [`Sample`]. The error is the reason that they do not.
    pub fn check_limits(&self) -> Result<(), String> {
        let (actions, axes) = (self.actions.len(), self.axes.len());
        if actions > MAX_ACTIONS || axes > MAX_AXES {
            return Err(format!(
                "it carries up to {MAX_ACTIONS} actions and {MAX_AXES} axes, not {actions} and {axes}"
            ));
        }
        Ok(())
    }

    /// Unpacks a sample into a player's input.
    pub fn feed(&self, sample: &Sample, player: &mut PlayerInputMut<'_>) {
        for (bit, name) in self.actions.iter().enumerate() {
            if sample.bounced >> bit & 1 == 1 {
                // This gives both edges, whether or not the action was held before.
                player.release(name);
                player.press(name);
                player.release(name);
            }
            if sample.held >> bit & 1 == 1 { player.press(name) } else { player.release(name) }
        }
        for (name, bits) in self.axes.iter().zip(sample.axes) {
            player.set_axis(name, f32::from_bits(bits));
        }
        player.set_pointer(sample.pointer.map(f32::from_bits).into());
    }
}
