//! [`Transport`], which carries a session's packets, and the default one on UDP.

use std::net::{IpAddr, SocketAddr, UdpSocket};
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{fmt, io};

/// Where a peer is. It needs the feature `rollback`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PeerAddress {
    /// An IP address and a port.
    Socket(SocketAddr),
    /// A number that a [`Transport`] of your own understands, such as a Steam id.
    Id(u64),
}

/// An IPv4 address that is mapped into IPv6 becomes the plain one, so that the two are equal.
impl From<SocketAddr> for PeerAddress {
    fn from(address: SocketAddr) -> Self {
        Self::Socket(match address.ip().to_canonical() {
            ip @ IpAddr::V4(_) => SocketAddr::new(ip, address.port()),
            IpAddr::V6(_) => address,
        })
    }
}

impl From<u64> for PeerAddress {
    fn from(id: u64) -> Self {
        Self::Id(id)
    }
}

impl fmt::Display for PeerAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Socket(address) => address.fmt(f),
            Self::Id(id) => write!(f, "id {id}"),
        }
    }
}

/// Carries a session's packets, in place of UDP: see [`SessionBuilder::connect_with`](crate::SessionBuilder::connect_with).
/// It needs the feature `rollback`.
///
/// Packets may be lost, late, repeated, damaged or out of order, so use a service's unreliable channel. None is longer than
/// 1,200 bytes. No method may block.
///
/// ```
/// use std::sync::mpsc::{Receiver, Sender};
///
/// use actor_core::{PeerAddress, Transport};
///
/// /// A line to one other thread.
/// struct Line { other: PeerAddress, to: Sender<Vec<u8>>, from: Receiver<Vec<u8>> }
///
/// impl Transport for Line {
///     fn send(&mut self, _: PeerAddress, packet: &[u8]) -> std::io::Result<()> {
///         self.to.send(packet.to_vec()).map_err(std::io::Error::other)
///     }
///
///     fn receive(&mut self) -> Option<(PeerAddress, Vec<u8>)> {
///         Some((self.other, self.from.try_recv().ok()?))
///     }
/// }
/// ```
pub trait Transport {
    /// Sends one packet.
    ///
    /// # Errors
    /// If it cannot. The packet counts as lost, and the session names the error if that peer never answers.
    fn send(&mut self, to: PeerAddress, packet: &[u8]) -> io::Result<()>;

    /// The next packet that has arrived, with its sender.
    fn receive(&mut self) -> Option<(PeerAddress, Vec<u8>)>;

    /// The time since any fixed moment, for pings and time limits. The default is the system's monotonic clock. A test
    /// can give a simulated one.
    fn now(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }
}

/// The transport of a session that has no peers.
pub(super) struct Unconnected;

impl Transport for Unconnected {
    fn send(&mut self, _: PeerAddress, _: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::NotConnected.into())
    }

    fn receive(&mut self) -> Option<(PeerAddress, Vec<u8>)> {
        None
    }

    fn now(&self) -> Duration {
        Duration::ZERO
    }
}

pub(super) struct Udp {
    socket: UdpSocket,
    local: SocketAddr,
}

impl Udp {
    pub fn new(socket: UdpSocket) -> io::Result<Self> {
        socket.set_nonblocking(true)?;
        Ok(Self { local: socket.local_addr()?, socket })
    }

    /// The form of `peer` that this socket sends to, or the reason that it cannot. An IPv6 socket reaches IPv4 only if it
    /// is bound to every interface, or to a mapped address.
    pub fn route(&self, peer: PeerAddress) -> Result<SocketAddr, String> {
        let local = self.local;
        let PeerAddress::Socket(address) = peer else {
            return Err(format!("UDP cannot reach the peer with {peer}: call `connect_with`"));
        };
        match (local.ip(), address.ip()) {
            (IpAddr::V4(_), IpAddr::V4(_)) => Ok(address),
            (IpAddr::V6(own), IpAddr::V6(_)) if own.to_ipv4_mapped().is_none() => Ok(address),
            (IpAddr::V6(own), IpAddr::V4(ip))
                if own.is_unspecified() || own.to_ipv4_mapped().is_some() =>
            {
                Ok(SocketAddr::new(ip.to_ipv6_mapped().into(), address.port()))
            }
            _ => Err(format!(
                "a socket at {local} cannot reach {address}, since one is IPv4 and the other IPv6: bind it to `[::]`"
            )),
        }
    }
}

impl Transport for Udp {
    fn send(&mut self, to: PeerAddress, packet: &[u8]) -> io::Result<()> {
        self.socket.send_to(packet, self.route(to).map_err(io::Error::other)?).map(drop)
    }

    fn receive(&mut self) -> Option<(PeerAddress, Vec<u8>)> {
        // Some systems report here, once for each, that earlier packets found nobody listening.
        const MAX_ERRORS: usize = 256;
        let mut buffer = [0; 2048];
        for _ in 0..MAX_ERRORS {
            match self.socket.recv_from(&mut buffer) {
                Ok((size, from)) => return Some((from.into(), buffer[..size].to_vec())),
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => break,
                Err(_) => {}
            }
        }
        None
    }
}
