//! The root of a game's assets, which is a folder or a copy of one inside the program.

use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::error::{Error, ErrorKind};
use crate::suggest::nearest;

/// The files of a folder, each with its path from there in forward slashes, and sorted by that.
pub type Embedded = &'static [(&'static str, &'static [u8])];

#[derive(Clone)]
pub(crate) enum Root {
    /// The default is the empty path, which stands for the working directory.
    Folder(PathBuf),
    Embedded(Embedded),
}

static ROOT: Mutex<Root> = Mutex::new(Root::Folder(PathBuf::new()));

pub(crate) fn set(root: Root) {
    *ROOT.lock().unwrap_or_else(PoisonError::into_inner) = root;
}

fn get() -> Root {
    ROOT.lock().unwrap_or_else(PoisonError::into_inner).clone()
}

/// Where an asset is on the disk. The path of an embedded one stays as it is.
pub(crate) fn locate(path: &Path) -> PathBuf {
    match get() {
        Root::Folder(folder) => folder.join(path),
        Root::Embedded(_) => path.to_owned(),
    }
}

/// Reads an asset's file, of at most `limit` bytes.
pub(crate) fn read(path: &Path, limit: u64) -> Result<Vec<u8>, Error> {
    match get() {
        Root::Embedded(files) if !path.has_root() => find(files, path).map(<[u8]>::to_vec),
        _ => super::disk::read(&locate(path), limit),
    }
}

#[cfg(feature = "serde")]
pub(crate) fn exists(path: &Path) -> bool {
    match get() {
        Root::Embedded(files) if !path.has_root() => find(files, path).is_ok(),
        _ => locate(path).is_file(),
    }
}

fn find(files: Embedded, path: &Path) -> Result<&'static [u8], Error> {
    let name = normalized(path);
    let missing = |_| {
        let nearest = nearest(&name, files.iter().map(|file| file.0));
        let nearest = nearest.map(|it| format!("; the nearest is `{}`", it.0)).unwrap_or_default();
        Error::new(ErrorKind::Io, format!("cannot read {name}: no such file is embedded{nearest}"))
    };
    Ok(files[files.binary_search_by_key(&&*name, |file| file.0).map_err(missing)?].1)
}

/// The path in forward slashes, with `.` and `..` worked out as far as its spelling allows.
pub(crate) fn normalized(path: &Path) -> String {
    let mut result = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if result.file_name().is_some() => _ = result.pop(),
            other => result.push(other),
        }
    }
    result.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
