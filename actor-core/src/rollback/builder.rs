//! The settings of a rollback session, and starting one.

use std::any::TypeId;
use std::net::{SocketAddr, UdpSocket};
use std::time::Duration;

use super::backend::{self, Backend, Player, SyncTest};
use super::config::MAX_FRAMES;
use super::event_ledger::ConfirmedOnly;
use super::input_schema::InputSchema;
use super::local_input::LocalInput;
use super::network::Network;
use super::network::handshake::Hello;
use super::network::link::{Link, Role};
use super::session::Session;
use super::simulation::Simulation;
use super::transport::{PeerAddress, Transport, Udp, Unconnected};
use crate::error::{Error, ErrorKind};
use crate::files::replay::Replay;
use crate::game::Game;

/// The most players of a session over a network. All of their input for two seconds must fit one datagram.
const MAX_PLAYERS: usize = 32;

/// The settings of a [`Session`]. Every peer must list the same players in the same order, and carry the same
/// names. It needs the feature `rollback`.
#[derive(Debug)]
#[must_use]
pub struct SessionBuilder {
    /// Each player's address, or `None` for a local player.
    players: Vec<Option<PeerAddress>>,
    spectators: Vec<PeerAddress>,
    /// The peer to watch, if this game is a spectator.
    host: Option<PeerAddress>,
    schema: InputSchema,
    rate: Option<u32>,
    input_delay: usize,
    max_rollback: usize,
    timeout: Duration,
    confirming: ConfirmedOnly,
    records: bool,
}

impl Default for SessionBuilder {
    fn default() -> Self {
        Self {
            players: Vec::new(),
            spectators: Vec::new(),
            host: None,
            schema: InputSchema::default(),
            rate: None,
            input_delay: 2,
            max_rollback: 8,
            timeout: Duration::from_secs(10),
            confirming: ConfirmedOnly::Types(Vec::new()),
            records: false,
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
        self.players.push(Some(address.into()));
        self
    }

    /// As [`remote_player`](Self::remote_player), for any kind of address, such as the id by which a [`Transport`] of your own
    /// knows a player.
    pub fn remote_player_at(mut self, address: impl Into<PeerAddress>) -> Self {
        self.players.push(Some(address.into()));
        self
    }

    /// Adds a player for each address, of whom the one at the index `local` plays here. So every peer can give the same list.
    pub fn players(
        mut self,
        addresses: impl IntoIterator<Item = impl Into<PeerAddress>>,
        local: usize,
    ) -> Self {
        for (index, address) in addresses.into_iter().enumerate() {
            self.players.push((index != local).then(|| address.into()));
        }
        self
    }

    /// Adds a spectator, to whom this game passes on everyone's confirmed input. Only this game lists it. Play begins when
    /// it has answered, or without it after the [`timeout`](Self::timeout).
    pub fn spectator(mut self, address: impl Into<PeerAddress>) -> Self {
        self.spectators.push(address.into());
        self
    }

    /// Makes this game a spectator of the one at `host`, which must list it. It lists no players itself, and never guesses.
    pub fn spectate(self, host: impl Into<PeerAddress>) -> Self {
        Self { host: Some(host.into()), ..self }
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

    /// Sets for how long the session may wait, to connect or later, before [`Session::advance`] reports whom it waits for.
    /// The default is ten seconds.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Holds back the events of this type until their frames are confirmed. They come a little late, and never from a
    /// wrong guess, which suits an achievement or the end of a match.
    pub fn confirm_events<E: 'static>(mut self) -> Self {
        if let ConfirmedOnly::Types(types) = &mut self.confirming {
            types.push(TypeId::of::<E>());
        }
        self
    }

    /// As [`confirm_events`](Self::confirm_events), for every type.
    pub fn confirm_all_events(self) -> Self {
        Self { confirming: ConfirmedOnly::All, ..self }
    }

    /// Keeps a [`Replay`] of the confirmed frames, for [`Session::replay`]. That hashes the whole world in each frame.
    pub fn record(self) -> Self {
        Self { records: true, ..self }
    }

    /// Starts looking for the other players through `socket`. Each must have built the same `game`, which the first
    /// calls of [`Session::advance`] check.
    ///
    /// # Errors
    /// If a setting is out of range, if there is no local player, if there are more than 64 actions or 8 axes,
    /// if the socket cannot reach a peer's kind of address, or if the game cannot be both copied and hashed.
    pub fn connect(self, game: &Game, socket: UdpSocket) -> Result<Session, Error> {
        let udp = Udp::new(socket)
            .map_err(|cause| Error::new(ErrorKind::Io, "cannot use the socket").caused_by(cause))?;
        for link in self.links()? {
            udp.route(link.address).map_err(setup_error)?;
        }
        self.connect_with(game, udp)
    }

    /// As [`connect`](Self::connect), over a transport of your own.
    ///
    /// # Errors
    /// As [`connect`](Self::connect).
    pub fn connect_with(
        self,
        game: &Game,
        transport: impl Transport + 'static,
    ) -> Result<Session, Error> {
        self.start(game, Box::new(transport), None)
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
        Self { spectators: Vec::new(), host: None, ..self }.start(
            game,
            Box::new(Unconnected),
            Some(distance),
        )
    }

    /// One link for each address: those of players in order, and then those of spectators.
    fn links(&self) -> Result<Vec<Link>, Error> {
        let mut links: Vec<Link> = Vec::new();
        for (number, address) in self.players.iter().enumerate() {
            match links.iter_mut().find(|link| Some(link.address) == *address) {
                Some(link) => link.players.push(number),
                None => links.extend(address.map(|it| Link::new(it, Role::Player, vec![number]))),
            }
        }
        for &address in &self.spectators {
            if links.iter().any(|link| link.address == address) {
                return Err(setup_error(format_args!(
                    "the spectator at {address} is listed already"
                )));
            }
            links.push(Link::new(address, Role::Spectator, Vec::new()));
        }
        match self.host {
            Some(host) if self.players.is_empty() && links.is_empty() => {
                Ok(vec![Link::new(host, Role::Host, Vec::new())])
            }
            Some(_) => Err(setup_error("a spectator lists no players or spectators of its own")),
            None if !self.players.contains(&None) => Err(setup_error(
                "it has no local player: call `local_player`, or give `players` an index within its list",
            )),
            None if self.players.len() > MAX_PLAYERS && !links.is_empty() => {
                Err(setup_error(format_args!("it has more than {MAX_PLAYERS} players")))
            }
            None => Ok(links),
        }
    }

    /// `sync_test` is the distance of one.
    fn start(
        mut self,
        game: &Game,
        transport: Box<dyn Transport>,
        sync_test: Option<usize>,
    ) -> Result<Session, Error> {
        for (name, is_axis) in game.bindings().names() {
            let names = if is_axis { &mut self.schema.axes } else { &mut self.schema.actions };
            names.insert(name.to_owned());
        }
        self.schema.check_limits().map_err(setup_error)?;
        if self.input_delay > MAX_FRAMES || !(1..=MAX_FRAMES).contains(&self.max_rollback) {
            return Err(setup_error(format_args!(
                "the input delay runs from 0, and the rollback from 1, to {MAX_FRAMES} frames"
            )));
        }
        let links = self.links()?;
        let Self {
            players,
            schema,
            rate,
            input_delay,
            max_rollback,
            timeout,
            confirming,
            records,
            ..
        } = self;
        // Fail now, and not in the first frame, if the game cannot be copied or hashed.
        game.snapshot()?;
        let fixed_dt = game.world().time().fixed_dt;
        let (rate, dt) = match rate {
            Some(rate) => (rate, 1.0 / rate as f32),
            None => ((fixed_dt.recip().round() as u32).max(1), fixed_dt),
        };
        let local = Vec::from_iter((0..players.len()).filter(|&number| players[number].is_none()));
        let owners =
            players.iter().filter_map(|address| players.iter().position(|it| it == address));
        let hello = Hello::new(owners.collect(), local.first().copied(), &schema, dt, game)?;
        let network = Network::new(transport, hello, links, timeout);

        let settings = backend::settings(players.len().max(1))
            .and_then(|it| it.with_input_delay(input_delay).with_fps(rate as usize));
        let backend = settings.and_then(|settings| {
            Ok(match sync_test {
                Some(distance) => {
                    let session =
                        settings.with_check_distance(distance).start_synctest_session()?;
                    Backend::SyncTest(Box::new(SyncTest {
                        session,
                        input_delay: input_delay as u64,
                    }))
                }
                None if local.is_empty() => Backend::Spectator(Box::default()),
                None => Backend::Player(Box::new(Player::new(
                    settings,
                    &network,
                    &local,
                    input_delay,
                    max_rollback,
                )?)),
            })
        });
        let replay = records.then(|| Replay::new(game)).transpose()?;
        let simulation = Simulation::new(schema, dt, max_rollback, confirming, replay);
        Ok(Session::new(
            backend.map_err(setup_error)?,
            network,
            LocalInput::new(&local),
            simulation,
        ))
    }
}

fn setup_error(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::InvalidArgument, format!("cannot set up the session: {cause}"))
}
