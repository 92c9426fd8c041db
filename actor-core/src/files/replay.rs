//! Recording a game's input, and playing it back while comparing checksums.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::save::not_saveable_error;
use super::settings;
use crate::error::{Error, ErrorKind};
use crate::game::Game;
use crate::game::persistence::Caller;
use crate::input::Input;
use crate::input::saved::SavedInput;
use crate::ron::document::Document;
use crate::ron::file;
use crate::ron::header::{Format, Unsealed};

const FORMAT: Format = Format {
    name: "Replay",
    version: 1,
    fields: &["version", "digest", "seed", "start", "frames"],
};

/// A game's seed, and each step's length, input and resulting checksum. It needs the feature `serde`.
///
/// It holds no world, so it is played back on a game that has been built as the recorded one was. What
/// was done to the world from outside is not recorded, but for changes to unsaved resources, and the loads of
/// [`between_steps`](crate::GameBuilder::between_steps).
///
/// ```
/// # use actor_core::prelude::*;
/// let build = |seed| Game::builder().seed(seed).build(Level::new("run"));
/// let mut game = build(7)?;
/// let mut replay = Replay::new(&game)?;
/// game.input_mut().press("jump");
/// replay.record(&mut game, 1.0 / 60.0)?;
///
/// replay.verify(&mut build(replay.seed())?)?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Replay {
    seed: u64,
    /// The checksum of the world before the first step. See `start_checksum`.
    start: u64,
    frames: Vec<Frame>,
    /// The input as the last recorded step left it. The next frame stores its input only if it differs from this.
    last_input: Option<SavedInput>,
    /// The same for the unsaved resources.
    last_unsaved: Option<String>,
}

/// One recorded step. The field names are part of the file format.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Frame {
    dt: f32,
    /// The input before the step, or `None` if it had not changed since the previous step.
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<SavedInput>,
    /// The save that was loaded before the step.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    load: Option<String>,
    /// The unsaved resources before the step, as settings are written, if they had changed since the previous step.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    unsaved: Option<String>,
    /// The checksum after the step, or `None` if the step panicked, or the world was not hashed.
    checksum: Option<u64>,
}

/// The unsaved resources as text, if there are any.
fn unsaved_resources(game: &Game) -> Result<Option<String>, Error> {
    let types = game.world().unsaved_resource_types();
    (!types.is_empty()).then(|| settings::write(game.world(), types)).transpose()
}

/// Hashes the world with its input left out. The first frame stores all of its input, so whatever was fed before it
/// makes no difference.
pub(crate) fn start_checksum(game: &Game) -> Result<u64, Error> {
    crate::ron::digest::of_value(|out| game.world().write_state_with(&Input::default(), out))
        .map_err(not_saveable_error)
}

impl Replay {
    /// An empty replay that starts from `game` as it stands.
    ///
    /// # Errors
    /// As [`Game::checksum`].
    pub fn new(game: &Game) -> Result<Self, Error> {
        Ok(Self::starting_from(game.seed(), start_checksum(game)?))
    }

    pub(crate) fn starting_from(seed: u64, start: u64) -> Self {
        Self { seed, start, frames: Vec::new(), last_input: None, last_unsaved: None }
    }

    /// Steps the game and records that. A step that panics is recorded too.
    ///
    /// # Errors
    /// As [`Game::step`] and [`Game::checksum`].
    pub fn record(&mut self, game: &mut Game, dt: f32) -> Result<(), Error> {
        game.note_step(dt);
        let outcome = self.record_with(game, dt, true, &mut |game| game.step_world(dt))?;
        game.run_between_steps(outcome, Caller::Game)
    }

    /// Records the step that `step` makes, with its checksum if `is_checked`. The inner result is the step's.
    pub(crate) fn record_with(
        &mut self,
        game: &mut Game,
        dt: f32,
        is_checked: bool,
        step: &mut dyn FnMut(&mut Game) -> Result<(), Error>,
    ) -> Result<Result<(), Error>, Error> {
        let input = Some(SavedInput::from(&game.world().input()));
        let index = self.frames.len();
        let unsaved = unsaved_resources(game)?;
        let unsaved = unsaved.filter(|now| Some(now) != self.last_unsaved.take().as_ref());
        let load = game.persistence.last_load.take();
        let has_changed = input != self.last_input.take() || load.is_some();
        // The frame is pushed before the step, so that it is kept if the step panics.
        let input = input.filter(|_| has_changed);
        self.frames.push(Frame { dt, input, load, unsaved, checksum: None });
        let outcome = step(game);
        self.last_input = Some((&game.world().input()).into());
        self.last_unsaved = unsaved_resources(game)?;
        self.frames[index].checksum = is_checked.then(|| game.checksum()).transpose()?;
        Ok(outcome)
    }

    /// Adds a step that has been made elsewhere, with the input before it and after it.
    #[cfg(feature = "rollback")]
    pub(crate) fn push(
        &mut self,
        dt: f32,
        before: SavedInput,
        after: &Input,
        checksum: Option<u64>,
    ) {
        let input = Some(before).filter(|before| Some(before) != self.last_input.as_ref());
        self.frames.push(Frame { dt, input, load: None, unsaved: None, checksum });
        self.last_input = Some(after.into());
    }

    /// The seed to build the game with.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How many steps it has.
    pub fn frames(&self) -> u64 {
        self.frames.len() as u64
    }

    /// Plays every step. Errors that the steps themselves return are part of the recording, and are ignored.
    ///
    /// # Errors
    /// [`ErrorKind::Desync`], naming the first frame whose checksum differs, with the game left at that
    /// frame. Otherwise as [`Game::checksum`].
    pub fn verify(&self, game: &mut Game) -> Result<(), Error> {
        self.check_start(game)?;
        for index in 0..self.frames() {
            // The recorded step returned the same errors, so they are no failure of the replay.
            let _step_result = self.play(game, index)?;
        }
        Ok(())
    }

    /// Makes the step with this index, counted from 0, for a host that shows a replay.
    ///
    /// # Errors
    /// As [`verify`](Self::verify) and [`Game::step`], or if there is no such step.
    pub fn step(&self, game: &mut Game, index: u64) -> Result<(), Error> {
        if index == 0 {
            self.check_start(game)?;
        }
        self.play(game, index)?
    }

    fn check_start(&self, game: &Game) -> Result<(), Error> {
        if start_checksum(game)? == self.start {
            return Ok(());
        }
        let seed = game.seed();
        let advice = if seed != self.seed {
            format!("its seed is {seed}, and the replay's is {}", self.seed)
        } else {
            "its level, settings or types are not those that were recorded".to_owned()
        };
        Err(Error::new(
            ErrorKind::Desync,
            format!("the game differs from the replay at frame 0, before any step: {advice}"),
        ))
    }

    /// Plays one recorded step. The outer result is the replay's verdict, and the inner one is what the step returned.
    fn play(&self, game: &mut Game, index: u64) -> Result<Result<(), Error>, Error> {
        let number = index.saturating_add(1);
        let Frame { dt, input, load, unsaved, checksum } = usize::try_from(index)
            .ok()
            .and_then(|index| self.frames.get(index))
            .ok_or_else(|| {
                Error::new(
                    ErrorKind::InvalidArgument,
                    format!("the replay ends before frame {number}"),
                )
            })?;
        if let Some(save) = load {
            game.load_from_str(save)?;
        }
        if let Some(text) = unsaved {
            let types = game.world().unsaved_resource_types().to_vec();
            settings::read(game.world_mut(), &types, "the replay's settings", text)?;
        }
        if let Some(input) = input {
            *game.input_mut() = input.into();
            game.mapper.declare(game.world.input_mut());
        }
        // The input is the recording's even after a restore, so a host must not resync it with its devices.
        game.input_mut().set_origin(crate::input::Origin::Fed);
        game.note_step(*dt);
        let outcome = game.step_world(*dt);
        match (game.checksum()?, *checksum) {
            (found, Some(recorded)) if found != recorded => Err(Error::new(
                ErrorKind::Desync,
                format!(
                    "the game differs from the replay at frame {number}: its checksum is {found:016x}, and {recorded:016x} was recorded"
                ),
            )),
            _ => Ok(outcome),
        }
    }

    /// Writes it to a file, as safely as [`Game::save`] does.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        crate::fs::disk::write_atomically(path.as_ref(), &self.save_to_string()?)
    }

    /// What [`save`](Self::save) would write.
    ///
    /// # Errors
    /// If that would be past the limit of a file's size.
    pub fn save_to_string(&self) -> Result<String, Error> {
        let text = FORMAT.write(2, |out| {
            out.field("seed", &self.seed)?;
            out.field("start", &self.start)?;
            out.field("frames", &self.frames)
        });
        text.map(Unsealed::seal).map_err(not_saveable_error)
    }

    /// Reads one from a file.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged, or is from a newer program.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read(&file::read(path.as_ref())?)
    }

    /// Reads what [`save_to_string`](Self::save_to_string) gave.
    ///
    /// # Errors
    /// As [`load`](Self::load).
    pub fn load_from_str(text: &str) -> Result<Self, Error> {
        Self::read(&Document::parse("the replay", text)?)
    }

    fn read(document: &Document) -> Result<Self, Error> {
        let read = || {
            let file = FORMAT.open(document)?;
            Ok(Self {
                seed: file.read("seed")?,
                start: file.read("start")?,
                frames: file.read("frames")?,
                last_input: None,
                last_unsaved: None,
            })
        };
        read().map_err(|error| document.error(error))
    }
}
