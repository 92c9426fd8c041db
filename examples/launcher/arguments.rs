use std::ffi::OsString;
use std::path::PathBuf;
use std::str::FromStr;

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
    /// The options that only one game has, each with its value.
    own: Vec<(String, OsString)>,
}

fn parse<T: FromStr>(option: &str, value: &OsString, kind: &str) -> Result<T, String> {
    let value = value.to_string_lossy();
    value.parse().map_err(|_| format!("{option} needs {kind}, not {value:?}"))
}

impl Arguments {
    /// `own_usage` has a line for each of the game's own options. `None` asks for help.
    pub fn parse(own_usage: &str) -> Result<Option<Self>, String> {
        let mut arguments = Self::default();
        let mut words = std::env::args_os().skip(1);
        while let Some(option) = words.next() {
            let option = &*option.to_string_lossy();
            let mut value = || words.next().ok_or(format!("{option} needs a value"));
            match option {
                "--frames" => arguments.frames = Some(parse(option, &value()?, "a whole number")?),
                "--seed" => arguments.seed = Some(parse(option, &value()?, "a whole number")?),
                "--screenshot" => arguments.screenshot = Some(value()?.into()),
                "--record" => arguments.record = Some(value()?.into()),
                "--replay" => arguments.replay = Some(value()?.into()),
                "--help" | "-h" => return Ok(None),
                _ if own_usage
                    .lines()
                    .any(|line| line.split_whitespace().next() == Some(option)) =>
                {
                    arguments.own.push((option.to_owned(), value()?));
                }
                _ => return Err(format!("there is no option {option}")),
            }
        }
        let Self { frames, seed, record, replay, .. } = &arguments;
        if replay.is_some() && (frames.is_some() || seed.is_some() || record.is_some()) {
            return Err(
                "a replay has its own frames and seed, and is not recorded again".to_owned()
            );
        }
        Ok(Some(arguments))
    }

    pub fn wants_window(&self) -> bool {
        self.frames.is_none() && self.screenshot.is_none() && self.replay.is_none()
    }

    #[allow(dead_code, reason = "most games have no options of their own")]
    pub fn own<T: FromStr>(&self, option: &str, kind: &str) -> Result<Option<T>, String> {
        let given = self.own.iter().rfind(|(name, _)| name == option);
        given.map(|(_, value)| parse(option, value, kind)).transpose()
    }
}
