//! Running Cargo on generated projects.

use std::path::{Path, PathBuf};
use std::process::Command;

pub const MANIFEST_DIR: &str = env!("CARGO_MANIFEST_DIR");

/// Runs Cargo in `folder`, and returns its standard output.
pub fn cargo(folder: &Path, arguments: &[&str]) -> String {
    let output = Command::new(env!("CARGO"))
        .current_dir(folder)
        .env_remove("CARGO_TARGET_DIR")
        .args(arguments)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Makes a folder that git ignores.
pub fn scratch_folder(name: &str) -> PathBuf {
    let folder = Path::new(MANIFEST_DIR).join("target/games").join(name);
    std::fs::create_dir_all(&folder).unwrap();
    folder
}

/// Makes the package `game`, with no source yet, and returns its folder. `dependencies` is the rest of its manifest.
pub fn new_project(name: &str, dependencies: &str) -> PathBuf {
    let folder = scratch_folder(name);
    std::fs::create_dir_all(folder.join("src")).unwrap();
    let manifest = format!(
        "[workspace]\n[package]\nname = \"game\"\nedition = \"2024\"\n[dependencies]\n{dependencies}\n"
    );
    std::fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    std::fs::copy(Path::new(MANIFEST_DIR).join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
    folder
}
