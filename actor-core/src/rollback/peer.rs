//! What a game can read about the other processes of its session.

use std::time::Duration;

use super::transport::PeerAddress;

/// Another process of a session, from [`Session::peers`](crate::Session::peers). It needs the feature `rollback`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Peer {
    /// Where it is.
    pub address: PeerAddress,
    /// The numbers of its players. A spectator has none, and a spectator's host counts as having all.
    pub players: Vec<usize>,
    /// Whether it is there.
    pub state: PeerState,
    /// The smoothed time of a round trip, once one has been made. It includes the time until the next `advance`.
    pub ping: Option<Duration>,
    /// How many of the frames played here rest on a guess of its input. A wrong guess rolls back at most that far, and at
    /// the session's `max_rollback` the game waits for it.
    pub rollback_depth: u64,
}

/// The state of a [`Peer`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PeerState {
    /// The handshake with it has not finished.
    Connecting,
    /// It is answering.
    Connected,
    /// It has been silent for half a second, and may come back.
    Interrupted,
    /// It has left, or been dropped, and cannot come back.
    Left,
}
