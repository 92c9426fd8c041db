//! Reading a document from a file.

use std::path::Path;

use super::document::{Document, located};
use super::error::FormatError;
use super::parse::MAX_SIZE;
use crate::error::Error;

/// Reads and parses a file. `limit` is in bytes, and `None` stands for the most that the parser takes.
pub(crate) fn read(path: &Path, limit: Option<usize>) -> Result<Document, Error> {
    let name = path.display().to_string();
    let bytes = crate::fs::read(path, limit.unwrap_or(MAX_SIZE) as u64)?;
    // A byte-order mark switches this call to UTF-16.
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if is_malformed {
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        let error = FormatError::new("this is not text in UTF-8 or UTF-16").at_offset(offset);
        return Err(located(&name, &text, &error));
    }
    Document::parse(&name, text)
}
