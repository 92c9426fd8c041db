//! The socket that GGRS is given, and the one place that knows the layout of its messages.
//!
//! GGRS's messages of input go to the peer, inside our datagrams. Its others are answered or dropped here: they depend on
//! the system's clock, and the channel does their work. What GGRS says of disconnected players is dropped too, since its
//! peers do not reach agreement on a leaver's last input, and can panic over it.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::rollback::input_schema::Sample;

/// GGRS's encoding of the input of one peer's players, for the frames from `first` to `last`.
#[derive(Clone, Serialize, Deserialize)]
pub(in crate::rollback) struct Inputs {
    pub first: i32,
    pub last: i32,
    pub bytes: Vec<u8>,
}

impl Inputs {
    /// The input of `players` who have left. It turns `is_absent` on if it `begins` their absence, and changes nothing else.
    pub fn of_absent(players: usize, first: i32, last: i32, begins: bool) -> Self {
        let change = |frame| Sample { is_absent: begins && frame == first, ..Sample::default() };
        Self { first, last, bytes: encode_changes(players, &mut (first..=last).map(change)) }
    }

    /// Puts idle frames before a peer's first input, which the input delay has made start later than frame 0. GGRS drops
    /// a second message that starts there, since it lacks the frame before to decode against.
    pub fn padded_to_frame_zero(self, players: usize) -> Self {
        let idle = encode_changes(players, &mut (0..self.first).map(|_| Sample::default()));
        Self { first: 0, last: self.last, bytes: [idle, self.bytes].concat() }
    }

    /// The same input as messages of at most `frames` frames each.
    pub fn split(self, frames: usize) -> Vec<Self> {
        let count = (self.last - self.first + 1) as usize;
        if count <= frames {
            return vec![self];
        }
        let changes = bitfield_rle::decode(&self.bytes).unwrap_or_default();
        let pieces = changes.chunks((changes.len() / count).max(1) * frames);
        let piece = |(first, changes): (i32, &[u8])| Self {
            first,
            last: self.last.min(first + frames as i32 - 1),
            bytes: bitfield_rle::encode(changes),
        };
        (self.first..=self.last).step_by(frames).zip(pieces).map(piece).collect()
    }
}

/// GGRS sends each frame as its length and its XOR with the frame before, all run-length encoded.
fn encode_changes(players: usize, changes: &mut dyn Iterator<Item = Sample>) -> Vec<u8> {
    let mut frames = Vec::new();
    for change in changes {
        let change = bincode::serialize(&change).expect("a sample is plain data").repeat(players);
        frames.extend((change.len() as u16).to_le_bytes());
        frames.extend(change);
    }
    if frames.is_empty() { frames } else { bitfield_rle::encode(frames) }
}

/// The serialised form of `ggrs::Message`, whose fields are private.
#[derive(Serialize, Deserialize)]
struct Message {
    magic: u16,
    body: Body,
}

#[derive(Serialize, Deserialize)]
enum Body {
    SyncRequest(u32),
    SyncReply(u32),
    Input {
        statuses: Vec<(bool, i32)>,
        wants_disconnect: bool,
        start: i32,
        ack: i32,
        bytes: Vec<u8>,
    },
    InputAck(i32),
    QualityReport(i16, u128),
    QualityReply(u128),
    ChecksumReport(u128, i32),
    KeepAlive,
}

fn transcode<T: DeserializeOwned>(message: &impl Serialize) -> T {
    let decoded = bincode::serialize(message).and_then(|bytes| bincode::deserialize(&bytes));
    decoded.expect("`Message` has the layout of the one version of GGRS that is allowed")
}

/// Messages go with the index of their link.
#[derive(Default)]
struct Queues {
    /// Messages that have been received and not yet released.
    incoming: VecDeque<(usize, Body)>,
    /// Messages that GGRS may read next.
    released: Vec<(usize, Body)>,
    /// The first frame and the bytes of each message of input that GGRS has sent.
    outgoing: Vec<(usize, i32, Vec<u8>)>,
}

#[derive(Clone, Default)]
pub(in crate::rollback) struct Mailbox(Rc<RefCell<Queues>>);

impl Mailbox {
    pub(super) fn put_inputs(
        &self,
        link: usize,
        players: usize,
        Inputs { first, bytes, .. }: Inputs,
    ) {
        let statuses = vec![(false, ggrs::NULL_FRAME); players];
        let body = Body::Input {
            statuses,
            wants_disconnect: false,
            start: first,
            ack: ggrs::NULL_FRAME,
            bytes,
        };
        self.0.borrow_mut().incoming.push_back((link, body));
    }

    pub(super) fn put_acknowledgement(&self, link: usize, frame: i32) {
        self.0.borrow_mut().released.push((link, Body::InputAck(frame)));
    }

    /// Lets GGRS read one more message of input, and returns whether there was one.
    pub fn release_one(&self) -> bool {
        let Queues { incoming, released, .. } = &mut *self.0.borrow_mut();
        incoming.pop_front().map(|message| released.push(message)).is_some()
    }

    pub(super) fn take_outgoing(&self) -> Vec<(usize, i32, Vec<u8>)> {
        std::mem::take(&mut self.0.borrow_mut().outgoing)
    }
}

impl ggrs::NonBlockingSocket<usize> for Mailbox {
    fn send_to(&mut self, message: &ggrs::Message, &link: &usize) {
        let queues = &mut *self.0.borrow_mut();
        match transcode::<Message>(message).body {
            Body::SyncRequest(number) => queues.released.push((link, Body::SyncReply(number))),
            Body::Input { start, bytes, .. } => {
                queues.outgoing.retain(|earlier| earlier.0 != link);
                queues.outgoing.push((link, start, bytes));
            }
            _ => {}
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, ggrs::Message)> {
        let released = std::mem::take(&mut self.0.borrow_mut().released);
        released
            .into_iter()
            .map(|(link, body)| (link, transcode(&Message { magic: 1, body })))
            .collect()
    }
}
