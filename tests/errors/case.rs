//! A case is a program with one mistake. Its first line says what that is, and the comment at its
//! end is a diff that mends it. The `.stderr` beside it is what the compiler says.

use std::fs;
use std::path::{Path, PathBuf};

/// The folders under `cases`, with their headings in the manual.
pub const TOPICS: [(&str, &str); 4] = [
    ("siblings", "Siblings"),
    ("fields", "Fields"),
    ("hooks", "Hooks"),
    ("other", "Everything else"),
];

pub struct Case {
    pub topic: &'static str,
    pub name: String,
    pub summary: String,
    /// Without the import and the empty `main`.
    pub code: String,
    pub error: String,
    pub fix: Vec<String>,
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn read(path: &Path) -> String {
    let text =
        fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    text.replace("\r\n", "\n")
}

pub fn all() -> Vec<Case> {
    let in_topic = |(topic, _)| {
        let folder = fs::read_dir(root().join("tests/errors/cases").join(topic)).unwrap();
        let mut paths: Vec<PathBuf> = folder.map(|entry| entry.unwrap().path()).collect();
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "rs"));
        paths.sort();
        paths.into_iter().map(move |path| Case::read(topic, &path))
    };
    TOPICS.into_iter().flat_map(in_topic).collect()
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

    pub fn fixed_code(&self) -> String {
        self.fix.split(|line| line == "@@").fold(format!("\n{}", self.code), |code, hunk| {
            let without = |sign| {
                let kept = hunk.iter().filter(|line| !line.starts_with(sign));
                kept.fold("\n".to_owned(), |text, line| text + &line[1..] + "\n")
            };
            assert_eq!(
                code.matches(&without('+')).count(),
                1,
                "the fix of {} fits once",
                self.name
            );
            code.replace(&without('+'), &without('-'))
        })
    }

    /// Each error's first line, and the line that says where it is.
    pub fn headlines(&self) -> Vec<(&str, &str)> {
        let lines: Vec<&str> = self.error.lines().collect();
        lines
            .windows(2)
            .filter(|pair| pair[0].starts_with("error"))
            .map(|pair| (pair[0], pair[1]))
            .collect()
    }
}
