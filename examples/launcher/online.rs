//! Plays a game of two against another process.

#![allow(dead_code, reason = "only some examples have two players")]

use std::error::Error;
use std::net::{SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use actor_core::prelude::*;
use actor_core::{FrameClock, Presenter, Session};

use super::{Arguments, DEFAULT_FRAMES, Example, RunResult, apply_input, frame_rate};

pub const USAGE: &str = "
  --peer ADDRESS     play against the game at that address, over UDP
  --bind ADDRESS     the address to listen at
  --player N         0 on one side, and 1 on the other";

/// The seat that the command line asks for.
pub struct Online {
    pub player: usize,
    peer: SocketAddr,
    socket: UdpSocket,
}

impl Online {
    /// `None` if no peer is named.
    pub fn from_arguments(arguments: &Arguments) -> Result<Option<Self>, Box<dyn Error>> {
        let Some(peer) = arguments.custom("--peer", "an address and port")? else {
            return Ok(None);
        };
        if arguments.replay.is_some() || arguments.record.is_some() {
            return Err("only a game on one machine can be recorded or replayed".into());
        }
        let address: SocketAddr =
            arguments.custom("--bind", "an address and port")?.ok_or("--peer needs --bind")?;
        let player = arguments.custom("--player", "0 or 1")?.filter(|&player| player < 2);
        let player = player.ok_or("--peer needs --player 0 or --player 1")?;
        let socket = UdpSocket::bind(address)
            .map_err(|error| format!("cannot listen at {address}: {error}"))?;
        Ok(Some(Self { player, peer, socket }))
    }

    /// `controls` feeds the local player's input before each frame. It is told whether to play by itself.
    pub fn play(
        self,
        example: &Example,
        arguments: &Arguments,
        mut game: Game,
        mut presenter: impl Presenter + 'static,
        mut controls: impl FnMut(&World, &mut Input, bool) + 'static,
    ) -> RunResult {
        // The local player's own address is not used.
        let players = Session::builder().players([self.peer; 2], self.player);
        let settings = players.max_rollback(12).timeout(Duration::from_secs(60));
        let mut session = settings.connect(&game, self.socket)?;
        let has_window = arguments.wants_window();
        let mut advance = move |game: &mut Game, session: &mut Session| {
            apply_input(game, |world, input| controls(world, input, !has_window));
            session.advance(game)
        };
        if has_window {
            println!("waiting for {}", self.peer);
            let window = example.window(&game).presenter(presenter).reload_levels(false);
            return Ok(
                game.run_driven(window, move |game, _| advance(game, &mut session).map(drop))?
            );
        }

        let frames = arguments.frames.unwrap_or(DEFAULT_FRAMES);
        let (mut clock, mut last_poll) = (FrameClock::fixed(frame_rate(&game)), Instant::now());
        // The final checksum, and when it became known.
        let mut finished: Option<(u64, Instant)> = None;
        loop {
            std::thread::sleep(Duration::from_millis(2));
            let elapsed = std::mem::replace(&mut last_poll, Instant::now()).elapsed();
            for _ in clock.advance(elapsed.as_secs_f64()) {
                let advanced = advance(&mut game, &mut session);
                // Once this side has finished, errors are ignored, because the peer may have finished and left.
                if finished.is_none() && advanced? {
                    presenter.stepped(&game);
                    finished = session.checksum(frames).map(|checksum| (checksum, Instant::now()));
                }
            }
            // Keep running for another second, because the peer may still need this side's last inputs.
            if let Some((checksum, since)) = finished
                && since.elapsed() > Duration::from_secs(1)
            {
                return example.report(&game, &presenter, frames, checksum, arguments);
            }
        }
    }
}
