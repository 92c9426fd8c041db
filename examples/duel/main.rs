//! Two ships, on one keyboard or over the network. A and D turn, W thrusts and Space fires; a second
//! player at the same keyboard has the arrows and Enter.
//!
//! ```sh
//! cargo run --example duel -- --player 0 --bind 127.0.0.1:7000 --peer 127.0.0.1:7001
//! cargo run --example duel -- --player 1 --bind 127.0.0.1:7001 --peer 127.0.0.1:7000
//! ```

mod arena;
mod controls;
#[path = "../launcher/mod.rs"]
mod launcher;

use std::net::{SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use actor_core::prelude::*;
use actor_core::{FrameClock, Session};

use self::arena::Referee;
use self::controls::pilot;
pub(crate) use self::controls::{autoplay, build};
use self::launcher::{Arguments, DEFAULT_FRAMES, Example, NoPresenter, RunResult};

const USAGE: &str = "
  --peer ADDRESS     play against the game at that address, over UDP
  --bind ADDRESS     the address to listen at
  --player N         0 on one side, and 1 on the other
  --sync-test N      play every frame N times over, and check that it comes out the same";
/// How long a headless game waits for its peer to connect.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(30);

fn apply_input(game: &mut Game, script: impl FnOnce(&World, &mut Input)) {
    let mut input = game.world().input();
    script(game.world(), &mut input);
    *game.input_mut() = input;
}

fn outcome(world: &World) -> String {
    let [blue, orange] =
        world.get::<Referee>(world.game_mode()).map_or([0; 2], |referee| referee.scores);
    format!("{blue} to {orange}")
}

fn play(example: &Example, arguments: &Arguments) -> RunResult {
    let peer = arguments.custom::<SocketAddr>("--peer", "an address and port")?;
    let check_distance = arguments.custom("--sync-test", "a whole number")?;
    if peer.is_none() && check_distance.is_none() {
        return example.play(arguments);
    } else if arguments.record.is_some() || arguments.replay.is_some() {
        return Err("only a game on one keyboard can be recorded or replayed".into());
    }
    let mut game = build(arguments.seed.unwrap_or(0))?;
    let frames = arguments.frames.unwrap_or(DEFAULT_FRAMES);
    let Some(peer) = peer else {
        let mut session = Session::builder()
            .local_player()
            .local_player()
            .sync_test(&game, check_distance.unwrap_or(0))?;
        while session.frame() < frames {
            apply_input(&mut game, autoplay);
            session.advance(&mut game)?;
        }
        return example.report(&game, &NoPresenter, frames, game.checksum()?, arguments);
    };

    let address: SocketAddr =
        arguments.custom("--bind", "an address and port")?.ok_or("--peer needs --bind")?;
    let socket =
        UdpSocket::bind(address).map_err(|error| format!("cannot listen at {address}: {error}"))?;
    let (player, players) = match arguments.custom("--player", "0 or 1")? {
        Some(0) => (0, Session::builder().local_player().remote_player(peer)),
        Some(1) => (1, Session::builder().remote_player(peer).local_player()),
        _ => return Err("--peer needs --player 0 or --player 1".into()),
    };
    let mut session = players.max_rollback(12).connect(&game, socket)?;
    if arguments.wants_window() {
        println!("waiting for {peer}");
        let window = example.window(&game).reload_levels(false);
        return Ok(game.run_driven(window, move |game, _| session.advance(game).map(drop))?);
    }
    let checksum = play_online(&mut game, &mut session, player, frames)?;
    example.report(&game, &NoPresenter, frames, checksum, arguments)
}

/// Plays in real time until both peers have confirmed `frames` frames, and returns the checksum after them.
fn play_online(
    game: &mut Game,
    session: &mut Session,
    player: usize,
    frames: u64,
) -> Result<u64, Box<dyn std::error::Error>> {
    let mut clock = FrameClock::fixed(60);
    let start = Instant::now();
    let mut last_poll = start;
    // The final checksum, and when it became known.
    let mut finished: Option<(u64, Instant)> = None;
    loop {
        std::thread::sleep(Duration::from_millis(2));
        let now = Instant::now();
        let elapsed = now - last_poll;
        last_poll = now;
        for _ in clock.advance(elapsed.as_secs_f64()) {
            apply_input(game, |world, input| pilot(world, player, 0, input));
            let advanced = session.advance(game);
            // Once this side has finished, errors are ignored, because the peer may have finished and left.
            if finished.is_none() {
                advanced?;
                finished = session.checksum(frames).map(|checksum| (checksum, Instant::now()));
            }
        }
        // Keep running for another second, because the peer may still need this side's last inputs.
        if let Some((checksum, since)) = finished
            && since.elapsed() > Duration::from_secs(1)
        {
            return Ok(checksum);
        }
        if !session.has_started() && start.elapsed() > CONNECT_TIMEOUT {
            return Err("the other player did not answer".into());
        }
    }
}

fn main() -> std::process::ExitCode {
    Example { title: "Duel", build, autoplay, outcome }.launch_with(USAGE, play)
}
