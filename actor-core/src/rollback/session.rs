//! [`Session`]: one call of `advance` reads the network, asks GGRS for a frame, plays it, and writes the network.

use std::fmt;

use super::backend::Backend;
use super::local_input::LocalInput;
use super::network::Network;
use super::peer::Peer;
use super::simulation::{Request, Simulation};
use crate::error::{Error, ErrorKind};
use crate::files::replay::Replay;
use crate::game::Game;
use crate::game::persistence::Caller;

/// Steps one game in several processes, with each player's input. It needs the feature `rollback`.
///
/// What has not arrived is guessed. When a guess proves wrong, the game goes back and plays those frames
/// again, all within one [`advance`](Self::advance). So every type in the world must be `Clone` and have
/// serde's traits. Hooks read each player as `input.player(number)`.
///
/// ```
/// # use actor_core::prelude::*;
/// use actor_core::Session;
///
/// let mut game = Game::new(Level::new("ring"))?;
/// let mut session = Session::builder().local_player().local_player().action("jab").sync_test(&game, 4)?;
/// for _ in 0..60 {
///     game.input_mut().player_mut(1).press("jab");
///     session.advance(&mut game)?;
/// }
/// assert_eq!(session.frame(), 60);
/// # Ok::<(), Error>(())
/// ```
pub struct Session {
    backend: Backend,
    /// In a sync test it has no links.
    network: Network,
    local: LocalInput,
    simulation: Simulation,
    /// What the next call of `advance` reports. It is kept here so that a panic loses none of it.
    errors: Vec<Error>,
    /// Why the session cannot go on.
    failure: Option<(ErrorKind, String)>,
}

impl Session {
    pub(super) fn new(
        backend: Backend,
        network: Network,
        local: LocalInput,
        simulation: Simulation,
    ) -> Self {
        Self { backend, network, local, simulation, errors: Vec::new(), failure: None }
    }

    /// Call it in place of [`Game::step`], at the session's rate. It takes what has been fed to the game's
    /// input, corrects any wrong guess, and plays one new frame unless it must wait for the others. It returns
    /// whether it played one. Taps and commands that are fed while it waits are played afterwards.
    ///
    /// [`Game::events`] then has the new frame's events, and those that a corrected frame emitted for the first time.
    ///
    /// # Errors
    /// After these it goes on:
    /// - [`ErrorKind::Disconnected`], once for a peer that has left or been silent for two seconds. Its players are idle
    ///   from then on. Also each time that it has waited for the [`timeout`](crate::SessionBuilder::timeout).
    /// - [`ErrorKind::Desync`], once for a peer whose game has diverged. See [`desync_save`](Self::desync_save).
    /// - The errors that the steps return, once their frames can no longer be rolled back.
    /// - Input under a name that the session does not carry, once for each name.
    ///
    /// These end it, and every later call returns the same:
    /// - A peer has other players, controls, rate or starting world.
    /// - [`ErrorKind::Desync`] in a sync test. The error says where.
    /// - The game cannot be copied or hashed, or a spectator has lost its host.
    ///
    /// # Panics
    /// If a hook does. The next call plays that frame again from its snapshot, and a second panic ends the session.
    pub fn advance(&mut self, game: &mut Game) -> Result<bool, Error> {
        let before = self.simulation.furthest_frame;
        game.world_mut().clear_published_events();
        self.local.collect(
            game.input_mut(),
            &self.simulation.schema,
            self.network.has_started(),
            &mut self.errors,
        );
        let received = self.network.receive();
        if self.failure.is_none()
            && let Err(error) = received.and_then(|()| self.play(game))
        {
            self.network.say_farewell(self.simulation.frame, &format!("it cannot go on: {error}"));
            self.failure = Some((error.kind(), error.to_string()));
        }
        let has_advanced = self.simulation.furthest_frame > before;
        self.network.send(self.simulation.frame, has_advanced);
        self.errors.append(&mut self.network.errors);
        if let Some((kind, message)) = &self.failure {
            self.errors.insert(0, Error::new(*kind, message));
        }
        game.run_between_steps(Error::combine(&mut self.errors), Caller::Session)
            .map(|()| has_advanced)
    }

    fn play(&mut self, game: &mut Game) -> Result<(), Error> {
        let Self { backend, network, local, simulation, errors, .. } = self;
        if simulation.requests.is_empty() {
            backend.poll(network, local, simulation.frame, &mut simulation.requests)?;
            network.mark_known_frames();
            if simulation.requests.is_empty() {
                return network.check_waiting(simulation.frame);
            }
            simulation.requests.push_back(Request::Confirm);
        }
        let (commands, known, mut compare) = network.for_simulation();
        simulation.run(game, commands, known, &mut compare, errors)
    }

    /// How many frames have been played.
    pub fn frame(&self) -> u64 {
        self.simulation.frame
    }

    /// How many times a second to call [`advance`](Self::advance).
    pub fn rate(&self) -> u32 {
        (self.simulation.dt.recip().round() as u32).max(1)
    }

    /// Whether the other players have answered, so that play has begun.
    pub fn has_started(&self) -> bool {
        self.network.has_started()
    }

    /// The game's checksum after that many frames, once no guess goes into it. It is the same for every peer.
    /// Those of the last 600 frames are kept. It takes time in proportion to the whole world.
    pub fn checksum(&self, frame: u64) -> Option<u64> {
        self.simulation.checksums.get(frame)
    }

    /// The other processes: those with players in order, and then the spectators.
    pub fn peers(&self) -> Vec<Peer> {
        self.network.peers(self.frame())
    }

    /// How many frames the latest rollback played again.
    pub fn last_rollback_depth(&self) -> u64 {
        self.simulation.rolled_back
    }

    /// The confirmed frames so far, if [`record`](crate::SessionBuilder::record) asked for them. It plays back on one
    /// game, with no session.
    pub fn replay(&self) -> Option<&Replay> {
        self.simulation.recording.as_ref().map(|(replay, _)| replay)
    }

    /// After a desync, a save of this game at the frame that the error names. The other peer has its own of the same
    /// frame, and [`Difference::between`](crate::Difference::between) finds the first actor and field in which they differ.
    pub fn desync_save(&self) -> Option<&str> {
        self.network.desync_save()
    }

    /// Tells the others that this game is leaving, so that they go on at once. If a session is just dropped, they wait
    /// for two seconds first.
    pub fn leave(mut self) {
        self.network.say_farewell(self.simulation.frame, "");
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session")
            .field("frame", &self.frame())
            .field("peers", &self.peers())
            .finish_non_exhaustive()
    }
}
