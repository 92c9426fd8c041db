//! Gamepad input: a source reads the devices, and `players` assigns each to a player.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod native;
mod players;

#[cfg(target_family = "wasm")]
use self::browser::Source;
#[cfg(not(target_family = "wasm"))]
use self::native::Source;
use self::players::PlayerSlots;
use crate::Game;

pub(super) struct Gamepads {
    source: Source,
    slots: PlayerSlots,
}

impl Gamepads {
    /// Starts reading gamepads. If that fails, it logs a warning and returns `None`.
    pub fn open() -> Option<Self> {
        Some(Self { source: Source::open()?, slots: PlayerSlots::default() })
    }

    /// Passes every pending gamepad event to the game.
    pub fn feed(&mut self, game: &mut Game) {
        self.source.poll(|device, change| self.slots.feed(device, change, game));
    }

    /// Passes the game every button that is down and every stick that is pushed.
    pub fn feed_held(&self, game: &mut Game) {
        self.slots.feed_held(game);
    }
}
