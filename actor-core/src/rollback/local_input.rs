//! The local players' input between being fed and being played. A session may wait for many calls, and no tap or command
//! that is made meanwhile may be lost.

use std::collections::{BTreeSet, VecDeque};

use super::input_schema::{InputSchema, Sample};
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
    /// The presses that no frame has taken yet, oldest first.
    presses: VecDeque<Presses>,
    /// The actions that were down in the last frame.
    was_held: u64,
    commands: VecDeque<Command>,
}

/// Some actions that went down together, and where the pointer was then.
struct Presses {
    actions: u64,
    pointer: [u32; 2],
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
            let (latest, presses, commands) = Default::default();
            LocalPlayer { number, latest, presses, was_held: 0, commands }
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
            let mut pressed = 0;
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
                    pressed |= u64::from(action.pressed) << bit;
                }
            }
            let pointer = latest.pointer;
            if !has_started {
                pressed &= !player.pending_presses();
            }
            if pressed != 0 {
                player.presses.push_back(Presses { actions: pressed, pointer });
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
    fn pending_presses(&self) -> u64 {
        self.presses.iter().fold(0, |all, it| all | it.actions)
    }

    /// A frame takes one press of each action, so a burst of taps is spread over as many frames. It has the pointer
    /// where that was at the press, so a click that has waited still lands where it was made.
    fn next_frame(&mut self, command_room: usize) -> LocalFrame {
        let pointer = self.presses.front().map_or(self.latest.pointer, |it| it.pointer);
        let mut pressed = 0;
        for presses in self.presses.iter_mut().take_while(|it| it.pointer == pointer) {
            let taken = presses.actions & !pressed;
            presses.actions &= !taken;
            pressed |= taken;
        }
        self.presses.retain(|it| it.actions != 0);
        let held = self.latest.held & !self.pending_presses();
        let bounced = pressed & (std::mem::take(&mut self.latest.bounced) | self.was_held | !held);
        self.was_held = held;

        let (mut commands, mut size) = (Vec::new(), 0);
        while let Some(command) = self.commands.pop_front_if(|_| size < command_room) {
            size += command.name.len() + command.value.len();
            commands.push(command);
        }
        let sample =
            Sample { held, bounced, pointer, has_commands: !commands.is_empty(), ..self.latest };
        LocalFrame { player: self.number, sample, commands }
    }
}
