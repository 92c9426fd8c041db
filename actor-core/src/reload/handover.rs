//! Passing a running game on to a new program.
//!
//! The new one replaces this process, and reads the game from its standard input. That is a file which has no name, so nothing
//! is left behind however either ends.

use std::io::{Read, Seek, Write};
use std::path::Path;
use std::process::Command;
use std::{env, io};

use serde::{Deserialize, Serialize};

use crate::files::save::save_world;
use crate::game::Game;
use crate::ron::document::Document;
use crate::ron::print;
use crate::timeline::{Frame, Timeline};

/// It holds the id of the process that is to read a handover, which a child process does not have.
const VARIABLE: &str = "ACTOR_CORE_HANDOVER";

#[derive(Serialize, Deserialize)]
pub(crate) struct Handover {
    /// The world as a save, or why there is none.
    save: Result<String, String>,
    /// The recorded steps, the number of the first, and the frame that the game was at.
    frames: Vec<Frame>,
    first: u64,
    position: u64,
    pub inspector: InspectorState,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct InspectorState {
    pub is_open: bool,
    pub is_paused: bool,
    /// Whether to replay the input, if that has been switched from what the code asks for.
    pub replays: Option<bool>,
}

impl Handover {
    pub fn of(game: &Game, timeline: &Timeline, inspector: InspectorState) -> Self {
        // Scenery is included, since this is to be the very same moment.
        let save = save_world(game.world(), None).map_err(|error| error.to_string());
        let (first, frames) = timeline.history();
        Self { save, frames, first, position: timeline.position(), inspector }
    }

    /// Replaces this process. It returns only if that fails.
    pub fn start(&self, program: &Path) -> io::Result<std::convert::Infallible> {
        let mut file = tempfile::tempfile()?;
        file.write_all(
            print::write(0, |out| out.value(self))
                .map_err(io::Error::other)?
                .into_text()
                .as_bytes(),
        )?;
        file.rewind()?;
        let mut command = Command::new(program);
        command
            .args(env::args_os().skip(1))
            .env(VARIABLE, std::process::id().to_string())
            .stdin(file);
        #[cfg(unix)]
        return Err(std::os::unix::process::CommandExt::exec(&mut command));
        #[cfg(not(unix))]
        Err(io::ErrorKind::Unsupported.into())
    }

    /// What the program before this one has passed on, if there was one.
    pub fn receive() -> Option<Result<Self, String>> {
        env::var(VARIABLE).ok().filter(|id| *id == std::process::id().to_string())?;
        let mut text = String::new();
        let read = io::stdin().read_to_string(&mut text).map_err(|cause| cause.to_string());
        Some(read.and_then(|_| {
            Document::generated(text)
                .and_then(|it| it.root().read())
                .map_err(|cause| cause.to_string())
        }))
    }

    /// Brings a game that has just been built to the moment of the handover. Returns what could not be carried over.
    pub fn apply(self, game: &mut Game, timeline: &mut Timeline, replays: bool) -> Vec<String> {
        let Self { save, frames, first, position, .. } = self;
        let mut notes = Vec::new();
        if replays && first > 0 {
            notes.push(
                "the start of the input has been forgotten, so it is not replayed".to_owned(),
            );
        }
        if !replays || first > 0 {
            match save
                .and_then(|save| game.load_leniently(&save).map_err(|error| error.to_string()))
            {
                Ok(differences) => {
                    timeline.adopt(game, first, frames, position);
                    return [notes, differences].concat();
                }
                Err(cause) if first > 0 => return vec![format!("the game starts again: {cause}")],
                Err(cause) => notes.push(format!(
                    "the input is replayed, since the world could not be carried over: {cause}"
                )),
            }
        }
        timeline.adopt(game, first, frames, 0);
        timeline.play_to(game, position);
        notes
    }
}
