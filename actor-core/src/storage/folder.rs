//! A folder as storage, with a file for each key.

use std::fs;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use super::backend::StorageBackend;
use super::slot_file::MAX_HEADER_SIZE;
use crate::fs::disk;
use crate::{Error, ErrorKind};

/// The limit on a file, in bytes. It is that of a save.
const MAX_FILE_SIZE: u64 = 1 << 30;

/// It has no path if the system has no folder for the user.
pub(super) struct Folder(pub Option<PathBuf>);

fn failure(verb: &str, path: &Path, cause: &io::Error) -> Error {
    Error::new(ErrorKind::Io, format!("cannot {verb} {}: {cause}", path.display()))
}

/// Takes UTF-8, and the UTF-16 that an editor may have saved.
fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

impl Folder {
    #[cfg(not(target_family = "wasm"))]
    pub fn of_user(game: &str) -> Self {
        // The name is one step of a path on every system.
        let is_plain = |it: char| it.is_alphanumeric() || " -'".contains(it);
        let name = game.trim().replace(|it| !is_plain(it), "_");
        Self(dirs::data_dir().map(|all| all.join(if name.is_empty() { "_" } else { &name })))
    }

    fn path(&self) -> Result<&Path, Error> {
        let missing = || Error::new(ErrorKind::Io, "the system has no folder for this user's data");
        self.0.as_deref().ok_or_else(missing)
    }

    /// The path of a key's file, if there is anything at it.
    fn existing(&self, key: &str) -> Result<Option<PathBuf>, Error> {
        let path = self.path()?.join(key);
        let exists = path.try_exists().map_err(|cause| failure("read", &path, &cause))?;
        Ok(exists.then_some(path))
    }
}

impl StorageBackend for Folder {
    fn keys(&mut self) -> Result<Vec<String>, Error> {
        let path = self.path()?;
        match fs::read_dir(path) {
            Ok(entries) => {
                Ok(entries.flatten().flat_map(|it| it.file_name().into_string()).collect())
            }
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            Err(cause) => Err(failure("list", path, &cause)),
        }
    }

    fn read(&mut self, key: &str) -> Result<Option<String>, Error> {
        self.existing(key)?.map(|path| Ok(decode(&disk::read(&path, MAX_FILE_SIZE)?))).transpose()
    }

    fn read_first_line(&mut self, key: &str) -> Result<Option<String>, Error> {
        // Opening a pipe could block, and `read` refuses one.
        let Some(path) = self.existing(key)?.filter(|it| it.is_file()) else {
            return self.read(key);
        };
        let mut line = Vec::new();
        fs::File::open(&path)
            .and_then(|it| {
                BufReader::new(it.take(2 * MAX_HEADER_SIZE as u64)).read_until(b'\n', &mut line)
            })
            .map_err(|cause| failure("read", &path, &cause))?;
        // Half of a character may be left at the end, if it is UTF-16.
        Ok(Some(decode(&line).trim_end_matches(char::REPLACEMENT_CHARACTER).to_owned()))
    }

    fn write(&mut self, key: &str, text: &str) -> Result<(), Error> {
        disk::write_atomically(&self.path()?.join(key), text)
    }

    fn remove(&mut self, key: &str) -> Result<(), Error> {
        let Some(path) = self.existing(key)? else { return Ok(()) };
        fs::remove_file(&path).map_err(|cause| failure("remove", &path, &cause))
    }
}
