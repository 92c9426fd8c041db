//! A running rollback session: it passes local input to GGRS, and carries out GGRS's requests on the game.

use std::collections::BTreeMap;
use std::fmt;

use ggrs::{GgrsError, GgrsEvent, GgrsRequest, P2PSession, SessionState, SyncTestSession};

use super::config::Config;
use super::history::History;
use super::input_schema::InputSchema;
use crate::error::{Error, ErrorKind};
use crate::game::Game;
use crate::input::Input;
use crate::input::saved::SavedInput;

/// The GGRS session that makes the requests.
pub(super) enum Backend {
    Network(Box<P2PSession<Config>>),
    SyncTest(Box<SyncTestSession<Config>>),
}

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
    history: History,
    schema: InputSchema,
    /// The session's numbers for the local players.
    local_players: Vec<usize>,
    dt: f32,
    /// The input that the game is simulated with. It is swapped into the game during `advance`. At other times the game
    /// holds the input of the local devices.
    input: Input,
    /// The frame that the game is at. A rollback lowers it.
    frame: u64,
    /// The highest value that `frame` has had.
    furthest_frame: u64,
    /// The frames before this one have every player's real input, so no rollback can change them.
    confirmed: u64,
    /// How many more calls of `advance` will wait, so that slower peers can catch up.
    frames_to_skip: u32,
    /// The errors of the frames from `reported` on. They are held back until their frames are confirmed, since a
    /// rollback may undo them.
    errors: BTreeMap<u64, Error>,
    /// The errors of the frames before this one have been returned.
    reported: u64,
    /// The frame in which the game quit.
    quit_frame: Option<u64>,
}

impl Session {
    pub(super) fn new(
        backend: Backend,
        history: History,
        schema: InputSchema,
        local_players: Vec<usize>,
        dt: f32,
    ) -> Self {
        let input = Input::default();
        Self {
            backend,
            history,
            schema,
            local_players,
            dt,
            input,
            frame: 0,
            furthest_frame: 0,
            confirmed: 0,
            frames_to_skip: 0,
            errors: BTreeMap::new(),
            reported: 0,
            quit_frame: None,
        }
    }

    /// Call it in place of [`Game::step`], at the session's rate. It takes what has been fed to the game's
    /// input, corrects any wrong guess, and plays one new frame unless it must wait for the others. It returns
    /// whether it played one.
    ///
    /// [`Game::events`] then has the new frame's events and no others, so no sound plays twice.
    ///
    /// # Errors
    /// - [`ErrorKind::Desync`] if the games have diverged. In a sync test, the error says where.
    /// - [`ErrorKind::Disconnected`], once, when a peer has been silent for two seconds. Its players are idle from then
    ///   on.
    /// - The errors that the steps return, once their frames can no longer be rolled back.
    /// - Input under a name that the session does not carry.
    /// - A failure to copy or hash the game, after which the session cannot go on.
    pub fn advance(&mut self, game: &mut Game) -> Result<bool, Error> {
        let mut errors = Vec::new();
        let furthest_before = self.furthest_frame;
        game.world_mut().clear_published_events();
        let requests = self.poll_requests(&game.world().input(), &mut errors)?;

        std::mem::swap(game.input_mut(), &mut self.input);
        let result =
            requests.into_iter().try_for_each(|request| self.handle_request(request, game));
        std::mem::swap(game.input_mut(), &mut self.input);
        result?;

        self.reported = self.confirmed.min(self.frame);
        let unconfirmed_errors = self.errors.split_off(&self.reported);
        let confirmed_errors = std::mem::replace(&mut self.errors, unconfirmed_errors);
        errors.extend(confirmed_errors.into_values().flat_map(Error::into_all));
        game.is_quit_unconfirmed = self.quit_frame.is_some_and(|last| last >= self.reported);

        let has_advanced = self.furthest_frame > furthest_before;
        if has_advanced {
            game.input_mut().end_frame();
        } else {
            game.world_mut().clear_published_events();
        }
        Error::combine(&mut errors).map(|()| has_advanced)
    }

    /// How many frames have been played.
    pub fn frame(&self) -> u64 {
        self.frame
    }

    /// Whether the other players have answered, so that play has begun.
    pub fn has_started(&self) -> bool {
        match &self.backend {
            Backend::Network(session) => session.current_state() == SessionState::Running,
            Backend::SyncTest(_) => true,
        }
    }

    /// The game's checksum after that many frames, once no guess goes into it. It is the same for every peer.
    /// Those of the last 600 frames are kept.
    pub fn checksum(&self, frame: u64) -> Option<u64> {
        self.history.checksum(frame).filter(|_| frame <= self.confirmed)
    }

    /// Gives GGRS the local players' input, and returns what it wants done for this frame. The list is empty if the
    /// session must wait. Disconnections and desyncs that peers report are pushed onto `errors`.
    fn poll_requests(
        &mut self,
        devices: &Input,
        errors: &mut Vec<Error>,
    ) -> Result<Vec<GgrsRequest<Config>>, Error> {
        let devices = SavedInput::from(devices);
        let idle = Default::default();
        let mut samples = Vec::new();
        for (local_index, &player) in self.local_players.iter().enumerate() {
            let device = devices.0.get(&local_index).unwrap_or(&idle);
            samples.push((player, self.schema.sample(device)?));
        }
        let mut samples = samples.into_iter();
        let requests = match &mut self.backend {
            Backend::SyncTest(session) => {
                self.confirmed = self.furthest_frame + 1;
                samples
                    .try_for_each(|(player, sample)| session.add_local_input(player, sample))
                    .and_then(|()| session.advance_frame())
            }
            Backend::Network(session) => {
                session.poll_remote_clients();
                for event in session.events() {
                    match event {
                        GgrsEvent::WaitRecommendation { skip_frames } => {
                            self.frames_to_skip = skip_frames
                        }
                        event => errors.extend(event_error(event)),
                    }
                }
                if session.current_state() != SessionState::Running || self.frames_to_skip > 0 {
                    self.frames_to_skip = self.frames_to_skip.saturating_sub(1);
                    return Ok(Vec::new());
                }
                let requests = samples
                    .try_for_each(|(player, sample)| session.add_local_input(player, sample))
                    .and_then(|()| session.advance_frame());
                if requests.is_ok() {
                    // GGRS gives -1 while no frame is confirmed.
                    self.confirmed =
                        u64::try_from(i64::from(session.confirmed_frame()) + 1).unwrap_or(0);
                }
                requests
            }
        };
        requests.or_else(|error| match error {
            GgrsError::PredictionThreshold | GgrsError::NotSynchronized => Ok(Vec::new()),
            GgrsError::MismatchedChecksum { mismatched_frames, .. } => {
                let frame = mismatched_frames.iter().min().copied().unwrap_or_default();
                let detail = match &self.history.first_difference {
                    Some(Some(difference)) => format!(": {difference}"),
                    _ => String::new(),
                };
                let message =
                    format!("frame {frame} came out differently when played again{detail}");
                Err(Error::new(ErrorKind::Desync, message))
            }
            error => Err(Error::new(
                ErrorKind::InvalidArgument,
                format!("the session cannot go on: {error}"),
            )),
        })
    }

    fn handle_request(
        &mut self,
        request: GgrsRequest<Config>,
        game: &mut Game,
    ) -> Result<(), Error> {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                let checksum = self.history.save(game, self.frame)?;
                cell.save(frame, None, Some(checksum.into()));
            }
            GgrsRequest::LoadGameState { frame, .. } => {
                self.frame = frame as u64;
                self.history.load(game, self.frame);
                // The frames that are about to be played again may neither fail nor quit this time.
                self.errors.split_off(&self.frame);
                self.quit_frame.take_if(|last| *last >= self.frame);
            }
            GgrsRequest::AdvanceFrame { inputs } => {
                for (player, (sample, _)) in inputs.iter().enumerate() {
                    self.schema.feed(sample, game.input_mut().player_mut(player));
                }
                if let Err(error) = game.step(self.dt)
                    && self.frame >= self.reported
                {
                    self.errors.insert(self.frame, error);
                }
                if self.quit_frame.is_none() && game.world().has_quit() {
                    self.quit_frame = Some(self.frame);
                }
                self.frame += 1;
                self.furthest_frame = self.furthest_frame.max(self.frame);
            }
        }
        Ok(())
    }
}

/// Returns the error for a GGRS event, if the game should hear of it.
fn event_error(event: GgrsEvent<Config>) -> Option<Error> {
    Some(match event {
        GgrsEvent::Disconnected { addr } => {
            Error::new(ErrorKind::Disconnected, format!("the player at {addr} has left"))
        }
        GgrsEvent::DesyncDetected { frame, local_checksum, remote_checksum, addr } => Error::new(
            ErrorKind::Desync,
            format!(
                "by frame {frame} the game at {addr} differs from this one: its checksum is {remote_checksum:016x}, and ours {local_checksum:016x}"
            ),
        ),
        _ => return None,
    })
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session")
            .field("frame", &self.frame)
            .field("local_players", &self.local_players)
            .finish_non_exhaustive()
    }
}
