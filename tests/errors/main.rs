//! Compile-fail tests: each mistake in `cases` gives a readable error, its fix compiles, and `docs/errors.md` shows
//! both.

mod case;
mod page;

use std::fs;
use std::path::Path;

use case::Case;

/// This is a single test because, with `TRYBUILD=overwrite`, the later steps read the `.stderr` files that the first
/// step writes.
#[test]
fn each_mistake_gives_its_error_and_each_fix_compiles() {
    // The failing cases get their own `TestCases`, because trybuild uses `cargo check` only if no case must pass.
    trybuild::TestCases::new().compile_fail("tests/errors/cases/*/*.rs");

    let cases = case::all();
    assert!(cases.len() >= 50);
    for case in &cases {
        assert_error_is_plain(case);
    }
    assert_page_is_current(&cases);

    let module = |case: &Case| {
        format!("mod {} {{ use actor_core::prelude::*; {} }}\n", case.name, case.fixed_code())
    };
    let fixed = Path::new(env!("CARGO_TARGET_TMPDIR")).join("fixed.rs");
    let modules: String = cases.iter().map(module).collect();
    fs::write(&fixed, format!("#![allow(dead_code)]\n{modules}fn main() {{}}")).unwrap();
    trybuild::TestCases::new().pass(fixed);
}

/// Checks that there is one error for each mistake, that it points at the user's file, and that its first line shows no
/// internal name.
fn assert_error_is_plain(case: &Case) {
    let name = &case.name;
    let headlines = case.headlines();
    let expected = match &**name {
        "several_mistakes" => 3,
        // The compiler checks the bound once for the call, and again for the `impl Iterator` that it returns.
        "each_of_a_tuple" => 2,
        _ => 1,
    };
    assert_eq!(headlines.len(), expected, "{name} gives one error for each mistake");
    for (headline, place) in headlines {
        assert!(place.contains(&format!("{name}.rs:")), "{name} points at the user's file");
        // This internal name is allowed. The compiler writes that message itself, so the trait's name carries the
        // advice.
        let headline = headline.replace("__private::OnlyOneBehaviorBlockPerType", "");
        let is_internal =
            ["__", "Probe", "Checked", "::world::"].iter().any(|word| headline.contains(word));
        assert!(!is_internal, "{name} shows an internal name: {headline}");
    }
}

fn assert_page_is_current(cases: &[Case]) {
    let path = case::root().join("docs/errors.md");
    let page = page::page(cases);
    if std::env::var_os("TRYBUILD").is_some_and(|mode| mode == "overwrite") {
        fs::write(&path, &page).unwrap();
    }
    assert!(
        case::read(&path) == page,
        "docs/errors.md is stale: run this test with TRYBUILD=overwrite"
    );
}
