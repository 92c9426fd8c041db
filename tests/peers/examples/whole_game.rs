//! Plays the whole game on request. The benchmark builds this against release 1, and it also serves for profiling:
//! `echo 1000 | cargo run --release --no-default-features --example whole_game 10000`.
//!
//! The argument is the number of actors. Each line of input is a number of frames, which is answered with the
//! nanoseconds that they took, or the word `totals`.

#[path = "../src/whole_game/game.rs"]
mod game;

use std::error::Error;
use std::time::Instant;

use self::game::{DT, Totals, new_game};

fn main() -> Result<(), Box<dyn Error>> {
    let actors = std::env::args().nth(1).ok_or("give the number of actors")?;
    let mut game = new_game(actors.parse()?);
    for request in std::io::stdin().lines() {
        match request?.as_str() {
            "totals" => println!("{:?}", Totals::of(game.world())),
            frames => {
                let frames: u64 = frames.parse()?;
                let start = Instant::now();
                for _ in 0..frames {
                    game.step(DT)?;
                }
                println!("{}", start.elapsed().as_nanos());
            }
        }
    }
    Ok(())
}
