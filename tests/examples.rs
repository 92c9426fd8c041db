//! The examples, run as a user would run them.

mod common;

use common::example;

/// Runs an example with no display. Returns whether it succeeded, and its stdout followed by its stderr.
fn run(name: &str, arguments: &[&str]) -> (bool, String) {
    let output = example(name)
        .args(arguments)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .output()
        .unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn a_game_plays_itself_the_same_way_each_time_and_saves_a_screenshot() {
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/breakout.png");
    _ = std::fs::remove_file(path);
    let (succeeded, first) = run("breakout", &["--frames", "300"]);
    assert!(
        succeeded && first.starts_with("Breakout after 300 frames: level 1, score "),
        "{first}"
    );
    assert!(run("breakout", &["--screenshot", path, "--frames", "300"]).1.ends_with(&first));
    assert!(std::fs::read(path).unwrap().starts_with(b"\x89PNG"));
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_a_game_says_so_and_plays_itself() {
    let (succeeded, text) = run("breakout", &[]);
    assert!(
        succeeded && text.starts_with("cannot open a window") && text.contains("after 600 frames"),
        "{text}"
    );
}

#[test]
fn every_game_records_a_replay_and_verifies_it() {
    for name in ["adventure", "boss", "breakout", "duel", "dungeon", "platformer", "skirmish"] {
        let path = &format!("{}/{name}.replay", env!("CARGO_TARGET_TMPDIR"));
        let (recorded, first) = run(name, &["--frames", "120", "--seed", "5", "--record", path]);
        let (verified, second) = run(name, &["--replay", path]);
        assert!(
            recorded && verified && second.starts_with("every frame matches"),
            "{first}{second}"
        );
        assert_eq!(first.lines().last(), second.lines().last());
    }
    let (verified, text) =
        run("breakout", &["--replay", concat!(env!("CARGO_TARGET_TMPDIR"), "/duel.replay")]);
    assert!(!verified && text.contains("differs from the replay at frame 0"), "{text}");
}

#[test]
fn a_bad_command_line_is_explained() {
    let cases: [(&str, &[&str], &str); 7] = [
        ("breakout", &["--frames", "many"], r#"--frames needs a whole number, not "many""#),
        ("breakout", &["--frames"], "missing argument for option '--frames'"),
        ("breakout", &["--fast"], "invalid option '--fast'"),
        ("breakout", &["600"], r#"unexpected argument "600""#),
        ("breakout", &["--replay", "a", "--seed", "1"], "--replay cannot be combined with"),
        ("breakout", &["--sync-test", "2"], "invalid option '--sync-test'"),
        ("duel", &["--sync-test"], "missing argument for option '--sync-test'"),
    ];
    for (name, arguments, cause) in cases {
        let (succeeded, text) = run(name, arguments);
        assert!(!succeeded && text.contains(cause) && text.contains("--screenshot PATH"), "{text}");
    }
}

#[test]
fn a_game_lists_and_parses_its_custom_options() {
    let (succeeded, text) = run("duel", &["--help"]);
    assert!(succeeded && text.contains("--frames N") && text.contains("--sync-test N"), "{text}");
    let (succeeded, text) = run("duel", &["--sync-test=twice"]);
    assert!(
        !succeeded && text.contains(r#"--sync-test needs a whole number, not "twice""#),
        "{text}"
    );
}

/// The expected output of each of these examples is the `text` block in its opening comment.
#[test]
fn each_short_example_prints_what_it_says_it_does() {
    for name in ["hierarchy", "levels", "stages", "status_effect", "tick_order"] {
        let source =
            std::fs::read_to_string(format!("{}/examples/{name}.rs", env!("CARGO_MANIFEST_DIR")))
                .unwrap();
        let block = source
            .lines()
            .skip_while(|line| *line != "//! ```text")
            .skip(1)
            .take_while(|line| *line != "//! ```");
        let expected: Vec<&str> = block.map(|line| &line["//! ".len()..]).collect();
        let (succeeded, text) = run(name, &[]);
        assert!(succeeded && !expected.is_empty());
        assert_eq!(text.lines().collect::<Vec<_>>(), expected, "{name}");
    }
}

#[test]
fn the_scripted_hero_of_the_platformer_reaches_the_goal() {
    let (succeeded, text) = run("platformer", &["--frames", "1100"]);
    assert!(
        succeeded && text.contains("reached the goal") && text.contains("stomps 1, deaths 0"),
        "{text}"
    );
}

#[test]
fn the_bullets_collide_and_report_their_frame_time() {
    let (succeeded, text) = run("bullets", &["--frames", "2"]);
    let hits =
        text.split(" felt ").nth(1).and_then(|rest| rest.split(' ').next()?.parse::<u32>().ok());
    assert!(succeeded && text.starts_with("by frame 1: ") && hits > Some(5000), "{text}");
}

#[test]
fn the_viewer_saves_a_whole_map_at_one_pixel_to_a_unit() {
    let (map, path) = (
        concat!(env!("CARGO_MANIFEST_DIR"), "/examples/platformer/assets/meadow.tmx"),
        concat!(env!("CARGO_TARGET_TMPDIR"), "/meadow.png"),
    );
    let (succeeded, text) = run("map", &[map, "--screenshot", path]);
    assert!(succeeded && text.ends_with("1536 by 240 pixels\n"), "{text}");
    let (succeeded, text) = run("map", &["meadow.tmj"]);
    assert!(!succeeded && text.contains("Save As"), "{text}");
}

#[test]
fn a_shipped_game_finds_its_assets_beside_the_program() {
    let folder = std::path::Path::new(concat!(env!("CARGO_TARGET_TMPDIR"), "/shipped"));
    _ = std::fs::remove_dir_all(folder);
    std::fs::create_dir_all(folder.join("assets")).unwrap();
    std::fs::hard_link(example("platformer").get_program(), folder.join("game")).unwrap();
    std::fs::write(folder.join("assets/meadow.tmx"), "<shipped/>").unwrap();
    let output =
        std::process::Command::new(folder.join("game")).args(["--frames", "1"]).output().unwrap();
    let text = String::from_utf8(output.stderr).unwrap();
    assert!(text.contains("meadow.tmx:1: expected a <map>, not a <shipped>"), "{text}");
}
