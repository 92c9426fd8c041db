//! A small strategy game whose rules use only fixed-point numbers. You are Blue, and win by destroying the red keep.
//!
//! Drag to select, and right-click to march, or with nobody selected to move the rally point. Click a button to
//! build, and right-click the row to cancel. Hold Tab to let the script play your side.
//!
//! Two can play over the network:
//!
//! ```sh
//! cargo run --features full --example skirmish -- --player 0 --bind 127.0.0.1:7000 --peer 127.0.0.1:7001
//! cargo run --features full --example skirmish -- --player 1 --bind 127.0.0.1:7001 --peer 127.0.0.1:7000
//! ```

pub(crate) mod commander;
#[path = "../launcher/mod.rs"]
mod launcher;
pub(crate) mod orders;
pub(crate) mod sides;
pub(crate) mod units;
mod view;

use std::cell::RefCell;
use std::rc::Rc;

use actor_core::prelude::*;
use actor_core::strategy::PlayerId;

use self::commander::Commander;
use self::launcher::online::{self, Online};
use self::launcher::{Arguments, Example, RunResult};
use self::sides::{Referee, Seat, Side};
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

fn play(example: &Example, arguments: &Arguments) -> RunResult {
    let online = Online::from_arguments(arguments)?;
    let player = PlayerId(online.as_ref().map_or(0, |online| online.player as u8));
    let commander = Rc::new(RefCell::new(Commander::new(player)));
    let screen = || Screen::new(commander.clone());
    let hand = commander.clone();
    let feed = move |world: &World, input: &mut Input| hand.borrow_mut().feed(world, input);
    let Some(online) = online else { return example.play_presented(arguments, screen, feed) };

    let mut game = build(arguments.seed.unwrap_or(0))?;
    let red = game.world().find_all::<Side>()[1];
    game.world_mut().attach(red, Seat {})?;
    online.play(example, arguments, game, screen(), move |world, input, is_automatic| {
        if is_automatic {
            autoplay(world, input);
        }
        feed(world, input);
    })
}

fn main() -> std::process::ExitCode {
    Example { title: "Skirmish", build, autoplay, outcome }.launch_with(online::USAGE, play)
}
