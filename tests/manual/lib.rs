//! Runs the Rust blocks of the README and the manual as documentation tests.

#![cfg(all(any(doctest, test), feature = "full"))]

/// Makes each page the documentation of an empty module, so that rustdoc runs its code blocks.
macro_rules! pages {
    ($($page:ident)*) => {
        #[doc = include_str!("../../README.md")]
        mod readme {}
        $(
            #[doc = include_str!(concat!("../../docs/", stringify!($page), ".md"))]
            mod $page {}
        )*

        #[test]
        fn every_page_is_tested_and_listed_in_the_readme() {
            // `errors.md` is not a doctest: `tests/errors` compiles the cases that it is generated from.
            let tested = [$(stringify!($page),)* "errors"];
            for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs")).unwrap() {
                let file = entry.unwrap().file_name().into_string().unwrap();
                let Some(page) = file.strip_suffix(".md") else { continue };
                assert!(tested.contains(&page), "add {page} to `pages!`");
                assert!(include_str!("../../README.md").contains(&format!("(docs/{file})")), "link {file}");
            }
        }
    };
}

pages!(
    architecture assets borrowing collision engines faults formats hosts input inspector kit levels lifecycle maps messages multiplayer
    performance saves sequences shipping slots space strategy tutorial ui wiring
);
