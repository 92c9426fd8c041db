//! Packs a player's named actions and axes into the fixed-size value that GGRS sends.

use std::collections::BTreeSet;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::error::{Error, ErrorKind};
use crate::input::PlayerInputMut;
use crate::input::saved::SavedPlayer;

const MAX_ACTIONS: usize = 64;
const MAX_AXES: usize = 8;

/// One player's input for one frame. The order of the fields is part of the network protocol.
///
/// Floats are stored as bits, so that a sample equals itself even if it holds a NaN.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Sample {
    /// One bit for each action that is down.
    held: u64,
    /// One bit for each action that was both pressed and released since the previous sample.
    bounced: u64,
    axes: [u32; MAX_AXES],
    pointer: [u32; 2],
}

/// Predicts that a remote player keeps holding the same input, and does not repeat a tap.
pub(super) enum HoldPredictor {}

impl ggrs::InputPredictor<Sample> for HoldPredictor {
    fn predict(previous: Sample) -> Sample {
        Sample { bounced: 0, ..previous }
    }
}

/// The actions and axes that a session carries. A name's position in its sorted set is its index in a [`Sample`], so
/// every peer numbers them alike.
#[derive(Debug, Default)]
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

    /// Packs a player's input. It fails if the player is using an action or axis that is not in the schema.
    pub fn sample(&self, player: &SavedPlayer) -> Result<Sample, Error> {
        let pointer = if self.has_pointer { player.pointer } else { Vec2::ZERO };
        let mut sample =
            Sample { pointer: pointer.to_array().map(f32::to_bits), ..Sample::default() };
        for (name, action) in &player.actions {
            let number = |names: &BTreeSet<String>, kind| {
                names.iter().position(|known| **known == **name).ok_or_else(|| {
                    let message = format!("the session does not carry the {kind} {name:?}: bind it, or give it to `SessionBuilder::{kind}`");
                    Error::new(ErrorKind::InvalidArgument, message)
                })
            };
            if action.axis != 0.0 {
                sample.axes[number(&self.axes, "axis")?] = action.axis.to_bits();
            }
            if action.held || action.pressed {
                let bit = number(&self.actions, "action")?;
                sample.held |= u64::from(action.held) << bit;
                sample.bounced |= u64::from(action.pressed && action.released) << bit;
            }
        }
        Ok(sample)
    }

    /// Unpacks a sample into a player's input.
    pub fn feed(&self, sample: &Sample, mut player: PlayerInputMut<'_>) {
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
