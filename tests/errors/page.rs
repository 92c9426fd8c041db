//! Writes `docs/errors.md` from the cases.

use std::fmt::Write;

use crate::case::{Case, TOPICS};

const INTRODUCTION: &str = "\
# Compile errors

Each mistake that the compiler catches, with its error and its fix. All of them fail under
`cargo check`. Every example starts with `use actor_core::prelude::*;`, and the compiler's notes on
its own reasoning are left out. For `E0499` and `E0502`, see [borrowing](borrowing.md).

This page is generated from `tests/errors/cases`, where each mistake must fail and each fix must
compile. `TRYBUILD=overwrite cargo test --workspace --test errors` writes it again.
";

pub fn page(cases: &[Case]) -> String {
    let mut page = INTRODUCTION.to_owned();
    for (topic, heading) in TOPICS {
        write!(page, "\n## {heading}\n").unwrap();
        for case in cases.iter().filter(|case| case.topic == topic) {
            let Case { summary, code, .. } = case;
            let title = case.name[..1].to_uppercase() + &case.name[1..].replace('_', " ");
            let error = abridge(&case.error);
            let fix = case.fix.join("\n");
            write!(page, "\n### {title}\n\n{summary}\n\n```rust,compile_fail\n{code}```\n")
                .unwrap();
            write!(page, "\n```text\n{error}\n```\n\n```diff\n{fix}\n```\n").unwrap();
        }
    }
    page
}

/// Shortens compiler output for the manual. Each error is cut at its first separate `note:` or `help:` section, and
/// file locations and "the trait" help lines are dropped.
fn abridge(errors: &str) -> String {
    let is_shown =
        |line: &&str| !line.trim_start().starts_with("-->") && !line.contains("= help: the trait");
    let abridged = errors.split("\n\n").map(|error| {
        let first_part = error
            .lines()
            .take_while(|line| !line.starts_with("note:") && !line.starts_with("help:"));
        let shown: Vec<&str> = first_part.filter(is_shown).collect();
        shown.join("\n").trim_end_matches([' ', '|', '\n']).to_owned()
    });
    abridged.collect::<Vec<_>>().join("\n\n")
}
