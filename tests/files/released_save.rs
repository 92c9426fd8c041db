//! Checks a save in `fixtures/release-1` against the checksums that release 1 computed for it.
//!
//! `tests/release/run` also compiles this file, beside that release's example games.

use actor_core::prelude::*;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/files/fixtures/release-1");
const FRAMES: u32 = 120;

/// The checksum as loaded, and the one `FRAMES` later.
fn recorded_checksums(file: &str) -> [u64; 2] {
    let table = std::fs::read_to_string(format!("{FOLDER}/checksums.txt")).unwrap();
    let mut rows = table.lines().map(|line| Vec::from_iter(line.split_whitespace()));
    let row = rows.find(|row| row.first() == Some(&file)).expect("the save has checksums");
    [row[1], row[2]].map(|hex| u64::from_str_radix(hex, 16).unwrap())
}

/// `autoplay` feeds the input of one frame.
pub fn assert_opens_whole_and_plays_on(file: &str, autoplay: fn(&World, &mut Input)) {
    let [loaded, played] = recorded_checksums(file);
    // Loading keeps a game's own resources and archetypes, which would hide any that it failed to read.
    let mut game = Game::new(Level::new("empty")).unwrap();
    game.load(format!("{FOLDER}/{file}")).unwrap();
    assert_eq!(game.checksum().unwrap(), loaded, "{file} loads as a different world");

    for _ in 0..FRAMES {
        let mut input = game.world().input();
        autoplay(game.world(), &mut input);
        *game.input_mut() = input;
        game.step(game.world().time().fixed_dt).unwrap();
    }
    assert_eq!(game.checksum().unwrap(), played, "{file} plays on differently");
}
