//! Reloading code: `build` runs Cargo as the sources change, and `handover` passes the game on to the new program.

pub(crate) mod build;
pub(crate) mod handover;

/// How the window reloads a game's code. Give it to [`WindowOptions::reload_code`](crate::WindowOptions::reload_code). It
/// needs the feature `reload`.
///
/// ```
/// # use actor_core::{CodeReload, WindowOptions};
/// let options = WindowOptions::new().reload_code(CodeReload::new().cargo_options(["--features", "cheats"]));
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct CodeReload {
    pub(crate) replays: bool,
    pub(crate) cargo_options: Vec<String>,
}

impl CodeReload {
    /// The new program takes over the world as it stands.
    pub fn new() -> Self {
        Self::default()
    }

    /// With `true`, the new program plays the recorded input from the start instead, so that a change to a constructor or a
    /// jump's height shows in the same run. The inspector can switch this during play.
    pub fn replay(self, replays: bool) -> Self {
        Self { replays, ..self }
    }

    /// Sets what `cargo build` needs to build this same program, besides its name. That is any `--features` that it was run
    /// with, which a program cannot find out.
    pub fn cargo_options(self, options: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { cargo_options: options.into_iter().map(Into::into).collect(), ..self }
    }
}
