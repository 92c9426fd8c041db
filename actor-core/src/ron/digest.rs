//! The checksums of values and the digests of files. Both are XXH3-64 with no seed. `docs/formats.md` specifies the
//! checksum's byte encoding and its tags, which released files depend on.

use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use super::document::Node;
use super::encode::{Encoder, FormatResult, Group, Scalar, Sink};
use super::error::FormatError;

/// Returns the checksum of whatever `value` writes to the encoder.
pub(crate) fn of_value(
    value: impl FnOnce(&mut Encoder<'_>) -> FormatResult,
) -> Result<u64, FormatError> {
    let mut bytes = HashSink::default();
    value(&mut Encoder::new(&mut bytes))?;
    Ok(bytes.finish())
}

/// Returns the digest of parsed nodes and their descendants. It covers each node's kind, number of descendants and
/// spelling, so whitespace, comments and trailing commas do not affect it.
pub(super) fn of_nodes<'d>(nodes: impl Iterator<Item = Node<'d>>) -> u64 {
    let mut hasher = Xxh3Default::new();
    for (node, inside) in nodes.flat_map(Node::flattened) {
        let spelling = node.spelling();
        let [a, b, c, d] = inside.to_le_bytes();
        let [e, f, g, h] = (spelling.len() as u32).to_le_bytes();
        hasher.update(&[node.kind() as u8, a, b, c, d, e, f, g, h]);
        hasher.update(spelling.as_bytes());
    }
    hasher.digest()
}

/// Keeps the bytes that [`of_value`] would hash, so that they can be given to [`Encoder::encoded`] later.
#[cfg(feature = "rollback")]
#[derive(Default)]
pub(crate) struct Recorder(HashSink);

#[cfg(feature = "rollback")]
impl Recorder {
    /// Appends whatever `value` writes, as if it were inside `depth` groups, none of them a map or a set. After an error the
    /// recorder must be cleared.
    pub fn record(
        &mut self,
        depth: usize,
        value: impl FnOnce(&mut Encoder<'_>) -> FormatResult,
    ) -> FormatResult {
        self.0.keeps_bytes = true;
        value(&mut Encoder::nested(&mut self.0, depth))
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    /// The bytes, split at each [`Encoder::gap`].
    pub fn parts(&self) -> impl Iterator<Item = &[u8]> {
        let HashSink { bytes, gaps, .. } = &self.0;
        let starts = [0].into_iter().chain(gaps.iter().copied());
        let ends = gaps.iter().copied().chain([bytes.len()]);
        starts.zip(ends).map(|(start, end)| &bytes[start..end])
    }

    pub fn clear(&mut self) {
        let HashSink { hasher: _, keeps_bytes: _, bytes, open, unordered, gaps } = &mut self.0;
        bytes.clear();
        open.clear();
        unordered.clear();
        gaps.clear();
    }
}

/// The [`Sink`] that encodes a value as tagged bytes and hashes them.
#[derive(Default)]
struct HashSink {
    hasher: Xxh3Default,
    /// The encoded bytes that have not been passed to `hasher` yet.
    bytes: Vec<u8>,
    /// The stack of groups that are not closed yet, with the innermost last.
    open: Vec<Group>,
    /// The state of each map and set in `open`.
    unordered: Vec<Unordered>,
    /// Whether `bytes` are never passed to `hasher`.
    keeps_bytes: bool,
    /// The offset in `bytes` of each gap.
    #[cfg(feature = "rollback")]
    gaps: Vec<usize>,
}

/// An open map or set. Each entry is hashed separately and the hashes are added, so that order does not matter.
struct Unordered {
    /// The offset in `bytes` at which the current entry starts.
    start: usize,
    /// The number of values so far. A map's keys and values count separately.
    values: u64,
    sum: u64,
}

/// How many bytes are buffered before they are passed to the hasher.
const BATCH: usize = 16 * 1024;
/// The tag that ends a group.
const CLOSE: u8 = 31;

impl HashSink {
    fn finish(mut self) -> u64 {
        self.hasher.update(&self.bytes);
        self.hasher.digest()
    }

    fn put(&mut self, tag: u8, bytes: &[u8]) {
        self.bytes.push(tag);
        self.bytes.extend_from_slice(bytes);
    }

    /// Appends tagged text, terminated by 0xff, which never occurs in UTF-8.
    fn put_text(&mut self, tag: u8, text: &str) {
        self.put(tag, text.as_bytes());
        self.bytes.push(0xff);
    }

    /// Runs after each value. If the value completes an entry of a map or a set, the entry's bytes are removed and
    /// their hash is added to the sum.
    fn end_value(&mut self) {
        let (Some(&group @ (Group::Map | Group::Set)), Some(entries)) =
            (self.open.last(), self.unordered.last_mut())
        else {
            return;
        };
        entries.values += 1;
        if group == Group::Set || entries.values % 2 == 0 {
            entries.sum = entries.sum.wrapping_add(xxh3_64(&self.bytes[entries.start..]));
            self.bytes.truncate(entries.start);
        }
    }
}

/// Returns a float's bits with every NaN made the same and negative zero made positive. Targets differ in the bits of a
/// NaN, and in which zero `min` and `max` return.
fn float_bits(number: f64) -> u64 {
    if number.is_nan() { u64::MAX } else { (number + 0.0).to_bits() }
}

impl Sink for HashSink {
    fn scalar(&mut self, scalar: Scalar<'_>) {
        match scalar {
            Scalar::Unsigned(number) => match u64::try_from(number) {
                Ok(number) => self.put(0, &number.to_le_bytes()),
                Err(_) => self.put(1, &number.to_le_bytes()),
            },
            Scalar::Negative(number) => self.put(2, &number.to_le_bytes()),
            Scalar::F32(number) => self.put(3, &float_bits(number.into()).to_le_bytes()),
            Scalar::F64(number) => self.put(3, &float_bits(number).to_le_bytes()),
            Scalar::Char(character) => self.put_text(4, character.encode_utf8(&mut [0; 4])),
            Scalar::Text(text) => self.put_text(4, text),
            Scalar::Word(word) | Scalar::Keyword(word) => self.put_text(5, word),
        }
        self.end_value();
    }

    fn open(&mut self, group: Group, name: &str) {
        self.open.push(group);
        match group {
            Group::Newtype => {}
            Group::Option => self.put_text(Group::Tuple as u8, name),
            _ => self.put_text(group as u8, name),
        }
        if matches!(group, Group::Map | Group::Set) {
            self.unordered.push(Unordered { start: self.bytes.len(), values: 0, sum: 0 });
        }
    }

    fn key(&mut self, name: &str) {
        self.put_text(5, name);
    }

    fn close(&mut self) {
        match self.open.pop() {
            Some(Group::Newtype) => {}
            Some(Group::Map | Group::Set) => {
                let sum = self.unordered.pop().map_or(0, |entries| entries.sum);
                self.put(CLOSE, &sum.to_le_bytes());
            }
            _ => self.bytes.push(CLOSE),
        }
        self.end_value();
        // An open map or set still needs its current entry's bytes, so the buffer is flushed only outside them.
        if self.bytes.len() > BATCH && self.unordered.is_empty() && !self.keeps_bytes {
            self.hasher.update(&self.bytes);
            self.bytes.clear();
        }
    }

    fn is_text(&self) -> bool {
        false
    }

    fn is_read_back(&self) -> bool {
        false
    }

    #[cfg(feature = "rollback")]
    fn gap(&mut self) {
        self.gaps.push(self.bytes.len());
    }

    #[cfg(feature = "rollback")]
    fn encoded(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }
}
