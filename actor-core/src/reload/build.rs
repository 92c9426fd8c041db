//! Watching a program's sources, and building it again with Cargo.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread::{self, JoinHandle};
use std::time::SystemTime;
use std::{env, fs};

pub(crate) struct CargoWatcher {
    /// The program's path, as it was before any build replaced the file.
    pub program: PathBuf,
    built_at: Option<SystemTime>,
    manifest: PathBuf,
    options: Vec<String>,
    /// Each source, with its time of modification when the last build started.
    sources: Vec<(PathBuf, Option<SystemTime>)>,
    has_failed: bool,
    /// It gives the compiler's errors, if there are any.
    job: Option<JoinHandle<Result<(), String>>>,
}

/// What has happened since the last look.
pub(crate) enum Progress {
    Started,
    Failed(String),
    /// The build has made a new program.
    Rebuilt,
    /// The build has left the program as it was.
    Unchanged,
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|it| it.modified()).ok()
}

/// The paths in a rule of a makefile, such as `game: src/main.rs my\ notes.rs`.
fn prerequisites(rule: &str) -> Vec<PathBuf> {
    let paths = rule.lines().next().and_then(|line| line.split_once(": ")).unwrap_or_default().1;
    paths
        .replace("\\ ", "\0")
        .split_whitespace()
        .map(|path| path.replace('\0', " ").into())
        .collect()
}

impl CargoWatcher {
    /// The error says why this program cannot be rebuilt.
    pub fn new(options: &[String]) -> Result<Self, &'static str> {
        let folder =
            env::var_os("CARGO_MANIFEST_DIR").ok_or("it was not started by `cargo run`")?;
        let program = env::current_exe().map_err(|_| "its own path is unknown")?;
        let is_example = program.parent().is_some_and(|it| it.ends_with("examples"));
        let name = program.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let target = [if is_example { "--example" } else { "--bin" }.to_owned(), name];
        let mut watcher = Self {
            built_at: modified(&program),
            program,
            manifest: Path::new(&folder).join("Cargo.toml"),
            options: [&target, options].concat(),
            sources: Vec::new(),
            job: None,
            has_failed: false,
        };
        watcher.sources = watcher.list_sources();
        if !watcher.program.with_extension("d").exists() {
            return Err("Cargo has left no list of its sources");
        }
        // A file may have been saved while the program that this one took over from was being replaced.
        for (_, time) in &mut watcher.sources {
            time.take_if(|time| Some(*time) > watcher.built_at);
        }
        Ok(watcher)
    }

    /// Cargo lists the sources of a program and its local dependencies beside it.
    fn list_sources(&self) -> Vec<(PathBuf, Option<SystemTime>)> {
        let listed = prerequisites(
            &fs::read_to_string(self.program.with_extension("d")).unwrap_or_default(),
        );
        let known = self.sources.iter().map(|it| it.0.clone());
        let mut paths = BTreeSet::from_iter(known.chain(listed).chain([self.manifest.clone()]));
        // A module that is new is in no list until it has compiled.
        let beside = paths.iter().filter_map(|it| it.parent().map(Path::to_owned));
        let folders =
            BTreeSet::from_iter(beside.chain(paths.iter().map(|it| it.with_extension(""))));
        for path in folders.iter().flat_map(fs::read_dir).flatten().flatten().map(|it| it.path()) {
            let module = if path.is_dir() { path.join("mod.rs") } else { path };
            if module.extension().is_some_and(|it| it == "rs") && module.exists() {
                paths.insert(module);
            }
        }
        paths.into_iter().map(|path| (path.clone(), modified(&path))).collect()
    }

    pub fn poll(&mut self) -> Option<Progress> {
        if self.job.as_ref().is_some_and(|job| !job.is_finished()) {
            return None;
        }
        let outcome = self
            .job
            .take()
            .map(|job| job.join().unwrap_or_else(|_| Err("the build was lost".to_owned())));
        // What was saved during a build makes that one stale.
        if self.sources.iter().any(|(path, time)| modified(path) != *time)
            || self.has_failed && self.list_sources() != self.sources
        {
            self.sources = self.list_sources();
            self.has_failed = false;
            self.start();
            return Some(Progress::Started);
        }
        let outcome = outcome?;
        self.has_failed = outcome.is_err();
        Some(match outcome {
            Ok(()) if modified(&self.program) == self.built_at => Progress::Unchanged,
            Ok(()) => Progress::Rebuilt,
            Err(errors) => Progress::Failed(errors),
        })
    }

    fn start(&mut self) {
        let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        command
            .args(["build", "--quiet", "--color=never", "--manifest-path"])
            .arg(&self.manifest)
            .args(&self.options);
        self.job = Some(thread::spawn(move || match command.stdin(Stdio::null()).output() {
            Ok(output) if output.status.success() => Ok(()),
            Ok(output) => Err(String::from_utf8_lossy(&output.stderr).into_owned()),
            Err(cause) => Err(format!("error: cannot run Cargo: {cause}")),
        }));
    }
}

/// Ending Cargo would leave its compilers running, so a build is waited for.
impl Drop for CargoWatcher {
    fn drop(&mut self) {
        _ = self.job.take().map(JoinHandle::join);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_path_may_have_spaces() {
        let paths = super::prerequisites("/my\\ games/game: /my\\ games/main.rs /lib.rs\n");
        assert_eq!(paths, ["/my games/main.rs", "/lib.rs"].map(std::path::PathBuf::from));
    }
}
