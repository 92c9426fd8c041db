//! [`Assets`]: choosing the root folder, and reloading what has changed in it.

use std::path::{Path, PathBuf};

use crate::error::Error;
use crate::fs::root::{self, Embedded, Root};

/// What [`assets!`](crate::assets!) calls outside a browser.
pub fn find_assets(manifest_folder: &str, folder: &str) {
    let in_source = Path::new(manifest_folder).join(folder);
    let program = std::env::current_exe().ok();
    let beside = program.zip(in_source.file_name()).map(|(it, name)| it.with_file_name(name));
    // If neither exists the game has been shipped without it, and errors should name the place where it belongs.
    Assets::set_root(beside.filter(|it| it.is_dir() || !in_source.is_dir()).unwrap_or(in_source));
}

/// What [`assets!`](crate::assets!) calls to embed.
pub fn embed_assets(files: Embedded) {
    root::set(Root::Embedded(files));
}

/// What concerns all of the process's images, sounds and other [assets](crate::Asset).
#[derive(Debug)]
#[non_exhaustive]
pub struct Assets;

impl Assets {
    /// Sets the root to a folder that is known only at run time. Most games use [`assets!`](crate::assets!). Until one
    /// of them is called, the root is the working directory.
    pub fn set_root(folder: impl Into<PathBuf>) {
        let folder = folder.into();
        root::set(Root::Folder(std::path::absolute(&folder).unwrap_or(folder)));
    }

    /// Loads again each asset whose files have changed, and every handle then has the new one. The window does this
    /// twice a second.
    ///
    /// # Errors
    /// For each asset whose files are broken, until they are mended. It stays as it was.
    pub fn reload() -> Result<(), Error> {
        super::cache::reload_all()
    }
}
