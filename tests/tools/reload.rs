//! Reloading code, in a crate outside the checkout.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::PoisonError;

use crate::Talking;
use crate::desk::{DESK, Window, eventually};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn files_in(folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().unwrap().map(|it| it.unwrap().file_name());
    let mut names = Vec::from_iter(entries.map(|it| it.into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn a_game_plays_on_through_edits_and_a_broken_build() {
    let _desk = DESK.lock().unwrap_or_else(PoisonError::into_inner);
    let outside = tempfile::Builder::new().prefix("my games").tempdir().unwrap();
    let (folder, temporary) = (&outside.path().join("lane"), &outside.path().join("temporary"));
    let source = &folder.join("src/main.rs");
    fs::create_dir_all(folder.join("src")).unwrap();
    fs::create_dir(temporary).unwrap();
    let manifest = format!(
        r#"package = {{ name = "lane", edition = "2024" }}
        dependencies.actor-core = {{ path = "{ROOT}/actor-core", features = ["reload"] }}
        dependencies.serde = {{ version = "1", features = ["derive"] }}"#
    );
    fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    fs::copy(Path::new(ROOT).join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
    fs::write(source, include_str!("game.rs")).unwrap();
    let cargo = |arguments: &[&str]| {
        let mut cargo = Command::new(env!("CARGO"));
        let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
        cargo
            .args(arguments)
            .current_dir(folder)
            .env("CARGO_TARGET_DIR", target)
            .env("TMPDIR", temporary);
        cargo
    };
    let edit = |changes: &[(&str, &str)]| {
        let old = fs::read_to_string(source).unwrap();
        let new = changes.iter().fold(old.clone(), |text, (from, to)| text.replace(from, to));
        assert_ne!(old, new);
        fs::write(source, new).unwrap();
    };
    let shows = |what, color: [u8; 3], banner: Option<[u8; 3]>| {
        eventually(what, || {
            // Each program opens a window of its own.
            let window = Window::titled("Lane");
            let has_banner = banner.is_none_or(|it| window.row(598).get(2) == Some(&it));
            (window.row(200).get(400) == Some(&color) && has_banner).then_some(())
        });
    };
    assert!(cargo(&["build", "--quiet"]).status().unwrap().success());

    let mut game = Talking::start(&mut cargo(&["run", "--quiet"]));
    game.until("the ball has stopped", "step", |it| it[0] > 30.0);
    edit(&[("0xff0000", "0x00ff00"), ("SPEED: f32 = 1.0", "SPEED: f32 = 2.0")]);
    shows("the new constant is drawn", [0, 255, 0], None);
    edit(&[("spare: u32", "#[init(7)] lives: u32"), ("ball.spare", "ball.lives")]);
    game.until("the new field has its initial value", "step", |it| it[2] == 7.0);
    edit(&[("SPEED: f32 = 2.0", "SPEED: f32 = true")]);
    shows("the error shows over the old program", [0, 255, 0], Some([0x8b, 0x10, 0x20]));
    edit(&[("const SPEED: f32 = true", "mod tuning; use tuning::SPEED"), ("0x00ff00", "0x0000ff")]);
    shows("a module is missing", [0, 255, 0], Some([0x8b, 0x10, 0x20]));
    fs::write(folder.join("src/tuning.rs"), "pub const SPEED: f32 = 2.0;").unwrap();
    shows("the mended program takes over", [0, 0, 255], None);
    let steps = game.said("step");
    assert!(
        steps.iter().zip(0..).all(|(it, step)| it[0] == step as f32),
        "no step is lost or repeated"
    );
    assert_eq!(steps.last().unwrap()[1], 20.0, "the ball is where the first program left it");
    Window::titled("Lane").close();
    assert!(eventually("it ends", || game.process.0.try_wait().unwrap()).success());

    let game = Talking::start(&mut cargo(&["run", "--quiet", "--", "replay"]));
    let before = game.until("the ball has stopped", "step", |it| it[0] > 30.0 && it[1] == 40.0)[0];
    edit(&[("mod tuning; use tuning::SPEED", "const SPEED: f32 = 3.0")]);
    let after =
        game.until("the same steps have run in the new code", "step", |it| it[1] == 60.0)[0];
    assert!(after > before && game.said("step").is_sorted_by(|a, b| a[0] + 1.0 == b[0]));
    drop(game);

    assert_eq!(files_in(folder), ["Cargo.lock", "Cargo.toml", "src"]);
    assert_eq!(files_in(temporary), [""; 0]);
}
