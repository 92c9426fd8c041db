//! Keeping a game's settings in storage.

use super::location::Storage;
use crate::{Error, ErrorKind, Game};

const KEY: &str = "settings.ron";
/// Where settings that could not be read are copied, before they can be written over.
const DAMAGED_KEY: &str = "settings-damaged.ron";
/// The fewest steps between two writes, so that dragging a slider does not wait for the disk in each.
const STEPS_BETWEEN_WRITES: u32 = 30;

pub(super) struct StoredSettings {
    storage: Storage,
    /// The game's settings as they were last seen.
    text: String,
    has_changed: bool,
    is_failing: bool,
    steps_to_wait: u32,
    /// Whether the storage has settings of which there is no copy, since they could not be read.
    is_protected: bool,
}

impl StoredSettings {
    /// Gives the game the stored settings. Trouble with those is only logged, since it must not keep the game from starting.
    pub fn load(storage: Storage, game: &mut Game) -> Result<Self, Error> {
        let stored = storage.backend().read(KEY);
        let outcome = stored.and_then(|text| {
            let Some(text) = text else { return Ok(()) };
            let Err(error) = game.load_settings_from_str(&text) else { return Ok(()) };
            log::error!(
                "{error}; defaults are used for those, and the file is kept as {DAMAGED_KEY}"
            );
            storage.backend().write(DAMAGED_KEY, &text)
        });
        let is_protected = outcome.inspect_err(|error| log::error!("{error}")).is_err();
        let text = game.save_settings_to_string()?;
        Ok(Self {
            storage,
            text,
            has_changed: false,
            is_failing: false,
            steps_to_wait: 0,
            is_protected,
        })
    }

    /// Writes the game's settings if they have changed, now or within a few steps.
    pub fn update(&mut self, game: &Game) -> Result<(), Error> {
        let text = game.save_settings_to_string()?;
        self.has_changed |= text != self.text;
        self.text = text;
        self.steps_to_wait = self.steps_to_wait.saturating_sub(1);
        if self.steps_to_wait == 0 { self.write() } else { Ok(()) }
    }

    /// A write that fails is tried again later, and reported only the first time.
    fn write(&mut self) -> Result<(), Error> {
        if !self.has_changed {
            return Ok(());
        }
        let outcome = match self.is_protected {
            true => Err(Error::new(
                ErrorKind::Io,
                "the settings are not stored, since the old ones could not be read or copied",
            )),
            false => self.storage.backend().write(KEY, &self.text),
        };
        self.has_changed = outcome.is_err();
        // A browser's storage is quick, and a page that closes runs no destructor, so there nothing is put off.
        self.steps_to_wait =
            if cfg!(target_family = "wasm") && outcome.is_ok() { 0 } else { STEPS_BETWEEN_WRITES };
        let was_failing = std::mem::replace(&mut self.is_failing, outcome.is_err());
        if was_failing { Ok(()) } else { outcome }
    }
}

impl Drop for StoredSettings {
    fn drop(&mut self) {
        if let Err(error) = self.write() {
            log::error!("{error}");
        }
    }
}
