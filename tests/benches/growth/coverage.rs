//! Compares the rows with the listing of the public API, so that a new method is not overlooked.

use crate::row::Rows;

const LISTINGS: [&str; 2] =
    [include_str!("../../api/release-1.txt"), include_str!("../../api/unreleased.txt")];

/// These need a window, add only the reading or writing of a file to a method that has a row, or are in `sprites.rs`.
const EXEMPT: [&str; 9] = [
    "draw_visible",
    "run",
    "run_driven",
    "run_session",
    "run_with",
    "load",
    "save",
    "screenshot",
    "pixels",
];

/// The methods of `World` and `Game` that no row names in backticks.
pub fn methods_without_a_row(rows: &Rows) -> impl Iterator<Item = &'static str> {
    let method = |line: &'static str| {
        let rest = line.strip_prefix("pub fn World::").or(line.strip_prefix("pub fn Game::"))?;
        rest.split(['(', '<']).next()
    };
    let has_row = |method: &str| rows.iter().any(|row| row.name.contains(&format!("`{method}`")));
    let methods = LISTINGS.into_iter().flat_map(str::lines).filter_map(method);
    methods.filter(move |method| !EXEMPT.contains(method) && !has_row(method))
}
