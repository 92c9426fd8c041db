//! The time limits: noticing silence, and saying what a long wait is for.

use std::time::Duration;

use super::Network;
use super::link::{Link, Role, Stage};
use crate::error::{Error, ErrorKind};
use crate::rollback::peer::{Peer, PeerState};

const INTERRUPTED_AFTER: Duration = Duration::from_millis(500);
const DROPPED_AFTER: Duration = Duration::from_secs(2);
/// When an outage of all the links ends, the time that the others have to be heard after the first.
const RECOVERY: Duration = Duration::from_millis(250);
/// The most that one call counts toward any limit. The rest of a longer gap is this game's own stall, during which the
/// others may have stalled too.
const LONGEST_GAP: Duration = Duration::from_millis(500);
/// How many bytes of commands are kept for a spectator that has not acknowledged them.
const MAX_SPECTATOR_BACKLOG: usize = 1 << 20;

impl Network {
    /// Reads the transport's clock, and returns its time.
    pub(super) fn pass_time(&mut self) -> Duration {
        let now = self.transport.now();
        let gap = now.saturating_sub(self.now.replace(now).unwrap_or(now)).min(LONGEST_GAP);
        self.waited += gap;
        self.hearing += gap;
        self.links.iter_mut().for_each(|link| link.silence += gap);
        now
    }

    /// A game that hears no player is probably at fault itself, and its packets may still get out. If it dropped the
    /// players one by one, it would tell the later ones of the earlier, and they would drop each other. So it drops them
    /// all at once, or waits until it has been hearing some of them for a while.
    pub(super) fn drop_the_silent(&mut self) {
        let players =
            self.links.iter().filter(|it| it.is_present_player() && it.channel.has_heard());
        let shortest = players.map(|it| it.silence).min().unwrap_or_default();
        if shortest > INTERRUPTED_AFTER {
            self.hearing = Duration::ZERO;
        }
        let may_drop_players = shortest > DROPPED_AFTER || self.hearing > RECOVERY;
        for index in 0..self.links.len() {
            let link = &self.links[index];
            if link.channel.has_heard()
                && link.silence > DROPPED_AFTER
                && (may_drop_players || link.role != Role::Player)
            {
                self.drop_peer(index, "it was silent for two seconds");
            }
        }
    }

    pub(super) fn drop_slow_spectators(&mut self) {
        for index in 0..self.links.len() {
            let link = &self.links[index];
            if link.role == Role::Spectator && link.channel.backlog() > MAX_SPECTATOR_BACKLOG {
                self.drop_peer(index, "it fell too far behind");
            }
        }
    }

    /// Call it when no frame can be played. It reports each time that this has gone on for the time limit, and returns an
    /// error if no frame ever can be.
    pub fn check_waiting(&mut self, frame: u64) -> Result<(), Error> {
        let host = self.links.iter().find(|it| it.role == Role::Host);
        if let Some(departure) = host.and_then(|it| it.departure.as_ref()) {
            return Err(Error::new(ErrorKind::Disconnected, departure));
        }
        if self.waited < self.timeout {
            return Ok(());
        }
        self.waited = Duration::ZERO;
        let seconds = self.timeout.as_secs_f32();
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
