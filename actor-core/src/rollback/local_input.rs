//! The local players' input between being fed and being played. A session may wait for many calls, and no tap or command
//! that is made meanwhile may be lost.

use std::collections::{BTreeSet, VecDeque};

use super::input_schema::{InputSchema, MAX_ACTIONS, Sample};
use crate::error::{Error, ErrorKind};
use crate::input::saved::{SavedInput, SavedPlayer};
use crate::input::{Command, Input};

pub(super) struct LocalInput {
    players: Vec<LocalPlayer>,
    /// The names that were fed and that the session does not carry. Each is reported once.
    strangers: BTreeSet<String>,
}

struct LocalPlayer {
    /// Its number in the session.
    number: usize,
    /// The state of its controls now. `bounced` has the actions that were released since the last frame.
    latest: Sample,
    /// For each action, the presses that no frame has taken yet.
    presses: [u32; MAX_ACTIONS],
    /// The actions that were down in the last frame.
    was_held: u64,
    commands: VecDeque<Command>,
}

/// One local player's share of a frame.
pub(super) struct LocalFrame {
    pub player: usize,
    pub sample: Sample,
    pub commands: Vec<Command>,
}

impl LocalInput {
    pub fn new(numbers: &[usize]) -> Self {
        let player = |&number| {
            let (latest, commands) = Default::default();
            LocalPlayer { number, latest, presses: [0; MAX_ACTIONS], was_held: 0, commands }
        };
        Self { players: numbers.iter().map(player).collect(), strangers: BTreeSet::new() }
    }

    /// Takes in what has been fed since the last call, and clears its edges. Before play has begun, several presses of one
    /// action count as one.
    pub fn collect(
        &mut self,
        devices: &mut Input,
        schema: &InputSchema,
        has_started: bool,
        errors: &mut Vec<Error>,
    ) {
        let mut fed = SavedInput::from(&*devices).0;
        devices.end_frame();
        for (index, player) in self.players.iter_mut().enumerate() {
            let SavedPlayer { pointer, actions, commands, .. } =
                fed.remove(&index).unwrap_or_default();
            let mut bit_of = |names: &BTreeSet<String>, name: &str, kind| {
                let found = names.iter().position(|known| known == name);
                if found.is_none() && self.strangers.insert(name.to_owned()) {
                    let message = format!(
                        "the session does not carry the {kind} {name:?}: bind it, or give it to `SessionBuilder::{kind}`"
                    );
                    errors.push(Error::new(ErrorKind::InvalidArgument, message));
                }
                found
            };
            let latest = &mut player.latest;
            *latest = Sample { bounced: latest.bounced, ..Sample::default() };
            if schema.has_pointer {
                latest.pointer = pointer.to_array().map(f32::to_bits);
            }
            for (name, action) in &actions {
                if action.axis != 0.0
                    && let Some(index) = bit_of(&schema.axes, name, "axis")
                {
                    latest.axes[index] = action.axis.to_bits();
                }
                if (action.held || action.pressed)
                    && let Some(bit) = bit_of(&schema.actions, name, "action")
                {
                    latest.held |= u64::from(action.held) << bit;
                    latest.bounced |= u64::from(action.released) << bit;
                    let presses = player.presses[bit].saturating_add(action.pressed.into());
                    player.presses[bit] = if has_started { presses } else { presses.min(1) };
                }
            }
            player.commands.extend(commands);
        }
    }

    /// Each player's input for a frame that is about to be played. Each takes commands until it has used its share of
    /// `command_room` bytes, and the rest wait for later frames.
    pub fn next_frame(&mut self, command_room: usize) -> Vec<LocalFrame> {
        let share = command_room.div_ceil(self.players.len().max(1));
        self.players.iter_mut().map(|player| player.next_frame(share)).collect()
    }
}

impl LocalPlayer {
    /// A frame takes one press of each action, so a burst of taps is spread over as many frames.
    fn next_frame(&mut self, command_room: usize) -> LocalFrame {
        let (mut pressed, mut is_pressed_later) = (0, 0);
        for (bit, presses) in self.presses.iter_mut().enumerate() {
            pressed |= u64::from(*presses > 0) << bit;
            is_pressed_later |= u64::from(*presses > 1) << bit;
            *presses = presses.saturating_sub(1);
        }
        let held = self.latest.held & !is_pressed_later;
        let bounced = pressed & (std::mem::take(&mut self.latest.bounced) | self.was_held | !held);
        self.was_held = held;

        let (mut commands, mut size) = (Vec::new(), 0);
        while let Some(command) = self.commands.pop_front_if(|_| size < command_room) {
            size += command.name.len() + command.value.len();
            commands.push(command);
        }
        let sample = Sample { held, bounced, has_commands: !commands.is_empty(), ..self.latest };
        LocalFrame { player: self.number, sample, commands }
    }
}
