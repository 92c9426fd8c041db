//! The catalogue of mistakes that do not compile.

mod case;
mod page;

use std::fs;
use std::path::Path;

use case::Case;

/// One test, since its later steps read what the first may have just written.
#[test]
fn each_mistake_gives_its_error_and_each_fix_compiles() {
    // With no passing case beside them, trybuild runs these through `cargo check`.
    trybuild::TestCases::new().compile_fail("tests/errors/cases/*/*.rs");

    let cases = case::all();
    assert!(cases.len() >= 50);
    cases.iter().for_each(assert_error_is_plain);
    assert_page_is_current(&cases);

    let module = |case: &Case| {
        format!("mod {} {{ use actor_core::prelude::*; {} }}\n", case.name, case.fixed_code())
    };
    let fixed = Path::new(env!("CARGO_TARGET_TMPDIR")).join("fixed.rs");
    let modules: String = cases.iter().map(module).collect();
    fs::write(&fixed, format!("#![allow(dead_code)]\n{modules}fn main() {{}}")).unwrap();
    trybuild::TestCases::new().pass(fixed);
}

fn assert_error_is_plain(case: &Case) {
    let (name, headlines) = (&case.name, case.headlines());
    let mistakes = if name == "several_mistakes" { 3 } else { 1 };
    assert_eq!(headlines.len(), mistakes, "{name} gives one error for each mistake");
    for (headline, place) in headlines {
        assert!(place.contains(&format!("{name}.rs:")), "{name} points at the user's file");
        // The compiler words this one, and the trait's name is the advice.
        let headline = headline.replace("__private::OnlyOneBehaviorBlockPerType", "");
        let is_internal =
            ["__", "Probe", "Checked", "::world::"].iter().any(|word| headline.contains(word));
        assert!(!is_internal, "{name} shows an internal name: {headline}");
    }
}

fn assert_page_is_current(cases: &[Case]) {
    let (path, page) = (case::root().join("docs/errors.md"), page::page(cases));
    if std::env::var_os("TRYBUILD").is_some_and(|mode| mode == "overwrite") {
        fs::write(&path, &page).unwrap();
    }
    assert!(
        case::read(&path) == page,
        "docs/errors.md is stale: run this test with TRYBUILD=overwrite"
    );
}
