//! What is known of one peer, and what peers tell each other.

use std::collections::VecDeque;
use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::channel::Channel;
use super::handshake::Hello;
use super::mailbox::Inputs;
use crate::rollback::command_log::Batch;
use crate::rollback::transport::PeerAddress;

/// A record of the reliable stream.
#[derive(Serialize, Deserialize)]
pub(super) enum Record {
    Hello(Box<Hello>),
    Commands(Batch),
    /// The hash of a confirmed frame's world.
    Hash {
        frame: u64,
        hash: u64,
    },
    /// Every peer that the sender knows to have left.
    Leavers(Vec<Leaver>),
}

/// A peer that has left, with the last of its input, which some survivor may lack.
#[derive(Serialize, Deserialize)]
pub(super) struct Leaver {
    pub number: usize,
    pub inputs: Vec<Inputs>,
    pub commands: Vec<Batch>,
}

/// The part of a datagram that the next one replaces.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct State {
    /// All the sender's input that the receiver has not acknowledged. A player takes it only after the records before it,
    /// so a frame's commands are always there before the frame.
    pub inputs: Option<Inputs>,
    /// The last frame of the receiver's input that the sender has.
    pub acknowledged: i32,
    pub progress: Progress,
    /// If the sender has finished with the receiver, the reason, which may be empty.
    pub farewell: Option<String>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Progress {
    pub frame: u64,
    /// How far that is ahead of the receiver's frame, as the sender last heard it.
    pub lead: i64,
    /// The last frame of input that the sender has from each peer, by that peer's number.
    pub received: Vec<i32>,
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::rollback) enum Role {
    Player,
    Spectator,
    /// The peer that this game is a spectator of.
    Host,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    Greeting,
    Playing,
    /// It has left, and the survivors have yet to agree on its last input.
    Leaving,
    /// They have agreed, and GGRS has been given its absence up to this frame.
    Left {
        filled: i32,
    },
}

pub(in crate::rollback) struct Link {
    pub address: PeerAddress,
    pub role: Role,
    /// The numbers of its players.
    pub players: Vec<usize>,
    pub(super) stage: Stage,
    pub(super) channel: Channel,
    pub(super) silence: Duration,
    pub(super) send_error: Option<String>,
    /// Whether it has been dropped, and has sent something since that shows that it does not know.
    pub(super) owes_farewell: bool,
    /// Once it has left, the message that says so.
    pub(super) departure: Option<String>,
    pub(super) outgoing: Option<Inputs>,
    /// The last frame of its input that GGRS has been given, and the messages that led there.
    pub(super) received: i32,
    pub(super) recent: VecDeque<Inputs>,
    pub(super) progress: Progress,
    /// The numbers of the peers in its latest list of leavers.
    pub(super) known_leavers: Vec<usize>,
    /// By how many frames this game runs ahead of it, smoothed.
    pub(super) skew: f32,
}

impl Link {
    pub fn new(address: PeerAddress, role: Role, players: Vec<usize>) -> Self {
        Self {
            address,
            role,
            players,
            stage: Stage::Greeting,
            channel: Channel::default(),
            silence: Duration::ZERO,
            send_error: None,
            owes_farewell: false,
            departure: None,
            outgoing: None,
            received: ggrs::NULL_FRAME,
            recent: VecDeque::new(),
            progress: Progress::default(),
            known_leavers: Vec::new(),
            skew: 0.0,
        }
    }

    pub(super) fn number(&self) -> Option<usize> {
        self.players.first().copied()
    }

    pub(super) fn is_present(&self) -> bool {
        matches!(self.stage, Stage::Greeting | Stage::Playing)
    }

    pub(super) fn is_present_player(&self) -> bool {
        self.is_present() && self.role == Role::Player
    }

    /// How far `frame` is ahead of the peer's, as last heard.
    pub(super) fn lead(&self, frame: u64) -> i64 {
        frame.wrapping_sub(self.progress.frame).cast_signed()
    }

    /// How many frames, from the first, have its real input, or `None` if no frame depends on it any more.
    pub(super) fn known_frames(&self) -> Option<u64> {
        let is_awaited = self.role == Role::Player && !matches!(self.stage, Stage::Left { .. });
        is_awaited.then_some((i64::from(self.received) + 1) as u64)
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let address = self.address;
        match (self.role, &self.players[..]) {
            (Role::Spectator, _) => write!(f, "the spectator at {address}"),
            (Role::Host, _) => write!(f, "the host at {address}"),
            (Role::Player, [only]) => write!(f, "the player at {address} (number {only})"),
            (Role::Player, several) => write!(f, "the game at {address} (players {several:?})"),
        }
    }
}
