//! Reading and writing whole files, with errors that name the path.

use std::fs;
use std::path::Path;

use crate::error::{Cause, Error, ErrorKind};
use crate::suggest::nearest;

/// Reads a file of at most `limit` bytes.
///
/// The path may itself come from a file, so anything that could block or never end (a pipe, a device) is refused before
/// it is opened.
pub(crate) fn read(path: &Path, limit: u64) -> Result<Vec<u8>, Error> {
    let error = |kind, cause: Cause| {
        Error::new(kind, format!("cannot read {}", path.display())).caused_by(cause)
    };
    let io_error = |cause: std::io::Error| error(ErrorKind::Io, cause.into());
    let metadata = fs::metadata(path).map_err(|cause| match nearest_file_name(path) {
        Some(name) => error(ErrorKind::Io, format!("{cause}; the nearest is `{name}`").into()),
        None => io_error(cause),
    })?;
    if !metadata.is_file() {
        return Err(error(ErrorKind::Io, "it is not a plain file".into()));
    }
    if metadata.len() > limit {
        let cause = format!("it is larger than the limit of {} MiB", limit >> 20);
        return Err(error(ErrorKind::BadFile, cause.into()));
    }
    fs::read(path).map_err(io_error)
}

/// The name most like that of a missing file, among the files in its folder that have the same extension.
fn nearest_file_name(missing: &Path) -> Option<String> {
    let names: Vec<String> = fs::read_dir(folder_of(missing))
        .ok()?
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| missing.extension().is_none_or(|wanted| path.extension() == Some(wanted)))
        .filter_map(|path| Some(path.file_name()?.to_str()?.to_owned()))
        .collect();
    let (name, _) = nearest(missing.file_name()?.to_str()?, names.iter().map(String::as_str))?;
    Some(name.to_owned())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(".".as_ref())
}

/// Writes a file atomically: even if the process is killed, `path` holds either all its old contents or all the new.
#[cfg(feature = "serde")]
pub(crate) fn write_atomically(path: &Path, text: &str) -> Result<(), Error> {
    // Resolved first, so that a symbolic link is written through and not replaced.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    replace_file(&target, text).map_err(|cause| {
        Error::new(ErrorKind::Io, format!("cannot write {}", path.display())).caused_by(cause)
    })
}

/// Writes a temporary file and renames it over `path`. It is made in the same folder, since a rename is atomic only
/// within one file system.
#[cfg(feature = "serde")]
fn replace_file(path: &Path, text: &str) -> std::io::Result<()> {
    use std::io::Write;

    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(std::io::Error::other("it is not a plain file"));
    }
    let folder = folder_of(path);
    fs::create_dir_all(folder)?;
    // `make_in`, because tempfile's own way of opening would leave the file readable by its owner alone.
    let mut file = tempfile::Builder::new()
        .prefix(path.file_name().unwrap_or_default())
        .suffix(".tmp")
        .make_in(folder, |path| fs::File::create_new(path))?;
    file.as_file_mut().write_all(text.as_bytes())?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(path)?;
    // Syncing the folder makes the rename survive a power cut. Windows cannot open a folder, and that is no error.
    _ = fs::File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}
