//! The whole game built against release 1, and played in a child process.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::cargo::{MANIFEST_DIR, cargo, new_project, scratch_folder};

const RELEASE: &str = "8a36b22";

/// The example `whole_game`, which describes what is said over its pipes.
pub struct ReleasedGame(Child);

impl ReleasedGame {
    pub fn new(actors: usize) -> Self {
        let release = scratch_folder("release-1");
        extract_release(&release);
        let main = Path::new(MANIFEST_DIR).join("examples/whole_game.rs");
        let core = release.join("actor-core");
        let manifest = format!(
            "actor-core = {{ path = {core:?} }}\n[[bin]]\nname = \"game\"\npath = {main:?}"
        );
        let project = new_project("whole-game", &manifest);
        cargo(&project, &["build", "--release", "--target-dir", "target"]);
        let mut command = Command::new(project.join("target/release/game"));
        command.arg(actors.to_string()).stdin(Stdio::piped()).stdout(Stdio::piped());
        Self(command.spawn().unwrap())
    }

    /// Returns the time that the child measured, which leaves out that of the pipes.
    pub fn play(&mut self, frames: u64) -> Duration {
        Duration::from_nanos(self.ask(&frames.to_string()).parse().unwrap())
    }

    /// The game's `Totals`, as `Debug` prints them.
    pub fn totals(&mut self) -> String {
        self.ask("totals")
    }

    fn ask(&mut self, request: &str) -> String {
        writeln!(self.0.stdin.as_mut().unwrap(), "{request}").unwrap();
        // There is one line for each request, so the reader cannot take part of a later answer.
        let mut lines = BufReader::new(self.0.stdout.as_mut().unwrap()).lines();
        lines.next().expect("the game has crashed").unwrap()
    }
}

impl Drop for ReleasedGame {
    fn drop(&mut self) {
        // Waiting closes the child's input, which ends it.
        _ = self.0.wait();
    }
}

/// The files keep the date of their commit, so a second run rebuilds nothing.
fn extract_release(folder: &Path) {
    let archive = folder.join("release.tar");
    let mut git = Command::new("git");
    git.current_dir(Path::new(MANIFEST_DIR).join("../.."))
        .args(["archive", RELEASE, "--output"])
        .arg(&archive);
    let mut tar = Command::new("tar");
    tar.current_dir(folder).arg("-xf").arg(&archive);
    for mut command in [git, tar] {
        assert!(command.status().unwrap().success(), "{command:?} failed");
    }
}
