//! Parsing the command line.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::str::FromStr;

use lexopt::Arg::{Long, Short};

pub const USAGE: &str = "options:
  --frames N         play N frames without a window, and print the outcome
  --screenshot PATH  play without a window, and save the last frame as a PNG
  --seed N           seed the random numbers
  --record PATH      save a replay of what is played
  --replay PATH      play a replay back without a window, and check every frame";

#[derive(Default)]
pub struct Arguments {
    pub frames: Option<u64>,
    pub screenshot: Option<PathBuf>,
    pub seed: Option<u64>,
    pub record: Option<PathBuf>,
    pub replay: Option<PathBuf>,
    /// The game's custom options, each with its unparsed value.
    custom: Vec<(String, OsString)>,
}

/// Parses an option's value. Unlike lexopt's own error, this one names the option and what it `expects`.
fn parse_value<T: FromStr>(option: &str, value: &OsStr, expects: &str) -> Result<T, String> {
    let value = value.to_string_lossy();
    value.parse().map_err(|_| format!("{option} needs {expects}, not {value:?}"))
}

fn whole_number(option: &str, parser: &mut lexopt::Parser) -> Result<u64, lexopt::Error> {
    Ok(parse_value(option, &parser.value()?, "a whole number")?)
}

/// Whether a line of `usage` starts with `--name`.
fn is_listed(name: &str, usage: &str) -> bool {
    usage.lines().any(|line| line.split_whitespace().next() == Some(&format!("--{name}")))
}

impl Arguments {
    /// Parses the process's arguments, or returns `None` if they ask for help. `custom_usage` has one line for each
    /// option that only this game has, and each of those takes a value.
    pub fn parse(custom_usage: &str) -> Result<Option<Self>, lexopt::Error> {
        let mut arguments = Self::default();
        let mut parser = lexopt::Parser::from_env();
        while let Some(argument) = parser.next()? {
            match argument {
                Long("frames") => arguments.frames = Some(whole_number("--frames", &mut parser)?),
                Long("seed") => arguments.seed = Some(whole_number("--seed", &mut parser)?),
                Long("screenshot") => arguments.screenshot = Some(parser.value()?.into()),
                Long("record") => arguments.record = Some(parser.value()?.into()),
                Long("replay") => arguments.replay = Some(parser.value()?.into()),
                Long("help") | Short('h') => return Ok(None),
                Long(name) if is_listed(name, custom_usage) => {
                    let option = format!("--{name}");
                    arguments.custom.push((option, parser.value()?));
                }
                _ => return Err(argument.unexpected()),
            }
        }
        let Self { frames, seed, record, replay, .. } = &arguments;
        if replay.is_some() && (frames.is_some() || seed.is_some() || record.is_some()) {
            return Err("--replay cannot be combined with --frames, --seed or --record".into());
        }
        Ok(Some(arguments))
    }

    pub fn wants_window(&self) -> bool {
        self.frames.is_none() && self.screenshot.is_none() && self.replay.is_none()
    }

    /// The last value given for a custom option. `expects` describes a valid value, for the error message.
    #[allow(dead_code, reason = "most games have no custom options")]
    pub fn custom<T: FromStr>(&self, option: &str, expects: &str) -> Result<Option<T>, String> {
        let given = self.custom.iter().rfind(|(name, _)| name == option);
        given.map(|(_, value)| parse_value(option, value, expects)).transpose()
    }
}
