//! The message for a broken wiring rule.

/// The longest message, in bytes.
const CAPACITY: usize = 1024;

/// An error message in a fixed buffer, so that it can be built at compile time, where `format!` is not available.
pub struct WiringError {
    bytes: [u8; CAPACITY],
    len: usize,
}

impl WiringError {
    /// Concatenates the pieces.
    pub const fn new(pieces: &[&str]) -> Self {
        Self { bytes: [0; CAPACITY], len: 0 }.append(pieces)
    }

    /// Appends the pieces. One that does not fit is skipped whole, so the buffer is always valid UTF-8.
    pub const fn append(mut self, mut pieces: &[&str]) -> Self {
        while let [piece, rest @ ..] = pieces {
            if piece.len() <= CAPACITY - self.len {
                let free = self.bytes.split_at_mut(self.len).1;
                free.split_at_mut(piece.len()).0.copy_from_slice(piece.as_bytes());
                self.len += piece.len();
            }
            pieces = rest;
        }
        self
    }

    /// The message.
    pub const fn text(&self) -> &str {
        match str::from_utf8(self.bytes.split_at(self.len).0) {
            Ok(text) => text,
            Err(_) => unreachable!(),
        }
    }
}
