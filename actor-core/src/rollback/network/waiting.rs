//! Everything that depends on time: noticing silence, saying what a long wait is for, and slowing down for a peer that
//! is behind.

use std::time::Duration;

use super::Network;
use super::link::{Link, Role, Stage};
use crate::error::{Error, ErrorKind};
use crate::rollback::peer::{Peer, PeerState};

const INTERRUPTED_AFTER: Duration = Duration::from_millis(500);
const DROPPED_AFTER: Duration = Duration::from_secs(2);
/// The most that one call counts toward any limit. The rest of a longer gap is this game's own stall, during which the
/// others may have stalled too.
const LONGEST_GAP: Duration = Duration::from_millis(500);

/// A game that is this many frames ahead of a peer waits for as many calls, at most once in `CATCH_UP_INTERVAL` frames.
const NOTICEABLE_SKEW: f32 = 2.5;
const CATCH_UP_INTERVAL: u64 = 60;

pub(super) struct Waiting {
    /// The transport's time at the latest call, once there has been one.
    pub now: Option<Duration>,
    /// The time since a frame was played, or since the last error about that.
    pub waited: Duration,
    timeout: Duration,
    calls_to_skip: u32,
    next_catch_up: u64,
}

impl Waiting {
    pub fn new(timeout: Duration) -> Self {
        Self {
            now: None,
            waited: Duration::ZERO,
            timeout,
            calls_to_skip: 0,
            next_catch_up: CATCH_UP_INTERVAL,
        }
    }
}

impl Network {
    /// Reads the transport's clock, and returns its time.
    pub(super) fn pass_time(&mut self) -> Duration {
        let now = self.transport.now();
        let gap = now.saturating_sub(self.waiting.now.replace(now).unwrap_or(now)).min(LONGEST_GAP);
        self.waiting.waited += gap;
        self.links.iter_mut().for_each(|link| link.silence += gap);
        now
    }

    pub(super) fn drop_the_silent(&mut self) {
        for index in 0..self.links.len() {
            if self.links[index].channel.has_heard() && self.links[index].silence > DROPPED_AFTER {
                self.drop_peer(index, "it was silent for two seconds");
            }
        }
    }

    /// Call it when no frame can be played. It reports each time that this has gone on for the time limit, and returns an
    /// error if no frame ever can be.
    pub fn check_waiting(&mut self, frame: u64) -> Result<(), Error> {
        if let Some(host) = self.links.iter().find(|it| it.role == Role::Host && !it.is_present()) {
            return Err(Error::new(
                ErrorKind::Disconnected,
                format!("{host} has left, or dropped this spectator"),
            ));
        }
        if self.waiting.waited < self.waiting.timeout {
            return Ok(());
        }
        self.waiting.waited = Duration::ZERO;
        let seconds = self.waiting.timeout.as_secs_f32();
        let slowest = self.known_frames().min(frame);
        for index in 0..self.links.len() {
            let link = &self.links[index];
            let message = match (link.stage, link.role) {
                (Stage::Greeting, Role::Spectator) => {
                    self.drop_peer(index, &format!("it did not answer within {seconds} s"));
                    continue;
                }
                (Stage::Greeting, _) => {
                    let cause = link
                        .send_error
                        .as_ref()
                        .map(|it| format!(", and sending to it fails: {it}"));
                    format!(
                        "{link} has not answered within {seconds} s{}",
                        cause.unwrap_or_default()
                    )
                }
                _ if self.has_started()
                    && (link.role == Role::Host || link.known_frames() == Some(slowest)) =>
                {
                    format!(
                        "no input has come for {seconds} s from {link}, which is waiting for another peer or not keeping up"
                    )
                }
                _ => continue,
            };
            self.errors.push(Error::new(ErrorKind::Disconnected, message));
        }
        Ok(())
    }

    /// Whether to wait in this call, though there is room for a frame. Each side knows how far ahead of the other it seems
    /// to be. The delay on the way is in both figures, so half their difference is the true skew.
    pub fn should_let_others_catch_up(&mut self, frame: u64) -> bool {
        let Waiting { calls_to_skip, next_catch_up, .. } = &mut self.waiting;
        if *calls_to_skip > 0 {
            *calls_to_skip -= 1;
            return true;
        }
        let mut most: f32 = 0.0;
        for link in self.links.iter_mut().filter(|it| it.is_present_player()) {
            let skew = (link.lead(frame) - link.progress.lead) as f32 / 2.0;
            link.skew += (skew - link.skew) / 16.0;
            most = most.max(link.skew);
        }
        if frame >= *next_catch_up && most >= NOTICEABLE_SKEW {
            (*calls_to_skip, *next_catch_up) = (most as u32, frame + CATCH_UP_INTERVAL);
        }
        false
    }

    pub fn peers(&self, frame: u64) -> Vec<Peer> {
        let describe = |link: &Link| Peer {
            address: link.address,
            players: link.players.clone(),
            state: match link.stage {
                Stage::Greeting => PeerState::Connecting,
                Stage::Playing if link.silence > INTERRUPTED_AFTER => PeerState::Interrupted,
                Stage::Playing => PeerState::Connected,
                Stage::Leaving | Stage::Left { .. } => PeerState::Left,
            },
            ping: link.channel.ping,
            rollback_depth: link.known_frames().map_or(0, |known| frame.saturating_sub(known)),
        };
        self.links.iter().map(describe).collect()
    }
}

impl Link {
    /// How far `frame` is ahead of the peer's, as last heard.
    pub(super) fn lead(&self, frame: u64) -> i64 {
        frame.wrapping_sub(self.progress.frame).cast_signed()
    }
}
