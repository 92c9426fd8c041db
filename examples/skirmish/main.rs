//! A small strategy game whose rules use only fixed-point numbers. You are Blue, and win by destroying the red keep.
//!
//! Drag to select, and right-click to march, or with nobody selected to move the rally point. Click a button to
//! build, and right-click the row to cancel. Hold Tab to let the script play your side.

#[path = "../launcher/mod.rs"]
mod launcher;
pub(crate) mod orders;
pub(crate) mod sides;
pub(crate) mod units;
mod view;

use actor_core::prelude::*;

use self::launcher::Example;
use self::sides::Referee;
use self::view::{NAMES, Screen};

const VALLEY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/skirmish/assets/valley.ron");

pub(crate) fn build(seed: u64) -> Result<Game, Error> {
    let bindings = Bindings::new()
        .action("select", MouseButton::Left)
        .action("order", MouseButton::Right)
        .action("autopilot", Key::Tab);
    let builder =
        Game::builder().seed(seed).fixed_step(1.0 / units::RATE as f32).design_size(960.0, 600.0);
    builder.bindings(bindings).build(Level::load(VALLEY)?)
}

fn autoplay(_: &World, input: &mut Input) {
    input.press("autopilot");
}

fn outcome(world: &World) -> String {
    match world.get::<Referee>(world.game_mode()).and_then(|referee| referee.winner) {
        Some((winner, step)) => format!("{} won on step {step}", NAMES[usize::from(winner.0) % 2]),
        None => format!("undecided, with {} soldiers afield", world.tagged("soldier").len()),
    }
}

fn main() -> std::process::ExitCode {
    Example { title: "Skirmish", build, autoplay, outcome }
        .launch_with("", |game, arguments| game.play_presented(arguments, Screen::default))
}
