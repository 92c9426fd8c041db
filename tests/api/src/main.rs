//! Fails if a line of `listing.txt` is gone from the public API, or if the API has a line that is not listed.
//!
//! `cargo run --manifest-path tests/api/Cargo.toml -- --add` lists what is new. Nothing removes a line: each is a
//! promise.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::{Command, ExitCode};

/// Nobody relies on these, and the compiler may add to them.
const UNPROMISED: [&str; 7] = [
    "::Freeze for",
    "::UnsafeUnpin for",
    "::Unpin for",
    "UnwindSafe for",
    "::StructuralPartialEq for",
    "impl !",
    "__private",
];

fn public_api(root: &Path) -> BTreeSet<String> {
    let target = root.join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()));
    // rustdoc writes JSON only as an unstable option.
    let status = Command::new(env!("CARGO"))
        .current_dir(root)
        .env("CARGO_TARGET_DIR", &target)
        .env("RUSTC_BOOTSTRAP", "actor_core")
        .args("rustdoc --quiet -p actor-core --all-features -- -Zunstable-options --output-format json".split(' '))
        .status();
    assert!(status.unwrap().success(), "rustdoc runs");
    let listing = |derived: bool| {
        let builder = public_api::Builder::from_rustdoc_json(target.join("doc/actor_core.json"));
        let api =
            builder.omit_blanket_impls(true).omit_auto_derived_impls(!derived).build().unwrap();
        Vec::from_iter(api.items().map(ToString::to_string))
    };
    // A derived impl stands for its methods, and a name in the prelude for its members.
    let derived = listing(true).into_iter().filter(|line| line.starts_with("impl"));
    let is_in_prelude = |line: &str| {
        line.split_once("::prelude::")
            .is_some_and(|(_, rest)| rest.split([' ', '(', '<']).next().unwrap().contains("::"))
    };
    (listing(false).into_iter().chain(derived))
        .filter(|line| !is_in_prelude(line) && !UNPROMISED.iter().any(|word| line.contains(word)))
        .map(|line| line.replace("actor_core::", ""))
        .collect()
}

fn main() -> ExitCode {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (path, present) = (here.join("listing.txt"), public_api(&here.join("../..")));
    let mut listed =
        BTreeSet::from_iter(std::fs::read_to_string(&path).unwrap().lines().map(str::to_owned));
    if std::env::args().any(|word| word == "--add") {
        listed.extend(present.iter().cloned());
        std::fs::write(path, String::from_iter(listed.iter().flat_map(|line| [line, "\n"])))
            .unwrap();
    }
    listed.difference(&present).for_each(|line| eprintln!("gone, which breaks programs: {line}"));
    present
        .difference(&listed)
        .for_each(|line| eprintln!("new; pass `--add` to promise it: {line}"));
    ExitCode::from(u8::from(listed != present))
}
