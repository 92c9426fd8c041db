//! Helpers that several test binaries share.

use std::process::Command;

/// Builds one of the examples, and returns a command that runs it.
pub fn example(name: &str) -> Command {
    let mut build = Command::new(env!("CARGO"));
    build.current_dir(env!("CARGO_MANIFEST_DIR")).args([
        "build",
        "--quiet",
        "--workspace",
        "--example",
        name,
    ]);
    assert!(build.status().unwrap().success(), "{name} builds");
    let target = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    Command::new(target.join("debug/examples").join(name))
}
