//! Reading a document from a file.

use std::path::Path;

use super::document::{Document, located};
use super::error::FormatError;
use super::parse::MAX_SIZE;
use crate::error::Error;

/// Reads and parses a file of a player's, such as a save.
pub(crate) fn read(path: &Path) -> Result<Document, Error> {
    parse(path, &crate::fs::disk::read(path, MAX_SIZE as u64)?)
}

/// Reads and parses a file of at most `limit` bytes under the root of the assets.
pub(crate) fn read_asset(path: &Path, limit: u64) -> Result<Document, Error> {
    parse(path, &crate::fs::root::read(path, limit)?)
}

fn parse(path: &Path, bytes: &[u8]) -> Result<Document, Error> {
    Document::parse(&path.display().to_string(), decode(path, bytes)?)
}

/// Turns the bytes of a file into text.
pub(crate) fn decode(path: &Path, bytes: &[u8]) -> Result<String, Error> {
    // A byte-order mark switches this call to UTF-16.
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed {
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        let error = FormatError::new("this is not text in UTF-8 or UTF-16").at_offset(offset);
        return Err(located(&path.display().to_string(), &text, &error));
    }
    Ok(text.into_owned())
}
