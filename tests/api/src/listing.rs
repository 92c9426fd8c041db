//! Lists the public API of actor-core, one item to a line, from rustdoc's JSON.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::defaults;

const CRATE_PREFIX: &str = "actor_core::";

/// Nobody relies on these, and the compiler may add to them.
const UNPROMISED: [&str; 6] = [
    "::Freeze for",
    "::UnsafeUnpin for",
    "::Unpin for",
    "UnwindSafe for",
    "::StructuralPartialEq for",
    "impl !",
];

pub fn public_api(root: &Path) -> BTreeSet<String> {
    let json = rustdoc_json(root);
    let items = |derived: bool| {
        let builder = public_api::Builder::from_rustdoc_json(&json);
        builder.omit_blanket_impls(true).omit_auto_derived_impls(!derived).build().unwrap()
    };
    let (written, all) = (items(false), items(true));
    let mut lines = Vec::from_iter(written.items().map(ToString::to_string));
    // A derived impl stands for its methods.
    lines.extend(all.items().map(ToString::to_string).filter(|line| line.starts_with("impl")));
    lines.extend(defaults::list(&json, &written));

    let public_modules = Vec::from_iter(
        lines.iter().filter_map(|line| line.strip_prefix("pub mod ")?.strip_prefix(CRATE_PREFIX)),
    );
    lines
        .iter()
        .filter(|line| !is_member_of_prelude_item(line))
        // The manual exists only for rustdoc.
        .filter(|line| !line.starts_with("pub mod actor_core::manual"))
        .filter(|line| !UNPROMISED.iter().any(|word| line.contains(word)))
        .map(|line| shorten_paths(&without_macro_bounds(line), &public_modules))
        .collect()
}

fn rustdoc_json(root: &Path) -> PathBuf {
    let target = root.join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()));
    // rustdoc writes JSON only as an unstable option.
    let status = Command::new(env!("CARGO"))
        .current_dir(root)
        .env("CARGO_TARGET_DIR", &target)
        .env("RUSTC_BOOTSTRAP", "actor_core")
        .args("rustdoc --quiet -p actor-core --all-features -- -Zunstable-options --output-format json".split(' '))
        .status();
    assert!(status.unwrap().success(), "rustdoc runs");
    target.join("doc/actor_core.json")
}

/// A name in the prelude stands for its members, which are listed under the item's other path.
fn is_member_of_prelude_item(line: &str) -> bool {
    line.split_once("::prelude::")
        .is_some_and(|(_, rest)| rest.split([' ', '(', '<']).next().unwrap().contains("::"))
}

/// The macros add bounds of their own to the impls of stock types, such as `__ac::Checked<__IS_SOUND>: __ac::Passed`.
/// Those always hold, and are no part of the API.
fn without_macro_bounds(line: &str) -> String {
    let Some((item, bounds)) = line.split_once(" where ") else { return line.to_owned() };
    let bounds = Vec::from_iter(bounds.split(", ").filter(|bound| !bound.contains("__")));
    if bounds.is_empty() { item.to_owned() } else { format!("{item} where {}", bounds.join(", ")) }
}

/// Drops the crate's name from every path, and the modules too if they are private.
///
/// A sealed trait in a public bound has no public path, so it is printed with the one where it is defined. No
/// program can write that path, and moving the trait must change no line.
fn shorten_paths(line: &str, public_modules: &[&str]) -> String {
    let mut pieces = line.split(CRATE_PREFIX);
    let mut short = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        // Modules are in snake case, so they end at the last `::` before any other character.
        let is_module_text = |c: char| matches!(c, 'a'..='z' | '0'..='9' | '_' | ':');
        let end = piece.find(|c| !is_module_text(c)).unwrap_or(piece.len());
        match piece[..end].rsplit_once("::") {
            Some((module, _)) if !public_modules.contains(&module) => {
                short.push_str(&piece[module.len() + "::".len()..]);
            }
            _ => short.push_str(piece),
        }
    }
    short
}
