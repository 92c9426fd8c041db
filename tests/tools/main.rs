//! The inspector and reloading code, in real windows: `xvfb-run cargo test --features inspector --test tools`.

#![cfg(target_os = "linux")]

#[path = "../common/desk.rs"]
mod desk;
mod inspector;
#[allow(dead_code, reason = "its `main` is not used here")]
#[path = "../../examples/platformer/main.rs"]
mod platformer;
mod reload;

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};

use desk::{Running, eventually};

/// A game that tells of itself in lines of output.
struct Talking {
    process: Running,
    lines: Arc<Mutex<Vec<String>>>,
}

impl Talking {
    fn start(command: &mut Command) -> Self {
        let mut process = Running(command.stdout(Stdio::piped()).spawn().unwrap());
        let (output, lines) = (process.0.stdout.take().unwrap(), Arc::<Mutex<Vec<_>>>::default());
        let shared = Arc::clone(&lines);
        std::thread::spawn(move || {
            for line in BufReader::new(output).lines().map_while(Result::ok) {
                shared.lock().unwrap().push(line);
            }
        });
        Self { process, lines }
    }

    /// The numbers in each line so far that starts with `word`.
    fn said(&self, word: &str) -> Vec<Vec<f32>> {
        let numbers = |line: &String| {
            Some(
                line.strip_prefix(word)?.split_whitespace().map(|it| it.parse().unwrap()).collect(),
            )
        };
        self.lines.lock().unwrap().iter().filter_map(numbers).collect()
    }

    /// Waits until the latest such line is as wanted, and returns it.
    fn until(&self, what: &str, word: &str, is_wanted: impl Fn(&[f32]) -> bool) -> Vec<f32> {
        eventually(what, || self.said(word).pop().filter(|it| is_wanted(it)))
    }
}
