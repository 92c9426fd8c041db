//! Rollback multiplayer, built on GGRS.
//!
//! GGRS encodes and acknowledges input, predicts what has not arrived, decides when to save, load and simulate, and feeds
//! spectators. `backend` drives it, and `simulation` carries out its requests on a `Game`. `network` is the socket that
//! GGRS is given. It adds what GGRS lacks: a handshake, commands, a clock that a test can replace, and agreement on
//! the last input of a player who leaves.

mod backend;
mod builder;
mod checksums;
mod command_log;
mod config;
mod event_ledger;
mod history;
mod input_schema;
mod local_input;
mod network;
mod peer;
mod session;
mod simulation;
mod transport;

pub use self::builder::SessionBuilder;
pub use self::peer::{Peer, PeerState};
pub use self::session::Session;
pub use self::transport::{PeerAddress, Transport};
