//! The settings of a rollback session, and starting one.

use std::net::{SocketAddr, UdpSocket};

use ggrs::{DesyncDetection, PlayerType};

use super::config::Config;
use super::history::History;
use super::input_schema::InputSchema;
use super::session::{Backend, Session};
use super::socket::Socket;
use crate::error::{Error, ErrorKind};
use crate::game::Game;

/// The number of frames between the checksums that peers compare.
const DESYNC_CHECK_INTERVAL: u32 = 10;
/// The limit on the input delay and on the rollback window. GGRS queues 128 frames of input, which must cover both for
/// both peers.
const MAX_FRAMES: usize = 30;

/// The settings of a [`Session`]. Every peer must list the same players in the same order, and carry the same
/// names. It needs the feature `rollback`.
#[derive(Debug)]
#[must_use]
pub struct SessionBuilder {
    /// Each player's address, or `None` for a local player.
    players: Vec<Option<SocketAddr>>,
    schema: InputSchema,
    rate: Option<u32>,
    input_delay: usize,
    max_rollback: usize,
}

impl Default for SessionBuilder {
    fn default() -> Self {
        Self {
            players: Vec::new(),
            schema: InputSchema::default(),
            rate: None,
            input_delay: 2,
            max_rollback: 8,
        }
    }
}

impl Session {
    /// The default settings, to change.
    pub fn builder() -> SessionBuilder {
        SessionBuilder::default()
    }
}

impl SessionBuilder {
    /// Adds the next player, who plays here. The first such is fed as the game's player 0, the second as
    /// player 1, and so on, whatever their numbers in the session.
    pub fn local_player(mut self) -> Self {
        self.players.push(None);
        self
    }

    /// Adds the next player, who plays at another address.
    pub fn remote_player(mut self, address: SocketAddr) -> Self {
        self.players.push(Some(address));
        self
    }

    /// Carries an action that the game's bindings do not name.
    pub fn action(mut self, name: &str) -> Self {
        self.schema.actions.insert(name.to_owned());
        self
    }

    /// Carries an axis that the game's bindings do not name.
    pub fn axis(mut self, name: &str) -> Self {
        self.schema.axes.insert(name.to_owned());
        self
    }

    /// Carries the pointer. Without this it stays at the origin, since each move of it causes a rollback.
    pub fn pointer(mut self) -> Self {
        self.schema.has_pointer = true;
        self
    }

    /// Sets the frames a second. By default a frame is one of the game's fixed steps.
    pub fn rate(self, rate: u32) -> Self {
        Self { rate: Some(rate), ..self }
    }

    /// Sets by how many frames local input is held back, up to 30, which makes rollbacks shorter. The default
    /// is 2.
    pub fn input_delay(self, frames: usize) -> Self {
        Self { input_delay: frames, ..self }
    }

    /// Sets how many frames may be played on a guess before the game waits, from 1 to 30. The default is 8.
    pub fn max_rollback(self, frames: usize) -> Self {
        Self { max_rollback: frames, ..self }
    }

    /// Starts looking for the other players through `socket`. Each must have built the same `game`.
    ///
    /// # Errors
    /// If a setting is out of range, if there is no local player, if there are more than 64 actions or 8 axes,
    /// or if the game cannot be both copied and hashed.
    pub fn connect(self, game: &Game, socket: UdpSocket) -> Result<Session, Error> {
        socket
            .set_nonblocking(true)
            .map_err(|cause| Error::new(ErrorKind::Io, "cannot use the socket").caused_by(cause))?;
        self.start(game, |settings| {
            let settings = settings.with_desync_detection_mode(DesyncDetection::On {
                interval: DESYNC_CHECK_INTERVAL,
            });
            Ok(Backend::Network(Box::new(settings.start_p2p_session(Socket(socket))?)))
        })
    }

    /// Starts a session with no network, in which every frame is rolled back and played again `distance`
    /// times. It finds state that snapshots miss, and hooks that do not always do the same. All its players
    /// are local.
    ///
    /// # Errors
    /// As [`connect`](Self::connect), or if `distance` is under 2 or not under the `max_rollback`.
    pub fn sync_test(mut self, game: &Game, distance: usize) -> Result<Session, Error> {
        if !(2..self.max_rollback).contains(&distance) {
            return Err(setup_error(format_args!(
                "a sync test's distance runs from 2 to under {}",
                self.max_rollback
            )));
        }
        self.players.fill(None);
        self.start(game, |settings| {
            Ok(Backend::SyncTest(Box::new(
                settings.with_check_distance(distance).start_synctest_session()?,
            )))
        })
    }

    /// Validates the settings and passes them to GGRS. `start_backend` picks the kind of GGRS session.
    fn start(
        self,
        game: &Game,
        start_backend: impl FnOnce(ggrs::SessionBuilder<Config>) -> Result<Backend, ggrs::GgrsError>,
    ) -> Result<Session, Error> {
        let Self { players, mut schema, rate, input_delay, max_rollback } = self;
        for (name, is_axis) in game.bindings.names() {
            let names = if is_axis { &mut schema.axes } else { &mut schema.actions };
            names.insert(name.to_owned());
        }
        schema.check_limits().map_err(setup_error)?;
        if input_delay > MAX_FRAMES || !(1..=MAX_FRAMES).contains(&max_rollback) {
            return Err(setup_error(format_args!(
                "the input delay runs from 0, and the rollback from 1, to {MAX_FRAMES} frames"
            )));
        }
        if !players.contains(&None) {
            return Err(setup_error("it has no local player"));
        }
        // Fail now, and not in the first frame, if the game cannot be copied or hashed.
        game.snapshot().and(game.checksum())?;

        let fixed_dt = game.world().time().fixed_dt;
        let (rate, dt) = match rate {
            Some(rate) => (rate, 1.0 / rate as f32),
            None => ((fixed_dt.recip().round() as u32).max(1), fixed_dt),
        };
        let settings = ggrs::SessionBuilder::new()
            .with_input_delay(input_delay)
            .with_max_prediction_window(max_rollback);
        let backend = settings.with_fps(rate as usize).and_then(|settings| {
            let mut settings = settings.with_num_players(players.len())?;
            for (number, address) in players.iter().enumerate() {
                settings = settings
                    .add_player(address.map_or(PlayerType::Local, PlayerType::Remote), number)?;
            }
            start_backend(settings)
        });
        let backend = backend.map_err(setup_error)?;
        let history = History::new(max_rollback, matches!(backend, Backend::SyncTest(_)));
        let local_players =
            (0..players.len()).filter(|&number| players[number].is_none()).collect();
        Ok(Session::new(backend, history, schema, local_players, dt))
    }
}

fn setup_error(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::InvalidArgument, format!("cannot set up the session: {cause}"))
}
