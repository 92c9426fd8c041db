//! Packets: the header and the check around a datagram, and the fragments of a long one.

use xxhash_rust::xxh3::xxh3_64;

/// It changes with anything that peers exchange.
pub(super) const VERSION: u8 = 2;

/// This fits the MTU of any path, and the unreliable messages of the usual services.
const MAX_PACKET: usize = 1200;
const HEADER: usize = 15;
const CHECK: usize = 8;
/// How many incomplete datagrams are kept.
const MAX_PARTIAL: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Header {
    pub version: u8,
    /// The random numbers by which the two sessions know each other. The second is 0 until the sender has heard it. They
    /// keep out the packets of an earlier session between the same addresses.
    pub from: u32,
    pub to: u32,
    /// Counts the sender's datagrams.
    pub serial: u32,
}

pub(super) struct Packet<'a> {
    pub header: Header,
    index: u8,
    count: u8,
    fragment: &'a [u8],
}

impl<'a> Packet<'a> {
    /// `None` if the bytes are damaged, or are no packet of a session.
    pub fn read(bytes: &'a [u8]) -> Option<Self> {
        let (body, check) = bytes.split_last_chunk::<CHECK>()?;
        let (&[version, ref words @ .., index, count], fragment) =
            body.split_first_chunk::<HEADER>()?;
        let &[from, to, serial] = words.as_chunks().0 else { return None };
        let [from, to, serial] = [from, to, serial].map(u32::from_le_bytes);
        let is_sound = xxh3_64(body).to_le_bytes() == *check && index < count;
        is_sound.then_some(Self {
            header: Header { version, from, to, serial },
            index,
            count,
            fragment,
        })
    }
}

/// The packets of one datagram.
pub(super) fn split(
    Header { version, from, to, serial }: Header,
    datagram: &[u8],
) -> impl Iterator<Item = Vec<u8>> {
    let fragments = datagram.chunks(MAX_PACKET - HEADER - CHECK);
    let count = u8::try_from(fragments.len()).unwrap_or(0);
    (0..count).zip(fragments).map(move |(index, fragment)| {
        let words = [from, to, serial].map(u32::to_le_bytes);
        let mut packet = [&[version], words.as_flattened(), &[index, count], fragment].concat();
        packet.extend(xxh3_64(&packet).to_le_bytes());
        packet
    })
}

/// The datagrams of which only some fragments have come, each with its serial number.
#[derive(Default)]
pub(super) struct Reassembly(Vec<(u32, Vec<Option<Vec<u8>>>)>);

impl Reassembly {
    /// Returns the datagram that this packet completes.
    pub fn add(
        &mut self,
        Packet { header, index, count, fragment }: Packet<'_>,
    ) -> Option<Vec<u8>> {
        let position = self.0.iter().position(|it| it.0 == header.serial);
        let mut fragments =
            position.map_or_else(|| vec![None; count.into()], |at| self.0.remove(at).1);
        *fragments.get_mut(usize::from(index))? = Some(fragment.to_vec());
        if fragments.iter().all(Option::is_some) {
            return Some(fragments.into_iter().flatten().collect::<Vec<_>>().concat());
        }
        if self.0.len() == MAX_PARTIAL {
            self.0.remove(0);
        }
        self.0.push((header.serial, fragments));
        None
    }
}
