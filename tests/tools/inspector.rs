//! The inspector, by real clicks and keys.

use std::process::Command;
use std::sync::PoisonError;

use actor_core::WindowOptions;
use actor_core::prelude::*;

use crate::desk::{DESK, Window, eventually, tool};
use crate::{Talking, platformer};

fn play() {
    let report = |game: &mut Game, dt| {
        let world = game.world();
        let hero = world.transform(world.tagged("hero")[0]).unwrap();
        println!("step {} {}", world.time().frame, hero.position.x);
        game.step(dt)
    };
    let options = WindowOptions::new().title("Inspected");
    platformer::build(1).unwrap().run_driven(options, report).unwrap();
}

/// The middle of the hero's orange head, in a window that is 1280 wide.
fn head(window: &Window) -> Option<(usize, usize)> {
    let pixels = Some(window.pixels()).filter(|it| it.len() == 1280 * 720 * 4)?;
    let at = pixels.as_chunks().0.iter().position(|&it| it == [0xff, 0x8c, 0x42, 0xff])?;
    Some((at % 1280 + 4, at / 1280 + 6))
}

#[test]
fn the_hero_is_picked_and_moved_and_the_game_plays_on_from_before_that() {
    // The game needs a process of its own to open its window in, so this test starts itself again.
    if std::env::var_os("PLAY").is_some() {
        return play();
    }
    let _desk = DESK.lock().unwrap_or_else(PoisonError::into_inner);
    let mut command = Command::new(std::env::current_exe().unwrap());
    let game = Talking::start(command.args(["the_hero_is_picked", "--nocapture"]).env("PLAY", ""));
    let window = Window::titled("Inspected");
    let act = |script: &str| tool("xdotool", &format!("{script} sleep 0.4"));
    let click = |(x, y)| act(&format!("mousemove --window {} {x} {y} sleep 0.4 click 1", window.0));
    let start = game.until("the hero has stood for a while", "step", |it| it[0] > 60.0)[1];

    act(&format!("windowfocus --sync {} key F2", window.0));
    click(eventually("the hero shows between the panels", || head(&window)));
    tool(
        "import",
        &format!("-silent -window {} {}/inspector.png", window.0, env!("CARGO_TARGET_TMPDIR")),
    );
    click(POSITION_X);
    act("key ctrl+a sleep 0.4 key 1 2 0 sleep 0.4 key Return");
    let edited = game.until("the hero stands where it was put", "step", |it| it[1] == 120.0)[0];

    click(EARLY_ON_THE_TIME_LINE);
    let steps = game.said("step").len();
    act("sleep 0.5");
    assert_eq!(game.said("step").len(), steps, "the game is held");
    click(PLAY_FROM_HERE);
    let resumed = eventually("it plays on", || game.said("step").get(steps).cloned());
    assert!(resumed[0] < edited && resumed[1] == start, "{resumed:?}");
    game.until("the edit is gone with its future", "step", |it| it[0] > edited && it[1] == start);

    act("key F2 keydown Left");
    game.until("the keys are the game's", "step", |it| it[1] < start - 5.0);
    act("keyup Left");
    eventually("the window has its own size", || (window.row(0).len() == 800).then_some(()));
}

/// Where the widgets are in a window of 1280 by 720.
const POSITION_X: (usize, usize) = (1082, 126);
const EARLY_ON_THE_TIME_LINE: (usize, usize) = (150, 702);
const PLAY_FROM_HERE: (usize, usize) = (256, 677);
