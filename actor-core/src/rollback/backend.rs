//! Drives the three kinds of GGRS session, and turns what they ask for into [`Request`]s.

use std::collections::VecDeque;
use std::time::Duration;

use ggrs::{
    GgrsError, GgrsEvent, GgrsRequest, P2PSession, PlayerType, SessionState, SpectatorSession,
    SyncTestSession,
};

use super::config::{Config, GGRS_WINDOW};
use super::local_input::LocalInput;
use super::network::Network;
use super::network::link::Role;
use super::simulation::Request;
use crate::error::{Error, ErrorKind};

/// The network times peers out, on its own clock.
const NEVER: Duration = Duration::from_secs(1 << 30);
/// A spectator that is more frames behind than this plays two in each call.
const SPECTATOR_SLACK: usize = 10;

pub(super) enum Backend {
    SyncTest(Box<SyncTest>),
    Player(Box<Player>),
    Spectator(Box<Spectator>),
}

pub(super) struct SyncTest {
    pub session: SyncTestSession<Config>,
    pub input_delay: u64,
}

pub(super) struct Player {
    session: P2PSession<Config>,
    input_delay: u64,
    max_rollback: u64,
}

#[derive(Default)]
pub(super) struct Spectator {
    /// It is made when the host has said how many players there are.
    session: Option<SpectatorSession<Config>>,
    /// GGRS holds only a second of input, so that is moved here as it arrives.
    queue: VecDeque<Request>,
}

type Requests = VecDeque<Request>;

pub(super) fn settings(players: usize) -> Result<ggrs::SessionBuilder<Config>, GgrsError> {
    ggrs::SessionBuilder::new()
        .with_max_prediction_window(GGRS_WINDOW)
        .with_disconnect_timeout(NEVER)
        .with_disconnect_notify_delay(NEVER)
        .with_num_players(players)
}

impl Backend {
    /// Adds the requests for the next frame to `requests`, unless the session must wait.
    pub fn poll(
        &mut self,
        network: &mut Network,
        local: &mut LocalInput,
        frame: u64,
        requests: &mut Requests,
    ) -> Result<(), Error> {
        let result = match self {
            Self::SyncTest(it) => it.poll(network, local, frame, requests),
            Self::Player(it) => it.poll(network, local, frame, requests),
            Self::Spectator(it) => it.poll(network, frame, requests),
        };
        result.map_err(|error| {
            Error::new(ErrorKind::InvalidArgument, format!("the session cannot go on: {error}"))
        })
    }
}

impl SyncTest {
    fn poll(
        &mut self,
        network: &mut Network,
        local: &mut LocalInput,
        frame: u64,
        requests: &mut Requests,
    ) -> Result<(), GgrsError> {
        for (player, sample) in network
            .send_local_frame(frame + self.input_delay, local.next_frame(network.command_room()))
        {
            self.session.add_local_input(player, sample)?;
        }
        requests.extend(
            self.session.advance_frame()?.into_iter().map(|it| translate(it, Request::Verify)),
        );
        // GGRS saves a frame only after it has played it again, and so would miss what differs the first time.
        requests.push_back(Request::Verify);
        Ok(())
    }
}

impl Player {
    pub fn new(
        mut settings: ggrs::SessionBuilder<Config>,
        network: &Network,
        local: &[usize],
        input_delay: usize,
        max_rollback: usize,
    ) -> Result<Self, GgrsError> {
        for &number in local {
            settings = settings.add_player(PlayerType::Local, number)?;
        }
        for (index, link) in network.links.iter().enumerate() {
            for &number in &link.players {
                settings = settings.add_player(PlayerType::Remote(index), number)?;
            }
            if link.role == Role::Spectator {
                settings =
                    settings.add_player(PlayerType::Spectator(index), network.players() + index)?;
            }
        }
        let mut session = settings.start_p2p_session(network.mailbox.clone())?;
        // The mailbox answers GGRS's greetings at once.
        while session.current_state() != SessionState::Running {
            session.poll_remote_clients();
        }
        Ok(Self { session, input_delay: input_delay as u64, max_rollback: max_rollback as u64 })
    }

    fn poll(
        &mut self,
        network: &mut Network,
        local: &mut LocalInput,
        frame: u64,
        requests: &mut Requests,
    ) -> Result<(), GgrsError> {
        let Self { session, input_delay, max_rollback } = self;
        network.stand_in_for_leavers(frame);
        while network.mailbox.release_one() {}
        session.poll_remote_clients();
        let has_room = frame.saturating_sub(network.known_frames()) < *max_rollback;
        if network.has_started() && has_room && !network.should_let_others_catch_up(frame) {
            for (player, sample) in network
                .send_local_frame(frame + *input_delay, local.next_frame(network.command_room()))
            {
                session.add_local_input(player, sample)?;
            }
            let confirmed = session.confirmed_frame();
            requests.extend(
                session.advance_frame()?.into_iter().map(|it| translate(it, Request::Save)),
            );
            network.take_outgoing(frame, *input_delay, confirmed);
        }
        for event in session.events() {
            // GGRS gives up a spectator that has not acknowledged 128 frames.
            if let GgrsEvent::Disconnected { addr } = event {
                network.drop_peer(addr, "it fell too far behind");
            }
        }
        Ok(())
    }
}

impl Spectator {
    fn poll(
        &mut self,
        network: &Network,
        frame: u64,
        requests: &mut Requests,
    ) -> Result<(), GgrsError> {
        let session = match &mut self.session {
            Some(session) => session,
            None if !network.has_started() => return Ok(()),
            none => none.insert(
                settings(network.players())?.start_spectator_session(0, network.mailbox.clone()),
            ),
        };
        while session.current_state() != SessionState::Running {
            session.poll_remote_clients();
        }
        while network.mailbox.release_one() {
            loop {
                match session.advance_frame() {
                    Ok(asked) => {
                        self.queue.extend(asked.into_iter().map(|it| translate(it, Request::Save)))
                    }
                    Err(GgrsError::PredictionThreshold) => break,
                    Err(error) => return Err(error),
                }
            }
        }
        let wanted = if self.queue.len() > SPECTATOR_SLACK { 2 } else { 1 };
        let is_complete = |&(frame, request): &(u64, &Request)| match request {
            Request::Advance(samples) => network.has_commands_for(frame, samples),
            _ => true,
        };
        let count = (frame..).zip(&self.queue).take(wanted).take_while(is_complete).count();
        // The snapshot is for playing the frame again after a panic.
        requests.extend(self.queue.drain(..count).flat_map(|advance| [Request::Save, advance]));
        Ok(())
    }
}

/// `save` is what a request to save becomes.
fn translate(request: GgrsRequest<Config>, save: Request) -> Request {
    match request {
        GgrsRequest::SaveGameState { cell, frame } => {
            cell.save(frame, None, None);
            save
        }
        GgrsRequest::LoadGameState { frame, .. } => Request::Load(frame as u64),
        GgrsRequest::AdvanceFrame { inputs } => {
            Request::Advance(inputs.into_iter().map(|it| it.0).collect())
        }
    }
}
