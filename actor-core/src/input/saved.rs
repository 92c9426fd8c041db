//! The form of [`Input`] in saves, replays and checksums. Idle actions and players are left out, so that the names
//! which bindings declare make no difference.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::devices::Devices;
use super::{Action, Command, Edges, Input, Origin, Player};

/// The input of each player that is not idle, by player number.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct SavedInput(pub BTreeMap<usize, SavedPlayer>);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SavedPlayer {
    #[serde(skip_serializing_if = "is_default")]
    pub pointer: Vec2,
    #[serde(skip_serializing_if = "is_default")]
    pub actions: BTreeMap<Arc<str>, SavedAction>,
    #[serde(skip_serializing_if = "is_default")]
    pub commands: Vec<Command>,
    #[serde(skip_serializing_if = "is_default")]
    fixed_commands: Vec<Command>,
    #[serde(skip_serializing_if = "is_default")]
    devices: Devices,
}

/// An [`Action`] with its edges flattened. `pressed` and `released` are the frame's edges, and the `fixed_` fields are
/// those that wait for the next fixed step.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SavedAction {
    #[serde(skip_serializing_if = "is_default")]
    pub axis: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub held: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub pressed: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub released: bool,
    #[serde(skip_serializing_if = "is_default")]
    fixed_pressed: bool,
    #[serde(skip_serializing_if = "is_default")]
    fixed_released: bool,
    #[serde(skip_serializing_if = "is_default")]
    swallowed: bool,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The form for a replay.
impl From<&Input> for SavedInput {
    fn from(input: &Input) -> Self {
        Self::new(input, true)
    }
}

impl SavedInput {
    /// The form for a save or a checksum.
    pub fn without_devices(input: &Input) -> Self {
        Self::new(input, false)
    }

    fn new(input: &Input, with_devices: bool) -> Self {
        let action = |action: &Action| {
            let &Action {
                ref name,
                held,
                axis,
                frame,
                fixed,
                is_swallowed,
                is_cut_off: _,
                origin: _,
            } = action;
            let saved = SavedAction {
                axis,
                held,
                pressed: frame.pressed,
                released: frame.released,
                fixed_pressed: fixed.pressed,
                fixed_released: fixed.released,
                swallowed: is_swallowed,
            };
            (!is_default(&saved)).then(|| (name.clone(), saved))
        };
        let player = |player: &Player| {
            let Player { number, actions, pointer, commands, fixed_commands, devices } = player;
            let saved = SavedPlayer {
                pointer: *pointer,
                actions: actions.iter().filter_map(action).collect(),
                commands: commands.clone(),
                fixed_commands: fixed_commands.clone(),
                devices: if with_devices { devices.clone() } else { Devices::default() },
            };
            (!is_default(&saved)).then_some((*number, saved))
        };
        Self(input.players.iter().filter_map(player).collect())
    }
}

impl From<&SavedInput> for Input {
    fn from(saved: &SavedInput) -> Self {
        let action = |(name, saved): (&Arc<str>, &SavedAction)| Action {
            name: name.clone(),
            held: saved.held,
            axis: if saved.axis.is_finite() { saved.axis } else { 0.0 },
            frame: Edges { pressed: saved.pressed, released: saved.released },
            fixed: Edges { pressed: saved.fixed_pressed, released: saved.fixed_released },
            is_swallowed: saved.swallowed,
            is_cut_off: false,
            origin: Origin::Fed,
        };
        let players = saved.0.iter().map(
            |(&number, SavedPlayer { pointer, actions, commands, fixed_commands, devices })| {
                Player {
                    devices: devices.clone(),
                    number,
                    pointer: *pointer,
                    actions: actions.iter().map(action).collect(),
                    commands: commands.clone(),
                    fixed_commands: fixed_commands.clone(),
                }
            },
        );
        Self { players: Arc::new(players.collect()), ..Self::default() }
    }
}
