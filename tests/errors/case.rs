//! Reads the compile-fail cases. A case is a program with one mistake. Its first line describes the mistake, and the
//! comment at its end is a diff that fixes it. The `.stderr` file beside it holds the expected compiler output.

use std::fs;
use std::path::{Path, PathBuf};

/// The folders under `cases`, with their headings in the manual.
pub const TOPICS: [(&str, &str); 9] = [
    ("siblings", "Siblings"),
    ("fields", "Fields"),
    ("hooks", "Hooks"),
    ("interfaces", "Interfaces"),
    ("bundles", "Bundles"),
    ("levels", "Levels"),
    ("messages", "Questions and listening"),
    ("sequences", "Sequences"),
    ("other", "Everything else"),
];

pub struct Case {
    pub topic: &'static str,
    pub name: String,
    pub summary: String,
    /// The program, without the prelude import and the empty `main`.
    pub code: String,
    pub error: String,
    /// The lines of the diff. Each starts with `+`, `-` or a space, and a line of `@@` separates hunks.
    pub fix: Vec<String>,
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Reads a file, converting Windows line endings.
pub fn read(path: &Path) -> String {
    let text =
        fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    text.replace("\r\n", "\n")
}

pub fn all() -> Vec<Case> {
    let mut cases = Vec::new();
    for (topic, _) in TOPICS {
        let folder = fs::read_dir(root().join("tests/errors/cases").join(topic)).unwrap();
        let mut paths: Vec<PathBuf> = folder.map(|entry| entry.unwrap().path()).collect();
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "rs"));
        paths.sort();
        cases.extend(paths.iter().map(|path| Case::read(topic, path)));
    }
    cases
}

impl Case {
    fn read(topic: &'static str, path: &Path) -> Self {
        let source = read(path);
        let split = |text: &str, at: &str| {
            let (before, after) =
                text.split_once(at).unwrap_or_else(|| panic!("{} lacks {at:?}", path.display()));
            (before.to_owned(), after.to_owned())
        };
        let (summary, rest) = split(&source, "\nuse actor_core::prelude::*;\n\n");
        let (code, fix) = split(&rest, "\nfn main() {}\n\n// The fix:\n");
        Self {
            topic,
            name: path.file_stem().unwrap().to_string_lossy().into_owned(),
            summary: summary.trim_start_matches("//! ").to_owned(),
            code,
            error: read(&path.with_extension("stderr")),
            fix: fix.lines().map(|line| line["// ".len()..].to_owned()).collect(),
        }
    }

    /// Returns the program with its fix applied. Each hunk must match in exactly one place.
    pub fn fixed_code(&self) -> String {
        // The leading newline, here and in each hunk, makes a hunk match whole lines only.
        let mut code = format!("\n{}", self.code);
        for hunk in self.fix.split(|line| line == "@@") {
            let without = |sign| {
                let kept = hunk.iter().filter(|line| !line.starts_with(sign));
                kept.fold("\n".to_owned(), |text, line| text + &line[1..] + "\n")
            };
            let before = without('+');
            let after = without('-');
            assert_eq!(code.matches(&before).count(), 1, "the fix of {} fits once", self.name);
            code = code.replace(&before, &after);
        }
        code
    }

    /// Returns each error's first line, paired with the following line, which gives its location.
    pub fn headlines(&self) -> Vec<(&str, &str)> {
        let lines: Vec<&str> = self.error.lines().collect();
        lines
            .windows(2)
            .filter(|pair| pair[0].starts_with("error"))
            .map(|pair| (pair[0], pair[1]))
            .collect()
    }
}
