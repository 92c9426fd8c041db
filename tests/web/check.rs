//! The two ends of the browser test. Run natively, it records replays and draws what Breakout should look like.
//! Built for the browser after that, it holds those replays to their checksums.

#![allow(dead_code, reason = "it uses only a little of the games")]
#![allow(clippy::duplicate_mod, reason = "each game has the launcher")]

#[path = "../../examples/adventure/main.rs"]
mod adventure;
#[path = "../../examples/duel/arena.rs"]
mod arena;
#[path = "../../examples/breakout.rs"]
mod breakout;
#[path = "../../examples/duel/controls.rs"]
mod controls;

use std::process::ExitCode;

use actor_core::prelude::*;

const FRAMES: u64 = 1800;

struct Case {
    name: &'static str,
    build: fn(u64) -> Result<Game, Error>,
    autoplay: fn(&World, &mut Input),
}

const CASES: [Case; 3] = [
    Case { name: "adventure", build: adventure::build, autoplay: adventure::autoplay },
    Case { name: "breakout", build: breakout::build, autoplay: breakout::autoplay },
    Case { name: "duel", build: controls::build, autoplay: controls::autoplay },
];

#[cfg(not(target_family = "wasm"))]
fn main() -> Result<ExitCode, Error> {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("target/web-check");
    for Case { name, build, autoplay } in CASES {
        let mut game = build(3)?;
        let mut replay = Replay::new(&game)?;
        for _ in 0..FRAMES {
            let mut input = game.world().input();
            autoplay(game.world(), &mut input);
            *game.input_mut() = input;
            replay.record(&mut game, 1.0 / 60.0)?;
        }
        replay.save(folder.join(name))?;
    }
    let mut game = breakout::build(0)?;
    game.step(1.0 / 60.0)?;
    game.screenshot(folder.join("expected.png")).map(|()| ExitCode::SUCCESS)
}

/// The exit code is the number of replays that pass, and that fail on a game with another seed.
#[cfg(target_family = "wasm")]
fn main() -> ExitCode {
    let texts = [
        include_str!("../../target/web-check/adventure"),
        include_str!("../../target/web-check/breakout"),
        include_str!("../../target/web-check/duel"),
    ];
    let passes = |(case, text): &(Case, &str)| {
        let replay = Replay::load_from_str(text).unwrap();
        let verifies = |seed| replay.verify(&mut (case.build)(seed).unwrap()).is_ok();
        replay.frames() == FRAMES && verifies(replay.seed()) && !verifies(replay.seed() + 1)
    };
    ExitCode::from(CASES.into_iter().zip(texts).filter(passes).count() as u8)
}
