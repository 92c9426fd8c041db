//! Key positions on Wayland. Only miniquad's own connection gets the window's keys, and it passes on a key's symbol or
//! its character. The compositor's keymap leads from those back to the position.

use miniquad::KeyCode;

use super::keymap::Keymap;
use super::wayland::Compositor;
use crate::Key;
use crate::host::window::keyboard::{KeyEvent, Keyboard, key_named};
use crate::host::window::unknown_keys::UnknownKeys;

pub(super) struct WaylandKeyboard {
    compositor: Compositor,
    keymap: Keymap,
    unknown: UnknownKeys,
}

impl WaylandKeyboard {
    pub fn new(mut compositor: Compositor) -> Self {
        let keymap = Keymap::parse(&compositor.take_keymap().unwrap_or_default());
        Self { compositor, keymap, unknown: UnknownKeys::default() }
    }
}

impl Keyboard for WaylandKeyboard {
    fn position(&self, code: KeyCode) -> Option<Key> {
        key_named(code).map(|named| self.keymap.position_of_named(named))
    }

    fn unknown_keys(&mut self) -> Option<&mut UnknownKeys> {
        Some(&mut self.unknown)
    }

    fn position_of_character(&self, character: char) -> Option<Key> {
        self.keymap.position_of_character(character)
    }

    fn poll(&mut self) -> Vec<KeyEvent> {
        let keymap = self.compositor.take_keymap().map(|text| Keymap::parse(&text));
        let Some(keymap) = keymap.filter(|keymap| *keymap != self.keymap) else {
            return Vec::new();
        };
        self.keymap = keymap;
        // A key that is down would come up under another name, so everything is released.
        [false, true].into_iter().filter_map(|has_focus| self.focus(has_focus)).collect()
    }
}
