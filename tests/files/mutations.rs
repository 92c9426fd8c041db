//! Files that have been mutated at random either load or give an error. `FUZZ_SECONDS` makes each test go on
//! for that long, and `FUZZ_SEED` sets the first seed.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use actor_core::prelude::*;
use actor_core::{DrawList, Rng};

use crate::cast::*;

const SEEDS: u64 = 1500;
const WORDS: &[&str] = &[
    "0",
    "1",
    "2",
    "7",
    "-1",
    "0.0",
    "1e30",
    "1e-30",
    "NaN",
    "inf",
    "4294967295",
    "2147483647",
    "18446744073709551615",
    "None",
    "Some",
    "true",
    "Dying",
    "Deferred",
    "NotBegun",
    "Stopped",
    "Loop",
    "\"\"",
    "()",
    "[]",
    "(",
    ")",
    ",",
    "é",
    "\"",
    "\\",
    "r#",
    "/*",
];

/// Mostly by whole words and lines, which is what gets past the parser.
fn mutate(text: &str, rng: &mut Rng) -> String {
    let is_word = |c: char| c.is_alphanumeric() || "._-\"".contains(c);
    let mut text = text.to_owned();
    for _ in 0..rng.range(1..4) {
        let by_line = rng.chance(0.15);
        let characters: Vec<char> = text.chars().collect();
        let joins =
            |a: &char, b: &char| if by_line { *a != '\n' } else { is_word(*a) && is_word(*b) };
        let mut pieces: Vec<String> = characters.chunk_by(joins).map(String::from_iter).collect();
        let is_number = |piece: &String| piece.starts_with(|c: char| c.is_ascii_digit());
        let wants_number = !by_line && rng.chance(0.7);
        let places: Vec<usize> =
            (0..pieces.len()).filter(|&at| !wants_number || is_number(&pieces[at])).collect();
        let (Some(&a), Some(&b)) = (rng.pick(&places), rng.pick(&places)) else { break };
        match rng.range(0..20) {
            0 => pieces.truncate(a),
            1..3 => drop(pieces.remove(a)),
            3 => pieces.insert(a, pieces[b].clone()),
            4..10 => pieces[a] = pieces[b].clone(),
            _ => {
                pieces[a] =
                    WORDS[rng.range(0..if wants_number { 13 } else { WORDS.len() })].to_owned()
            }
        }
        text = pieces.concat();
    }
    text
}

/// `loads` tells whether the text was accepted. Returns how many of the mutated texts were.
fn fuzz(clean: &str, mut loads: impl FnMut(&str) -> bool) -> u64 {
    assert!(loads(clean), "the file loads before it is mutated");
    let setting = |name| std::env::var(name).map_or(0, |value| value.parse::<u64>().expect(name));
    let (start, seconds, first) = (Instant::now(), setting("FUZZ_SECONDS"), setting("FUZZ_SEED"));
    let mut counts = [0_u64; 2];
    for seed in
        (first..).take_while(|&seed| seed < first + SEEDS || start.elapsed().as_secs() < seconds)
    {
        let text = mutate(clean, &mut Rng::new(seed));
        let has_loaded = catch_unwind(AssertUnwindSafe(|| loads(&text)))
            .unwrap_or_else(|_| panic!("FUZZ_SEED={seed}\n{text}"));
        counts[usize::from(has_loaded)] += 1;
    }
    println!("{} refused, {} loaded", counts[0], counts[1]);
    assert!(counts[0] > SEEDS / 10);
    counts[1]
}

/// What has loaded must also run, and end.
fn exercise(mut game: Game) {
    for _ in 0..3 {
        _ = game.step(DT);
        _ = game.world().draw(&mut DrawList::new());
    }
    game.world_mut().spawn(Orc::default());
    empty().load_from_str(&game.save_to_string().unwrap()).unwrap();
}

fn read(name: &str) -> String {
    std::fs::read_to_string(fixture(name)).unwrap()
}

/// A level that is loaded from a string cannot include a file, so it is given those archetypes instead.
fn level_and_library() -> (String, Archetypes) {
    let level = read("level-1.ron").replace("include:", "// include:");
    (level, Archetypes::load(fixture("archetypes-1.ron")).unwrap())
}

#[test]
fn a_mutated_save_is_refused_unless_it_says_the_same() {
    let (mut game, expected) = (busy_game(), busy_game().checksum().unwrap());
    let clean = read("save-1.ron");
    fuzz(&clean, |text| {
        let has_loaded = game.load_from_str(text).is_ok();
        // Losing the digest's whole line along with another change is an edit on purpose.
        if has_loaded && !text.contains("digest") {
            game = busy_game();
        }
        assert_eq!(game.checksum().unwrap(), expected);
        has_loaded
    });
}

#[test]
fn a_mutated_save_without_a_digest_is_refused_or_runs() {
    let mut game = open("actors: [Orc]");
    let before = game.checksum().unwrap();
    busy_game();
    let loaded = fuzz(&unsealed(&read("save-1.ron")), |text| {
        let has_loaded = game.load_from_str(text).is_ok();
        if has_loaded {
            exercise(std::mem::replace(&mut game, open("actors: [Orc]")));
        }
        assert_eq!(game.checksum().unwrap(), before);
        has_loaded
    });
    assert!(loaded > SEEDS / 10);
}

#[test]
fn a_mutated_level_is_refused_or_runs() {
    let (clean, library) = level_and_library();
    let loaded = fuzz(&clean, |text| {
        Level::load_from_str_with("level", text, &library).and_then(Game::new).map(exercise).is_ok()
    });
    assert!(loaded > SEEDS / 10);
}

#[test]
fn a_mutated_replay_is_refused_or_plays() {
    let (mut game, clean) = (busy_game(), unsealed(&read("replay-1.ron")));
    let (start, first_frames) =
        (game.save_to_string().unwrap(), clean.lines().take(8).collect::<Vec<_>>().join("\n"));
    let loaded = fuzz(&format!("{first_frames}\n])"), |text| {
        let Ok(replay) = Replay::load_from_str(text) else { return false };
        game.load_from_str(&start).unwrap();
        _ = replay.verify(&mut game);
        true
    });
    assert!(loaded > SEEDS / 10);
}

/// Cuts the text at every `stride`th character.
fn assert_only_the_whole_loads(text: &str, stride: usize, mut loads: impl FnMut(&str) -> bool) {
    for (at, _) in text.trim_end().char_indices().step_by(stride) {
        assert!(!loads(&text[..at]), "the first {at} bytes load");
    }
    assert!(loads(text), "the whole file loads");
}

#[test]
fn a_file_that_is_cut_off_anywhere_is_refused() {
    // It makes the image that the save names.
    busy_game();
    let mut game = empty();
    let before = game.checksum().unwrap();
    assert_only_the_whole_loads(&read("save-1.ron"), 13, |text| {
        let has_loaded = game.load_from_str(text).is_ok();
        assert_eq!(game.checksum().unwrap() != before, has_loaded);
        has_loaded
    });
    assert_only_the_whole_loads(&read("replay-1.ron"), 13, |text| {
        Replay::load_from_str(text).is_ok()
    });
    let (level, library) = level_and_library();
    assert_only_the_whole_loads(&level, 1, |text| {
        Level::load_from_str_with("level", text, &library).is_ok()
    });
}
