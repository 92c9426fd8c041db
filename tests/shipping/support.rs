//! Helpers that the tests share.

use std::path::PathBuf;

use actor_core::Button;
use actor_core::prelude::*;

pub const FRAME: f32 = 1.0 / 60.0;

pub fn step(game: &mut Game) {
    game.step(FRAME).unwrap();
}

/// Presses and releases each button, with a frame for each.
pub fn tap<B: Into<Button> + Copy>(game: &mut Game, buttons: &[B]) {
    for &button in buttons {
        game.button_down(button);
        game.button_up(button);
        step(game);
    }
}

pub fn only<A: Actor>(game: &Game) -> &A {
    let mut all = game.world().iter::<A>();
    let (_, actor) = all.next().expect("there is one");
    assert!(all.next().is_none(), "there is only one");
    actor
}

pub fn empty_folder(name: &str) -> PathBuf {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("shipping").join(name);
    _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir_all(&folder).unwrap();
    folder
}

/// A save with some of its text replaced, and so without its digest.
pub fn edited(save: &str, edits: &[(&str, &str)]) -> String {
    let lines = save.lines().filter(|line| !line.trim_start().starts_with("digest:"));
    edits.iter().fold(Vec::from_iter(lines).join("\n"), |text, (from, to)| {
        assert!(text.contains(from), "{from} is not in {text}");
        text.replace(from, to)
    })
}
