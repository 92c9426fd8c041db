//! [`AssetFiles`]: reading the files of one asset, and telling later whether they have changed.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::error::Error;
use crate::fs::root;

/// The limit on any one file, in bytes.
const MAX_FILE_SIZE: u64 = 1 << 30;

/// Reads the files that an [`Asset`](crate::Asset) is made from, under the [root](crate::assets!). A change to any of
/// them reloads the asset.
#[derive(Debug, Default)]
pub struct AssetFiles {
    /// Where each file is, with its stamp from just before it was read.
    read: Vec<(PathBuf, Stamp)>,
    /// Whether the asset has been loaded before.
    pub(super) is_edit: bool,
}

/// A file's modification time and length, if it has them.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

impl AssetFiles {
    /// Reads a file.
    ///
    /// # Errors
    /// If it cannot be read, or is larger than 1 GiB.
    pub fn read(&mut self, path: impl AsRef<Path>) -> Result<Vec<u8>, Error> {
        self.read_at_most(path.as_ref(), MAX_FILE_SIZE)
    }

    fn read_at_most(&mut self, path: &Path, limit: u64) -> Result<Vec<u8>, Error> {
        self.watch(path);
        root::read(path, limit)
    }

    /// Has a change to a file reload the asset, without reading it.
    pub fn watch(&mut self, path: impl AsRef<Path>) {
        let located = root::locate(path.as_ref());
        let stamp = stamp(&located);
        self.read.push((located, stamp));
    }

    /// Reads a file of text in UTF-8, or in UTF-16 with a byte order mark. It needs the feature `serde`.
    ///
    /// # Errors
    /// If it cannot be read, is not such text, or is larger than 128 MiB.
    #[cfg(feature = "serde")]
    pub fn read_text(&mut self, path: impl AsRef<Path>) -> Result<String, Error> {
        let path = path.as_ref();
        crate::ron::file::decode(path, &self.read_at_most(path, 128 << 20)?)
    }

    /// The path that `relative` means where it is written in the file `from`. Either kind of slash will do.
    pub fn beside(from: &str, relative: &str) -> String {
        root::normalized(&Path::new(from).with_file_name("").join(relative.replace('\\', "/")))
    }

    pub(super) fn has_changed(&self) -> bool {
        self.read.iter().any(|(path, then)| stamp(path) != *then)
    }

    pub(super) fn paths(&self) -> Vec<PathBuf> {
        self.read.iter().map(|(path, _)| path.clone()).collect()
    }
}
