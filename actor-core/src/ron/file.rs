//! Documents in files.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::document::{Document, located};
use super::error::FormatError;
use super::parse::MAX_SIZE;
use crate::assets::cache::read_at_most;
use crate::error::{Error, ErrorKind};

/// `limit` is in bytes, and `None` is the most that a document can be.
pub(crate) fn read(path: &Path, limit: Option<usize>) -> Result<Document, Error> {
    let name = path.display().to_string();
    let text = decode(read_at_most(path, limit.unwrap_or(MAX_SIZE) as u64)?).map_err(|sound| {
        located(
            &name,
            &sound,
            &FormatError::new("this is not text in UTF-8 or UTF-16").at_offset(sound.len()),
        )
    })?;
    Document::parse(&name, text)
}

/// The error is the text before the first bad byte.
fn decode(bytes: Vec<u8>) -> Result<String, String> {
    let unit = match bytes[..] {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => {
            return String::from_utf8(bytes).map_err(|error| {
                String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()])
                    .into_owned()
            });
        }
    };
    let (units, odd_byte) = bytes.as_chunks();
    let mut text = String::new();
    for character in char::decode_utf16(units.iter().copied().map(unit)) {
        let Ok(character) = character else { return Err(text) };
        text.push(character);
    }
    if odd_byte.is_empty() { Ok(text) } else { Err(text) }
}

/// Whatever happens, `path` holds all its old contents or all the new.
pub(crate) fn write(path: &Path, text: &str) -> Result<(), Error> {
    // A link is followed, and not replaced.
    replace(&path.canonicalize().unwrap_or_else(|_| path.to_owned()), text).map_err(|cause| {
        Error::new(ErrorKind::Io, format!("cannot write {}", path.display())).caused_by(cause)
    })
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not a plain file"));
    }
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(".".as_ref());
    fs::create_dir_all(folder)?;
    let (draft, mut file) = new_draft(path)?;
    let written = (file.write_all(text.as_bytes()))
        .and_then(|()| old.map_or(Ok(()), |old| file.set_permissions(old.permissions())))
        .and_then(|()| file.sync_all());
    drop(file);
    written.and_then(|()| fs::rename(&draft, path)).inspect_err(|_| _ = fs::remove_file(&draft))?;
    // This makes the rename outlast a power cut, where a folder can be opened.
    _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// A new file beside `path`, since a rename is atomic only within one file system.
fn new_draft(path: &Path) -> io::Result<(PathBuf, File)> {
    for number in 0_u32.. {
        let draft = path.with_added_extension(format!("{number}.tmp"));
        match File::create_new(&draft) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists && draft != path => {}
            created => return Ok((draft, created?)),
        }
    }
    unreachable!("no folder holds that many drafts")
}
