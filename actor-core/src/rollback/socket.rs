//! A UDP transport for GGRS. The one that GGRS provides listens on every interface, and panics on errors that a game
//! can survive.

use std::io::ErrorKind;
use std::net::{SocketAddr, UdpSocket};

use bincode::Options;
use ggrs::{Message, NonBlockingSocket};

const MAX_PACKET_SIZE: usize = 16 * 1024;
/// This limit keeps a flood of packets from stalling a frame.
const MAX_PACKETS_PER_POLL: usize = 1024;

pub(super) struct Socket(pub UdpSocket);

impl NonBlockingSocket<SocketAddr> for Socket {
    /// Errors are ignored. A packet that cannot be sent counts as lost, and GGRS recovers from lost packets.
    fn send_to(&mut self, message: &Message, address: &SocketAddr) {
        if let Ok(bytes) = bincode::options().serialize(message) {
            _ = self.0.send_to(&bytes, address);
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        let mut buffer = [0; MAX_PACKET_SIZE];
        let mut messages = Vec::new();
        for _ in 0..MAX_PACKETS_PER_POLL {
            match self.0.recv_from(&mut buffer) {
                Ok((size, from)) => {
                    // A malformed packet is dropped.
                    if let Ok(message) = bincode::options().deserialize(&buffer[..size]) {
                        messages.push((from, message));
                    }
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                // Some systems report here that an earlier packet found nobody listening.
                Err(_) => {}
            }
        }
        messages
    }
}
