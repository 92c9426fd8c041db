//! The text of a slot: a save, after one line of comment that holds the header as JSON. And the key that it is kept under.

use std::collections::BTreeMap;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde::{Deserialize, Serialize};

use super::slots::Slot;
use crate::{Error, ErrorKind};

/// The limit on the first line, in bytes.
pub(super) const MAX_HEADER_SIZE: usize = 8 << 10;
/// The limits on the header's fields together, and on a name, in bytes.
const MAX_FIELDS_SIZE: usize = 4 << 10;
const MAX_NAME_SIZE: usize = 64;
const VERSION: u32 = 1;
const MARK: &str = "// Slot ";

/// The names are part of the format.
#[derive(Serialize, Deserialize)]
struct Header {
    version: u32,
    saved_at: u64,
    fields: BTreeMap<String, String>,
}

/// What is percent-encoded in a key. Capitals are, since some file systems do not tell them from small letters.
const ENCODED: &AsciiSet = &{
    let (mut set, mut letter) = (NON_ALPHANUMERIC.remove(b'-').remove(b'_'), b'A');
    while letter <= b'Z' {
        set = set.add(letter);
        letter += 1;
    }
    set
};

pub(super) fn key_of(name: &str) -> Result<String, Error> {
    if name.is_empty() || name.len() > MAX_NAME_SIZE {
        let message = format!("a slot's name has 1 to {MAX_NAME_SIZE} bytes, not {}", name.len());
        return Err(Error::new(ErrorKind::InvalidArgument, message));
    }
    Ok(format!("slot-{}.save", utf8_percent_encode(name, ENCODED)))
}

/// The name of the slot that is kept under a key, if any is.
pub(super) fn name_of(key: &str) -> Option<String> {
    let name =
        percent_decode_str(key.strip_prefix("slot-")?.strip_suffix(".save")?).decode_utf8().ok()?;
    (key_of(&name).ok()? == key).then(|| name.into_owned())
}

pub(super) fn header_line(
    saved_at: u64,
    fields: BTreeMap<String, String>,
) -> Result<String, Error> {
    let size = serde_json::json!(fields).to_string().len();
    if size > MAX_FIELDS_SIZE {
        let message = format!("the header takes {size} bytes, and the limit is {MAX_FIELDS_SIZE}");
        return Err(Error::new(ErrorKind::InvalidArgument, message));
    }
    Ok(format!("{MARK}{}\n", serde_json::json!(Header { version: VERSION, saved_at, fields })))
}

/// Reads the header at the start of `text`. Without a text, the slot is there and could not be read.
pub(super) fn describe(name: String, text: Option<&str>) -> Slot {
    let json = text.and_then(|text| text.lines().next()?.trim_start().strip_prefix(MARK));
    match json.and_then(|json| serde_json::from_str(json).ok()) {
        Some(Header { version: VERSION, saved_at, fields }) => {
            Slot { name, saved_at, is_damaged: false, header: fields }
        }
        _ => Slot { name, saved_at: 0, is_damaged: true, header: BTreeMap::new() },
    }
}
