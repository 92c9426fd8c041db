//! The command line that all the example games share.

mod arguments;
pub mod stopwatch;

use std::path::PathBuf;
use std::process::ExitCode;

use actor_core::prelude::*;
use actor_core::{DrawList, FrameClock, Presenter, WindowOptions};

pub use self::arguments::Arguments;
use self::arguments::USAGE;

/// How long a game plays itself when nobody says.
pub const DEFAULT_FRAMES: u64 = 600;

pub type Outcome = Result<(), Box<dyn std::error::Error>>;

pub struct Example {
    pub title: &'static str,
    /// Takes the seed.
    pub build: fn(u64) -> Result<Game, Error>,
    /// Feeds one frame's input, in place of a person.
    pub autoplay: fn(&World, &mut Input),
    pub outcome: fn(&World) -> String,
}

/// The presenter of a game whose actors draw themselves.
pub struct Unadorned;

impl Presenter for Unadorned {
    fn stepped(&mut self, _: &Game) {}

    fn draw(&self, _: &World, _: f32, _: &mut Canvas) {}
}

/// Steps a game, and records that if it has been given a path.
struct Recorder(Option<(Replay, PathBuf)>);

impl Recorder {
    fn new(game: &Game, path: Option<&PathBuf>) -> Result<Self, Error> {
        let mut recorder = Self(None);
        if let Some(path) = path {
            // A path that cannot be written is better found before playing than after.
            let replay = Replay::new(game)?;
            replay.save(path)?;
            recorder.0 = Some((replay, path.clone()));
        }
        Ok(recorder)
    }

    fn step(&mut self, game: &mut Game, dt: f32) -> Result<(), Error> {
        match &mut self.0 {
            Some((replay, _)) => replay.record(game, dt),
            None => stopwatch::timed(|| game.step(dt)),
        }
    }

    fn finish(&mut self) -> Result<(), Error> {
        let Some((replay, path)) = self.0.take() else { return Ok(()) };
        replay
            .save(&path)
            .map(|()| println!("recorded {} frames in {}", replay.frames(), path.display()))
    }
}

/// The window drops it as it closes, and so does a panic, which is when a replay is most wanted.
impl Drop for Recorder {
    fn drop(&mut self) {
        self.finish().unwrap_or_else(|error| eprintln!("error: {error}"));
    }
}

/// One frame for each of the game's fixed steps, with a window or without, so that it goes the same in both.
fn rate(game: &Game) -> u32 {
    game.world().time().fixed_dt.recip().round() as u32
}

impl Example {
    #[allow(dead_code, reason = "a game with options of its own calls `launch_with`")]
    pub fn launch(&self) -> ExitCode {
        self.launch_with("", Self::play)
    }

    pub fn launch_with(
        &self,
        custom_usage: &str,
        play: fn(&Self, &Arguments) -> Outcome,
    ) -> ExitCode {
        let outcome = match Arguments::parse(custom_usage) {
            Ok(Some(arguments)) => play(self, &arguments),
            Ok(None) => {
                println!("{USAGE}{custom_usage}");
                Ok(())
            }
            Err(error) => Err(format!("{error}\n{USAGE}{custom_usage}").into()),
        };
        outcome
            .inspect_err(|error| eprintln!("error: {error}"))
            .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
    }

    #[allow(dead_code, reason = "a game with a view of its own calls `play_presented`")]
    pub fn play(&self, arguments: &Arguments) -> Outcome {
        self.play_presented(arguments, || Unadorned)
    }

    pub fn play_presented<P: Presenter + 'static>(
        &self,
        arguments: &Arguments,
        presenter: fn() -> P,
    ) -> Outcome {
        let replay = arguments.replay.as_ref().map(Replay::load).transpose()?;
        let start = || {
            let game =
                (self.build)(replay.as_ref().map(Replay::seed).or(arguments.seed).unwrap_or(0))?;
            Ok::<_, Error>((Recorder::new(&game, arguments.record.as_ref())?, game))
        };
        if arguments.wants_window() {
            let (mut recorder, game) = start()?;
            let window =
                self.window(&game).presenter(presenter()).reload_levels(arguments.record.is_none());
            match game.run_driven(window, move |game, dt| recorder.step(game, dt)) {
                Err(error) if error.kind() == ErrorKind::NoDisplay => {
                    println!("{error}; playing {DEFAULT_FRAMES} frames without one");
                }
                played => return Ok(played?),
            }
        }
        let ((mut recorder, mut game), mut presenter) = (start()?, presenter());
        let recorded = replay.as_ref().map(Replay::frames);
        let (frames, dt) =
            (recorded.or(arguments.frames).unwrap_or(DEFAULT_FRAMES), 1.0 / rate(&game) as f32);
        presenter.stepped(&game);
        for frame in 0..frames {
            if let Some(replay) = &replay {
                replay.step(&mut game, frame)?;
            } else {
                let mut input = game.world().input();
                (self.autoplay)(game.world(), &mut input);
                *game.input_mut() = input;
                recorder.step(&mut game, dt)?;
            }
            presenter.stepped(&game);
        }
        recorder.finish()?;
        arguments.replay.iter().for_each(|path| println!("every frame matches {}", path.display()));
        self.report(&game, &presenter, (frames, game.checksum()?), arguments)
    }

    pub fn window(&self, game: &Game) -> WindowOptions {
        WindowOptions::new()
            .title(self.title)
            .overlay_key(Some(Key::F3))
            .clock(FrameClock::fixed(rate(game)))
    }

    /// Takes the number of frames along with the checksum after them.
    pub fn report(
        &self,
        game: &Game,
        presenter: &dyn Presenter,
        (frames, checksum): (u64, u64),
        arguments: &Arguments,
    ) -> Outcome {
        if let Some(path) = &arguments.screenshot {
            let mut picture = DrawList::new();
            game.world().draw(&mut picture)?;
            picture.overlay(|canvas| presenter.draw(game.world(), 1.0, canvas));
            picture.screenshot(path)?;
            println!("saved {}", path.display());
        }
        let outcome = (self.outcome)(game.world());
        println!("{} after {frames} frames: {outcome}; checksum {checksum:016x}", self.title);
        Ok(())
    }
}
