//! Runs each operation of `World` and `Game` at two sizes, and flags any whose cost grows faster than its job:
//! `cargo bench -p benches --bench growth`. A word after `--` selects the rows whose names contain it.
//!
//! Where the size is that of the job, ten times the size should cost ten times as much. Where it is the number of things
//! that are idle, ignored, far away or gone, it should cost the same.

mod collision;
mod coverage;
mod files;
mod idle;
mod lifecycle;
mod lookup;
mod messages;
mod row;
mod scene;
mod sequences;
mod space;
mod state;
mod ticks;
mod timing;
mod wiring;

use self::row::Rows;

fn main() {
    let mut rows = Rows::default();
    for add in [
        idle::add,
        lookup::add,
        lifecycle::add,
        ticks::add,
        messages::add,
        wiring::add,
        sequences::add,
        space::add,
        collision::add,
        state::add,
        files::add,
    ] {
        add(&mut rows);
    }
    let filter =
        std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();

    println!("| Work | N | At N | At 10N | Ratio | Expected | |\n|---|---|---|---|---|---|---|");
    let mut count = 0;
    let mut flagged = Vec::new();
    for row in rows.iter().filter(|row| row.name.contains(&filter)) {
        let [small, large] = timing::measure(row);
        let ratio = large / small;
        let is_flagged = row.is_too_steep(ratio);
        let flag = if is_flagged { "**too steep**" } else { "" };
        let [small, large] = [small, large].map(benches::with_unit);
        println!(
            "| {} | {} | {small} | {large} | {ratio:.1} | {} | {flag} |",
            row.name, row.size, row.expected_ratio
        );
        count += 1;
        if is_flagged {
            flagged.push(format!("- {}: {ratio:.0}, not {}", row.name, row.expected_ratio));
        }
    }
    println!(
        "\n{} of {count} rows grow faster than their job.\n{}",
        flagged.len(),
        flagged.join("\n")
    );
    for method in coverage::methods_without_a_row(&rows) {
        println!("No row measures `{method}`.");
    }
}
