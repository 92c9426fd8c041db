//! Two ships, on one keyboard or over the network. A and D turn, W thrusts and Space fires; a second
//! player at the same keyboard has the arrows and Enter.
//!
//! ```sh
//! cargo run --features full --example duel -- --player 0 --bind 127.0.0.1:7000 --peer 127.0.0.1:7001
//! cargo run --features full --example duel -- --player 1 --bind 127.0.0.1:7001 --peer 127.0.0.1:7000
//! ```

mod arena;
mod controls;
#[path = "../launcher/mod.rs"]
mod launcher;

use actor_core::Session;
use actor_core::prelude::*;

use self::arena::Referee;
use self::controls::pilot;
pub(crate) use self::controls::{autoplay, build};
use self::launcher::online::{self, Online};
use self::launcher::{Arguments, DEFAULT_FRAMES, Example, NoPresenter, RunResult, apply_input};

const USAGE: &str = "
  --sync-test N      play every frame N times over, and check that it comes out the same";

fn outcome(world: &World) -> String {
    let [blue, orange] =
        world.get::<Referee>(world.game_mode()).map_or([0; 2], |referee| referee.scores);
    format!("{blue} to {orange}")
}

fn play(example: &Example, arguments: &Arguments) -> RunResult {
    let game = || build(arguments.seed.unwrap_or(0));
    if let Some(online) = Online::from_arguments(arguments)? {
        let player = online.player;
        return online.play(
            example,
            arguments,
            game()?,
            NoPresenter,
            move |world, input, is_automatic| {
                if is_automatic {
                    pilot(world, player, 0, input);
                }
            },
        );
    }
    let Some(distance) = arguments.custom("--sync-test", "a whole number")? else {
        return example.play(arguments);
    };
    if arguments.record.is_some() || arguments.replay.is_some() {
        return Err("a sync test cannot be recorded or replayed".into());
    }
    let (mut game, frames) = (game()?, arguments.frames.unwrap_or(DEFAULT_FRAMES));
    let mut session =
        Session::builder().local_player().local_player().sync_test(&game, distance)?;
    while session.frame() < frames {
        apply_input(&mut game, autoplay);
        session.advance(&mut game)?;
    }
    example.report(&game, &NoPresenter, frames, game.checksum()?, arguments)
}

fn main() -> std::process::ExitCode {
    Example { title: "Duel", build, autoplay, outcome }
        .launch_with(&[online::USAGE, USAGE].concat(), play)
}
