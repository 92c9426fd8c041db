//! Runs an example game as its command line asks: in a window, headless, recording, or from a replay.

mod arguments;
#[cfg(all(feature = "rollback", not(target_family = "wasm")))]
pub mod online;
pub mod stopwatch;

use std::path::PathBuf;
use std::process::ExitCode;

use actor_core::prelude::*;
use actor_core::{DrawList, FrameClock, Presenter, WindowOptions};

pub use self::arguments::Arguments;
use self::arguments::USAGE;

/// The number of frames that a headless run plays if `--frames` is not given.
pub const DEFAULT_FRAMES: u64 = 600;

pub type RunResult = Result<(), Box<dyn std::error::Error>>;

pub struct Example {
    pub title: &'static str,
    /// Builds the game from a random seed.
    pub build: fn(u64) -> Result<Game, Error>,
    /// Sets one frame's input in a headless run.
    pub autoplay: fn(&World, &mut Input),
    /// Describes the state of the game, to be printed after a headless run.
    pub outcome: fn(&World) -> String,
}

/// A presenter that draws nothing, for a game whose actors draw themselves.
pub struct NoPresenter;

impl Presenter for NoPresenter {
    fn stepped(&mut self, _: &Game) {}

    fn draw(&self, _: &World, _: f32, _: &mut Canvas) {}
}

/// Steps a game, and records a replay of it if given a path.
struct Recorder(Option<(Replay, PathBuf)>);

impl Recorder {
    fn new(game: &Game, path: Option<&PathBuf>) -> Result<Self, Error> {
        let mut recorder = Self(None);
        if let Some(path) = path {
            // Save at once, so that an unwritable path is reported before the game is played.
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
        replay.save(&path)?;
        println!("recorded {} frames in {}", replay.frames(), path.display());
        Ok(())
    }
}

/// Saves the replay when the window closes, and also after a panic, so that the panic can be reproduced.
impl Drop for Recorder {
    fn drop(&mut self) {
        if let Err(error) = self.finish() {
            eprintln!("error: {error}");
        }
    }
}

/// Frames per second. Each frame is one fixed step, so that the game plays the same with or without a window.
fn frame_rate(game: &Game) -> u32 {
    game.world().time().fixed_dt.recip().round() as u32
}

/// Lets `script` feed the game's input while it reads the world.
pub fn apply_input(game: &mut Game, script: impl FnOnce(&World, &mut Input)) {
    let mut input = game.world().input();
    script(game.world(), &mut input);
    *game.input_mut() = input;
}

impl Example {
    #[allow(dead_code, reason = "a game with custom options calls `launch_with`")]
    pub fn launch(&self) -> ExitCode {
        self.launch_with("", Self::play)
    }

    pub fn launch_with(
        &self,
        custom_usage: &str,
        play: fn(&Self, &Arguments) -> RunResult,
    ) -> ExitCode {
        let result = match Arguments::parse(custom_usage) {
            Ok(Some(arguments)) => play(self, &arguments),
            Ok(None) => {
                println!("{USAGE}{custom_usage}");
                Ok(())
            }
            Err(error) => Err(format!("{error}\n{USAGE}{custom_usage}").into()),
        };
        match result {
            Ok(()) => ExitCode::SUCCESS,
            Err(error) => {
                eprintln!("error: {error}");
                ExitCode::FAILURE
            }
        }
    }

    #[allow(dead_code, reason = "a game with a presenter calls `play_presented`")]
    pub fn play(&self, arguments: &Arguments) -> RunResult {
        self.play_presented(arguments, || NoPresenter, |_, _| {})
    }

    /// `controls` adds to the input before each frame, unless that comes from a replay.
    pub fn play_presented<P: Presenter + 'static>(
        &self,
        arguments: &Arguments,
        presenter: impl Fn() -> P,
        controls: impl Fn(&World, &mut Input) + Clone + 'static,
    ) -> RunResult {
        let replay = arguments.replay.as_ref().map(Replay::load).transpose()?;
        let start = || {
            let seed = replay.as_ref().map(Replay::seed).or(arguments.seed).unwrap_or(0);
            let game = (self.build)(seed)?;
            Ok::<_, Error>((Recorder::new(&game, arguments.record.as_ref())?, game))
        };
        if arguments.wants_window() {
            let (mut recorder, game) = start()?;
            let window =
                self.window(&game).presenter(presenter()).reload_levels(arguments.record.is_none());
            let controls = controls.clone();
            let step = move |game: &mut Game, dt| {
                apply_input(game, &controls);
                recorder.step(game, dt)
            };
            match game.run_driven(window, step) {
                Err(error) if error.kind() == ErrorKind::NoDisplay => {
                    println!("{error}; playing {DEFAULT_FRAMES} frames without one");
                }
                played => return Ok(played?),
            }
        }
        let (mut recorder, mut game) = start()?;
        let mut presenter = presenter();
        let recorded = replay.as_ref().map(Replay::frames);
        let frames = recorded.or(arguments.frames).unwrap_or(DEFAULT_FRAMES);
        let dt = 1.0 / frame_rate(&game) as f32;
        presenter.stepped(&game);
        for frame in 0..frames {
            if let Some(replay) = &replay {
                replay.step(&mut game, frame)?;
            } else {
                apply_input(&mut game, self.autoplay);
                apply_input(&mut game, &controls);
                recorder.step(&mut game, dt)?;
            }
            presenter.stepped(&game);
        }
        recorder.finish()?;
        if let Some(path) = &arguments.replay {
            println!("every frame matches {}", path.display());
        }
        self.report(&game, &presenter, frames, game.checksum()?, arguments)
    }

    pub fn window(&self, game: &Game) -> WindowOptions {
        let options = WindowOptions::new()
            .title(self.title)
            .overlay_key(Some(Key::F3))
            .clock(FrameClock::fixed(frame_rate(game)));
        #[cfg(feature = "reload")]
        let options = {
            macro_rules! enabled {
                ($($name:literal)*) => { [$(cfg!(feature = $name).then_some($name)),*] };
            }
            // The new build needs the features of this one. These are all that the manifest has.
            let features = enabled!(
                "aseprite" "audio" "full" "gamepad" "inspector" "ldtk" "navigation" "particles" "rayon"
                "reload" "rollback" "shaping" "storage" "strategy" "tiled" "ui"
            );
            let features = features.into_iter().flatten();
            options.reload_code(
                actor_core::CodeReload::new()
                    .cargo_options(features.flat_map(|it| ["--features", it])),
            )
        };
        options
    }

    /// Saves a screenshot if one was asked for, and prints the outcome. `checksum` is the one after `frames` frames.
    pub fn report(
        &self,
        game: &Game,
        presenter: &dyn Presenter,
        frames: u64,
        checksum: u64,
        arguments: &Arguments,
    ) -> RunResult {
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
