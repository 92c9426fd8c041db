//! Turns a platform's key events into positions on the keyboard.
//!
//! On Windows and macOS, miniquad's key codes come from scan codes and are positions already. `browser_keyboard`
//! corrects the few that are wrong in a browser. On Linux they are the layout's symbols, which `linux` makes up for.

use miniquad::KeyCode;

use super::unknown_keys::UnknownKeys;
use crate::input::buttons::with_keys;
use crate::{InputEvent, Key};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum KeyEvent {
    Down {
        key: Key,
        is_repeat: bool,
    },
    Up(Key),
    /// The window gained (true) or lost (false) the keyboard.
    Focus(bool),
    /// A character or an editing key.
    Typed(InputEvent),
    /// What the layout prints on a key.
    #[cfg_attr(not(target_os = "linux"), allow(dead_code))]
    Label(Key, char),
}

/// Receives miniquad's keyboard callbacks, and returns what they mean. The defaults take them at their word.
pub(super) trait Keyboard {
    fn position(&self, code: KeyCode) -> Option<Key> {
        key_named(code)
    }

    /// Returns the state for telling keys by their characters, if this keyboard does that.
    fn unknown_keys(&mut self) -> Option<&mut UnknownKeys> {
        None
    }

    /// Returns the position of the unknown key that types `character`.
    fn position_of_character(&self, _character: char) -> Option<Key> {
        None
    }

    fn key_down(&mut self, code: KeyCode, is_repeat: bool) -> Option<KeyEvent> {
        if let Some(unknown) = self.unknown_keys() {
            unknown.key_down(code == KeyCode::Unknown, is_repeat);
        }
        self.position(code).map(|key| KeyEvent::Down { key, is_repeat })
    }

    fn key_up(&mut self, code: KeyCode) -> Option<KeyEvent> {
        let key = match code {
            KeyCode::Unknown => self.unknown_keys()?.key_up(),
            _ => self.position(code),
        };
        key.map(KeyEvent::Up)
    }

    fn character(&mut self, character: char) -> Vec<KeyEvent> {
        if !self.unknown_keys().is_some_and(|unknown| unknown.awaits_character()) {
            return Vec::new();
        }
        let Some(key) = self.position_of_character(character) else { return Vec::new() };
        let Some(unknown) = self.unknown_keys() else { return Vec::new() };
        let is_repeat = unknown.is_down(key);
        let released = unknown.identify(key).map(KeyEvent::Up);
        released.into_iter().chain([KeyEvent::Down { key, is_repeat }]).collect()
    }

    /// Passes on what a key has typed. For one press, this comes before `key_down`, or on some platforms after.
    fn typed(&mut self, event: InputEvent) -> Option<KeyEvent> {
        Some(KeyEvent::Typed(event))
    }

    fn focus(&mut self, has_focus: bool) -> Option<KeyEvent> {
        if !has_focus && let Some(unknown) = self.unknown_keys() {
            *unknown = UnknownKeys::default();
        }
        Some(KeyEvent::Focus(has_focus))
    }

    /// Returns the events from any source besides miniquad. It is called once in each frame.
    fn poll(&mut self) -> Vec<KeyEvent> {
        Vec::new()
    }
}

/// The keyboard of a platform whose key codes need no correction.
#[cfg(not(target_family = "wasm"))]
pub(super) struct PlainKeyboard;

#[cfg(not(target_family = "wasm"))]
impl Keyboard for PlainKeyboard {}

/// Defines `key_named`, which maps each of miniquad's key codes to the [`Key`] of the same name.
macro_rules! map_keys {
    ($($key:ident)*) => {
        pub(super) fn key_named(code: KeyCode) -> Option<Key> {
            match code {
                $(KeyCode::$key => Some(Key::$key),)*
                _ => None,
            }
        }
    };
}

with_keys!(map_keys);
