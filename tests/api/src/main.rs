//! Compares the public API with its two listings.
//!
//! - `release-1.txt` is what release 1 promised. No line of it may go from the API, and nothing rewrites the file.
//! - `unreleased.txt` is the rest, which may still change. `cargo run --manifest-path tests/api/Cargo.toml -- --bless`
//!   rewrites it.

mod defaults;
mod listing;

use std::collections::BTreeSet;
use std::path::Path;
use std::process::ExitCode;

fn read_lines(path: &Path) -> BTreeSet<String> {
    std::fs::read_to_string(path).unwrap().lines().map(str::to_owned).collect()
}

fn main() -> ExitCode {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let present = listing::public_api(&here.join("../.."));
    let released = read_lines(&here.join("release-1.txt"));

    // Making a function `const` breaks no caller, and nor does letting a trait's parameter be unsized.
    let is_kept = |line: &String| {
        let made_const = line.replacen("pub fn ", "pub const fn ", 1);
        let relaxed = line.strip_suffix('>').filter(|_| line.starts_with("pub trait "));
        let relaxed = relaxed.map(|start| format!("{start}: ?core::marker::Sized>"));
        [line, &made_const].into_iter().chain(&relaxed).any(|it| present.contains(it))
    };
    let mut problems = Vec::new();
    for line in released.iter().filter(|line| !is_kept(line)) {
        problems.push(format!("released and now gone, which breaks programs: {line}"));
    }

    let unreleased = &present - &released;
    let path = here.join("unreleased.txt");
    if std::env::args().any(|word| word == "--bless") {
        let text = String::from_iter(unreleased.iter().flat_map(|line| [line, "\n"]));
        std::fs::write(&path, text).unwrap();
    }
    let listed = read_lines(&path);
    for line in listed.difference(&unreleased) {
        problems.push(format!("unreleased and now gone; pass `--bless` to accept: {line}"));
    }
    for line in unreleased.difference(&listed) {
        problems.push(format!("new; pass `--bless` to accept: {line}"));
    }

    for problem in &problems {
        eprintln!("{problem}");
    }
    if problems.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
