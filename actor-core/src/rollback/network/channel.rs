//! The connection to one peer. Each datagram carries the sender's latest state, which a newer one replaces, and part of a
//! reliable, ordered stream of records. Whatever of the stream is not acknowledged goes in every datagram (go-back-N), so
//! a loss delays it by one frame.

use std::time::Duration;

use bincode::Options;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::packet::{self, Header, Packet, Reassembly, VERSION};

/// The most bytes of the stream in one datagram, and so in one round trip.
pub(super) const STREAM_WINDOW: usize = 4096;

#[derive(Serialize, Deserialize)]
struct Datagram<'a, S> {
    /// How many bytes of the other side's stream have come.
    acknowledged: u64,
    /// Where `stream` starts, and how long the whole stream is so far.
    start: u64,
    end: u64,
    stream: &'a [u8],
    /// The sender's clock in milliseconds, and the receiver's last such time plus how long the sender has had that.
    time: u32,
    echo: Option<u32>,
    state: S,
}

/// The state in a datagram.
pub(super) struct Received<S> {
    pub state: S,
    /// Whether no later datagram has come before it.
    pub is_latest: bool,
    /// Whether all the records that were pushed before it have come.
    pub has_all_records: bool,
}

#[derive(Default)]
pub(super) struct Channel {
    /// The other session's number, or 0 until it has been heard.
    remote: u32,
    /// Whether that session has sent our number back. Until then, its packets may be left over from one that has ended.
    is_established: bool,
    sent_serial: u32,
    received_serial: u32,
    reassembly: Reassembly,
    /// The bytes of our stream from `acknowledged` on.
    outgoing: Vec<u8>,
    acknowledged: u64,
    /// The bytes of their stream that no record has taken yet, up to `received`.
    incoming: Vec<u8>,
    received: u64,
    /// Their clock minus ours, as of their latest datagram, in milliseconds.
    clock_offset: Option<u32>,
    pub ping: Option<Duration>,
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    bincode::options().serialize(value).expect("the protocol's types are plain data")
}

fn millis(time: Duration) -> u32 {
    time.as_millis() as u32
}

impl Channel {
    /// Whether a whole datagram has come.
    pub fn has_heard(&self) -> bool {
        self.received_serial != 0
    }

    /// How many bytes of the stream have not been acknowledged.
    pub fn backlog(&self) -> usize {
        self.outgoing.len()
    }

    pub fn push(&mut self, record: &impl Serialize) {
        let bytes = encode(record);
        self.outgoing.extend((bytes.len() as u32).to_le_bytes());
        self.outgoing.extend(bytes);
    }

    /// The next record, if all of it has come.
    pub fn pop<R: DeserializeOwned>(&mut self) -> Option<R> {
        let (length, rest) = self.incoming.split_first_chunk()?;
        let bytes = rest.get(..u32::from_le_bytes(*length) as usize)?;
        let record = bincode::options().deserialize(bytes).ok();
        self.incoming.drain(..length.len() + bytes.len());
        record
    }

    /// The packets of the next datagram. `own` is this session's number.
    pub fn write(&mut self, own: u32, now: Duration, state: impl Serialize) -> Vec<Vec<u8>> {
        self.sent_serial += 1;
        let datagram = Datagram {
            acknowledged: self.received,
            start: self.acknowledged,
            end: self.acknowledged + self.outgoing.len() as u64,
            stream: &self.outgoing[..self.outgoing.len().min(STREAM_WINDOW)],
            time: millis(now),
            echo: self.clock_offset.map(|offset| millis(now).wrapping_add(offset)),
            state,
        };
        let header =
            Header { version: VERSION, from: own, to: self.remote, serial: self.sent_serial };
        packet::split(header, &encode(&datagram)).collect()
    }

    /// Takes in a packet. It gives nothing unless it is of this connection, and completes a datagram.
    pub fn read<S: DeserializeOwned>(
        &mut self,
        own: u32,
        now: Duration,
        packet: Packet<'_>,
    ) -> Option<Received<S>> {
        let Header { from, to, serial, .. } = packet.header;
        if !self.is_established && [0, own].contains(&to) {
            self.remote = from;
            self.is_established = to == own;
        }
        if to != own || from != self.remote {
            return None;
        }
        let bytes = self.reassembly.add(packet)?;
        let datagram: Datagram<'_, S> = bincode::options().deserialize(&bytes).ok()?;

        let newly_acknowledged =
            datagram.acknowledged.saturating_sub(self.acknowledged).min(self.outgoing.len() as u64);
        self.outgoing.drain(..newly_acknowledged as usize);
        self.acknowledged += newly_acknowledged;
        let known =
            self.received.checked_sub(datagram.start).and_then(|it| usize::try_from(it).ok());
        let new = known.and_then(|known| datagram.stream.get(known..)).unwrap_or_default();
        self.incoming.extend(new);
        self.received += new.len() as u64;

        let is_latest = serial > self.received_serial;
        if is_latest {
            self.received_serial = serial;
            self.clock_offset = Some(datagram.time.wrapping_sub(millis(now)));
            if let Some(echo) = datagram.echo {
                // Rounding can put the echo a millisecond into the future.
                let trip = Duration::from_millis(
                    millis(now).wrapping_sub(echo).cast_signed().max(0) as u64,
                );
                self.ping = Some(self.ping.map_or(trip, |ping| (ping * 7 + trip) / 8));
            }
        }
        Some(Received {
            state: datagram.state,
            is_latest,
            has_all_records: self.received >= datagram.end,
        })
    }
}
