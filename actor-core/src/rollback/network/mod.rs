//! The links to a session's peers. This file reads and writes them, and the others each add one duty.

mod channel;
mod desyncs;
pub(super) mod handshake;
mod leavers;
pub(super) mod link;
mod mailbox;
mod pacing;
mod packet;
mod waiting;

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use self::channel::{Received, STREAM_WINDOW};
use self::desyncs::Desyncs;
use self::handshake::Hello;
use self::link::{Link, Progress, Record, Role, Stage, State};
use self::mailbox::{Inputs, Mailbox};
use self::pacing::Pacing;
use self::packet::{Packet, VERSION};
use super::command_log::{Batch, CommandLog};
use super::input_schema::Sample;
use super::local_input::LocalFrame;
use super::transport::Transport;
use crate::error::{Error, ErrorKind};
use crate::world::World;

/// This limit keeps a flood of packets from stalling a frame.
const MAX_PACKETS_PER_CALL: usize = 4096;
/// While no frame is played, datagrams are sent no more often than this.
const RESEND_INTERVAL: Duration = Duration::from_millis(4);
/// How many of a peer's messages of input are kept, in case it leaves. No survivor is further behind.
const RECENT_INPUTS: usize = 128;
/// GGRS's spectator holds 60 frames of input, so it is given no more than this many at once.
const SPECTATOR_BATCH: usize = 32;

pub(super) struct Network {
    transport: Box<dyn Transport>,
    /// The number by which this session's packets are known. It is not 0.
    id: u32,
    hello: Hello,
    pub links: Vec<Link>,
    pub mailbox: Mailbox,
    commands: CommandLog,
    desyncs: Desyncs,
    pacing: Pacing,
    /// The transport's time at the latest call, once there has been one.
    now: Option<Duration>,
    /// The time since a frame was played or since the last error about that, and its limit.
    waited: Duration,
    timeout: Duration,
    /// The time since all the other players were interrupted at once.
    hearing: Duration,
    last_sent: Option<Duration>,
    has_new_leavers: bool,
    /// `known_frames` as it was when GGRS last made its requests.
    known_to_ggrs: u64,
    /// Why this game has finished with all the others.
    farewell: Option<String>,
    /// What the next call of `advance` reports.
    pub errors: Vec<Error>,
}

impl Network {
    pub fn new(
        transport: Box<dyn Transport>,
        hello: Hello,
        mut links: Vec<Link>,
        timeout: Duration,
    ) -> Self {
        for link in &mut links {
            let mut hello = Box::new(hello.clone());
            hello.receiver = link.number();
            link.channel.push(&Record::Hello(hello));
        }
        Self {
            transport,
            id: RandomState::new().hash_one(()) as u32 | 1,
            hello,
            desyncs: Desyncs::new(&links),
            links,
            mailbox: Mailbox::default(),
            commands: CommandLog::default(),
            pacing: Pacing::default(),
            now: None,
            waited: Duration::ZERO,
            timeout,
            hearing: Duration::ZERO,
            last_sent: None,
            has_new_leavers: false,
            known_to_ggrs: 0,
            farewell: None,
            errors: Vec::new(),
        }
    }

    pub fn players(&self) -> usize {
        self.hello.owners.len()
    }

    pub fn has_started(&self) -> bool {
        self.players() > 0 && self.links.iter().all(|link| link.stage != Stage::Greeting)
    }

    /// How many frames, from the first, have every remote player's real input.
    pub fn known_frames(&self) -> u64 {
        self.links.iter().filter_map(Link::known_frames).min().unwrap_or(u64::MAX)
    }

    /// Whether to wait in this call, though there is room for a frame.
    pub fn should_let_others_catch_up(&mut self, frame: u64) -> bool {
        self.pacing.should_skip(&mut self.links, frame)
    }

    /// Call it when GGRS has had all that has come, and has made its requests.
    pub fn mark_known_frames(&mut self) {
        self.known_to_ggrs = self.known_frames();
    }

    /// The commands, the number of frames that the requests confirm, and what to call with each confirmed world.
    pub fn for_simulation(
        &mut self,
    ) -> (&CommandLog, u64, impl FnMut(u64, u64, &World) -> Result<(), Error>) {
        let Self { commands, known_to_ggrs, desyncs, links, .. } = self;
        (commands, *known_to_ggrs, |frame, hash, world: &World| {
            desyncs.add_ours(links, frame, hash, world)
        })
    }

    pub fn desync_save(&self) -> Option<&str> {
        self.desyncs.record.as_deref()
    }

    /// Tells every peer that this game has finished. The program may exit next, so that is sent at once, several times.
    pub fn say_farewell(&mut self, frame: u64, reason: &str) {
        const COPIES: usize = 3;
        self.farewell.get_or_insert_with(|| reason.to_owned());
        for _ in 0..COPIES {
            self.send_datagrams(frame);
        }
    }

    /// Takes in all that has arrived. It fails if a peer's handshake does.
    pub fn receive(&mut self) -> Result<(), Error> {
        let (now, mut outcome) = (self.pass_time(), Ok(()));
        for _ in 0..MAX_PACKETS_PER_CALL {
            let Some((from, bytes)) = self.transport.receive() else { break };
            if let Some(index) = self.links.iter().position(|link| link.address == from)
                && let Some(packet) = Packet::read(&bytes)
            {
                outcome = outcome.and(self.read(index, now, packet));
            }
        }
        // A game that cannot go on listens only so that its peers learn why.
        if self.farewell.is_some() || outcome.is_err() {
            self.errors.clear();
        } else {
            self.drop_the_silent();
            self.drop_slow_spectators();
            self.agree_on_leavers();
        }
        outcome
    }

    fn read(&mut self, index: usize, now: Duration, packet: Packet<'_>) -> Result<(), Error> {
        let (link, version) = (&mut self.links[index], packet.header.version);
        if version != VERSION && link.stage == Stage::Greeting {
            return self.refuse(
                index,
                ErrorKind::InvalidArgument,
                format!("it speaks version {version} of the protocol, and this game {VERSION}"),
            );
        }
        let Some(Received { state, is_latest, has_all_records }) =
            link.channel.read(self.id, now, packet)
        else {
            return Ok(());
        };
        let State { inputs, acknowledged, progress, farewell } = state;
        if !link.is_present() {
            link.owes_farewell = farewell.is_none();
            return Ok(());
        }
        link.silence = Duration::ZERO;
        if is_latest {
            link.progress = progress;
            if link.role != Role::Host && self.farewell.is_none() {
                self.mailbox.put_acknowledgement(index, acknowledged);
            }
        }
        while let Some(record) = self.links[index].channel.pop() {
            match record {
                Record::Hello(theirs) => self.greet(index, &theirs)?,
                _ if self.links[index].stage != Stage::Playing => {}
                Record::Commands(batch) => self.add_commands(batch),
                Record::Hash { frame, hash } => self.desyncs.add_theirs(index, frame, hash),
                Record::Leavers(leavers) => self.hear_of_leavers(index, leavers),
            }
        }
        // A host does not wait for its spectator, which therefore takes input at once and waits for commands frame by frame.
        let link = &self.links[index];
        if let Some(inputs) = inputs
            && link.stage == Stage::Playing
            && (has_all_records || link.role == Role::Host)
        {
            self.accept_inputs(index, inputs);
        }
        // The handshake comes first, since it tells more.
        if let Some(reason) = farewell
            && self.farewell.is_none()
            && (has_all_records || self.links[index].stage == Stage::Playing)
        {
            self.drop_peer(index, &reason);
        }
        Ok(())
    }

    fn greet(&mut self, index: usize, theirs: &Hello) -> Result<(), Error> {
        let link = &mut self.links[index];
        if let Err((kind, differences)) = self.hello.compare(theirs, link.number()) {
            return self.refuse(index, kind, differences);
        }
        link.stage = Stage::Playing;
        if link.role == Role::Host {
            self.hello.owners.clone_from(&theirs.owners);
            link.players = (0..theirs.owners.len()).collect();
        }
        Ok(())
    }

    /// A spectator that does not fit is dropped. With any other peer, the session cannot begin.
    fn refuse(&mut self, index: usize, kind: ErrorKind, differences: String) -> Result<(), Error> {
        let link = &self.links[index];
        if link.role != Role::Spectator {
            return Err(Error::new(
                kind,
                format!("cannot play with the game at {}: {differences}", link.address),
            ));
        }
        self.drop_peer(index, &differences);
        Ok(())
    }

    /// Passes a peer's input on to GGRS, if it is new and leaves no gap.
    fn accept_inputs(&mut self, index: usize, inputs: Inputs) {
        let (players, link) = (self.players(), &mut self.links[index]);
        let leaves_gap = inputs.first > link.received + 1;
        if inputs.last <= link.received
            || leaves_gap
            || link.role == Role::Spectator
            || self.farewell.is_some()
        {
            return;
        }
        link.received = inputs.last;
        if link.recent.len() == RECENT_INPUTS {
            link.recent.pop_front();
        }
        link.recent.push_back(inputs.clone());
        let pieces =
            if link.role == Role::Host { inputs.split(SPECTATOR_BATCH) } else { vec![inputs] };
        for piece in pieces {
            self.mailbox.put_inputs(index, players, piece);
        }
    }

    /// Whether the commands that these samples announce have all come.
    pub fn has_commands_for(&self, frame: u64, samples: &[Sample]) -> bool {
        samples.iter().enumerate().all(|(player, sample)| {
            !sample.has_commands || sample.is_absent || !self.commands.get(frame, player).is_empty()
        })
    }

    fn add_commands(&mut self, batch: Batch) {
        if self.commands.insert(batch.clone()) {
            self.push_to(Role::Spectator, &Record::Commands(batch));
        }
    }

    fn push_to(&mut self, role: Role, record: &Record) {
        for link in self.links.iter_mut().filter(|it| it.role == role && it.is_present()) {
            link.channel.push(record);
        }
    }

    /// How many bytes of commands the next frame may take. A player takes no input while the stream before it overflows a
    /// datagram, so more would hold up everyone's frames. A quarter is spare, for the command that crosses the limit.
    pub fn command_room(&self) -> usize {
        let players = self.links.iter().filter(|it| it.is_present_player());
        let backlog = players.map(|it| it.channel.backlog()).max().unwrap_or(0);
        (STREAM_WINDOW * 3 / 4).saturating_sub(backlog)
    }

    /// Sends the local players' commands for a frame, and returns their samples for GGRS.
    pub fn send_local_frame(
        &mut self,
        frame: u64,
        players: Vec<LocalFrame>,
    ) -> Vec<(usize, Sample)> {
        let send = |LocalFrame { player, sample, commands }| {
            if !commands.is_empty() {
                let batch = Batch { frame, player, commands };
                self.push_to(Role::Player, &Record::Commands(batch.clone()));
                self.add_commands(batch);
            }
            (player, sample)
        };
        players.into_iter().map(send).collect()
    }

    /// Takes the messages that GGRS has just made. Those for players end `input_delay` frames after `frame`, and those for
    /// spectators at `confirmed`.
    pub fn take_outgoing(&mut self, frame: u64, input_delay: u64, confirmed: i32) {
        let local_players =
            self.hello.owners.iter().filter(|&&it| Some(it) == self.hello.sender).count();
        for (index, first, bytes) in self.mailbox.take_outgoing() {
            let link = &mut self.links[index];
            let inputs = Inputs { first, last: (frame + input_delay) as i32, bytes };
            link.outgoing = Some(match link.role {
                Role::Player if first == input_delay as i32 => {
                    inputs.padded_to_frame_zero(local_players)
                }
                Role::Player => inputs,
                Role::Spectator | Role::Host => Inputs { last: confirmed, ..inputs },
            });
        }
    }

    /// Ends a call of `advance`, and sends if that is due.
    pub fn send(&mut self, frame: u64, has_advanced: bool) {
        let now = self.now.unwrap_or_default();
        if has_advanced {
            self.waited = Duration::ZERO;
            self.commands.forget_old(frame);
        }
        self.desyncs.compare(&self.links, &mut self.errors);
        if has_advanced
            || self.last_sent.is_none_or(|last| now.saturating_sub(last) >= RESEND_INTERVAL)
        {
            self.send_datagrams(frame);
        }
    }

    /// Sends each peer a datagram.
    fn send_datagrams(&mut self, frame: u64) {
        let now = self.now.unwrap_or_default();
        self.last_sent = Some(now);
        let mut received = vec![ggrs::NULL_FRAME; self.players()];
        for link in self.links.iter().filter(|it| it.role == Role::Player) {
            received[link.players[0]] = link.received;
        }
        for link in &mut self.links {
            let state = if link.is_present() {
                let progress =
                    Progress { frame, lead: link.lead(frame), received: received.clone() };
                State {
                    inputs: link.outgoing.clone(),
                    acknowledged: link.received,
                    progress,
                    farewell: self.farewell.clone(),
                }
            } else if std::mem::take(&mut link.owes_farewell) {
                State {
                    acknowledged: link.received,
                    farewell: Some("it has dropped this game".to_owned()),
                    ..State::default()
                }
            } else {
                continue;
            };
            for packet in link.channel.write(self.id, now, state) {
                link.send_error =
                    self.transport.send(link.address, &packet).err().map(|error| error.to_string());
            }
        }
    }
}
