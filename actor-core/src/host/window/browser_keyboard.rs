//! Key positions in a browser. miniquad's `gl.js` reports the backquote key as `Apostrophe`, and the slash and quote
//! keys as `Unknown`.
//!
//! The page's `actor-core.js` corrects the last two. On a page without it they are told by their characters, which is
//! right wherever the layout has those in their US positions.

use miniquad::KeyCode;

use super::keyboard::{Keyboard, key_named};
use super::unknown_keys::UnknownKeys;
use crate::Key;

#[derive(Default)]
pub(super) struct BrowserKeyboard(UnknownKeys);

impl Keyboard for BrowserKeyboard {
    fn position(&self, code: KeyCode) -> Option<Key> {
        match code {
            KeyCode::Apostrophe => Some(Key::GraveAccent),
            // `actor-core.js` sends these two under spare codes.
            KeyCode::F23 => Some(Key::Slash),
            KeyCode::F24 => Some(Key::Apostrophe),
            _ => key_named(code),
        }
    }

    fn unknown_keys(&mut self) -> Option<&mut UnknownKeys> {
        Some(&mut self.0)
    }

    fn position_of_character(&self, character: char) -> Option<Key> {
        match character {
            '/' | '?' => Some(Key::Slash),
            '\'' | '"' => Some(Key::Apostrophe),
            _ => None,
        }
    }
}
