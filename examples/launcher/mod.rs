//! The command line that all the example games share.

use std::path::PathBuf;
use std::process::ExitCode;

use actor_core::prelude::*;
use actor_core::{FrameClock, WindowOptions};

const USAGE: &str = "options:
  --frames N         play N frames without a window, and print the outcome
  --screenshot PATH  play without a window, and save the last frame as a PNG";

/// Steps a second, with a window or without, so that a game goes the same in both.
const RATE: u32 = 60;
/// How long a game plays itself when nobody says.
const DEFAULT_FRAMES: u64 = 600;

pub struct Example {
    pub title: &'static str,
    pub build: fn() -> Result<Game, Error>,
    /// Feeds one frame's input, in place of a person.
    pub autoplay: fn(&World, &mut Input),
    pub outcome: fn(&World) -> String,
}

#[derive(Default)]
struct Arguments {
    frames: Option<u64>,
    screenshot: Option<PathBuf>,
}

impl Example {
    pub fn launch(&self) -> ExitCode {
        let outcome = match parse_arguments() {
            Ok(Some(arguments)) => self.play(&arguments).map_err(|error| error.to_string()),
            Ok(None) => {
                println!("{USAGE}");
                Ok(())
            }
            Err(mistake) => Err(format!("{mistake}\n{USAGE}")),
        };
        outcome
            .inspect_err(|error| eprintln!("error: {error}"))
            .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
    }

    fn play(&self, Arguments { frames, screenshot }: &Arguments) -> Result<(), Error> {
        if frames.is_none() && screenshot.is_none() {
            let window = WindowOptions::new().title(self.title).overlay_key(Some(Key::F3));
            match (self.build)()?.run_with(window.clock(FrameClock::fixed(RATE))) {
                Err(error) if error.kind() == ErrorKind::NoDisplay => {
                    println!("{error}; playing {DEFAULT_FRAMES} frames without one");
                }
                played => return played,
            }
        }
        let mut game = (self.build)()?;
        let frames = frames.unwrap_or(DEFAULT_FRAMES);
        for _ in 0..frames {
            let mut input = game.world().input();
            (self.autoplay)(game.world(), &mut input);
            *game.input_mut() = input;
            game.step(1.0 / RATE as f32)?;
        }
        if let Some(path) = screenshot {
            game.screenshot(path)?;
            println!("saved {}", path.display());
        }
        println!("{} after {frames} frames: {}", self.title, (self.outcome)(game.world()));
        Ok(())
    }
}

/// `None` asks for help.
fn parse_arguments() -> Result<Option<Arguments>, String> {
    let mut arguments = Arguments::default();
    let mut words = std::env::args_os().skip(1);
    while let Some(option) = words.next() {
        let option = option.to_string_lossy();
        let mut value = || words.next().ok_or(format!("{option} needs a value"));
        match &*option {
            "--frames" => {
                let count = value()?.to_string_lossy().into_owned();
                let mistake = format!("--frames needs a whole number, not {count:?}");
                arguments.frames = Some(count.parse().map_err(|_| mistake)?);
            }
            "--screenshot" => arguments.screenshot = Some(value()?.into()),
            "--help" | "-h" => return Ok(None),
            _ => return Err(format!("there is no option {option}")),
        }
    }
    Ok(Some(arguments))
}
