//! GGRS's own socket listens on every interface and panics on errors that a game can outlive.

use std::io::ErrorKind;
use std::net::{SocketAddr, UdpSocket};

use bincode::Options;
use ggrs::{Message, NonBlockingSocket};

const MAX_PACKET_SIZE: usize = 16 * 1024;
/// A flood cannot hold up a frame for longer than this many packets take.
const MAX_PACKETS_PER_POLL: usize = 1024;

pub(super) struct Socket(pub UdpSocket);

impl NonBlockingSocket<SocketAddr> for Socket {
    /// A packet that cannot be sent is as one that is lost, which GGRS makes up for.
    fn send_to(&mut self, message: &Message, address: &SocketAddr) {
        if let Ok(bytes) = bincode::options().serialize(message) {
            _ = self.0.send_to(&bytes, address);
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        let (mut buffer, mut messages) = ([0; MAX_PACKET_SIZE], Vec::new());
        for _ in 0..MAX_PACKETS_PER_POLL {
            match self.0.recv_from(&mut buffer) {
                Ok((size, from)) => messages
                    .extend(bincode::options().deserialize(&buffer[..size]).map(|it| (from, it))),
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                // Some systems report here that an earlier packet found nobody listening.
                Err(_) => {}
            }
        }
        messages
    }
}
