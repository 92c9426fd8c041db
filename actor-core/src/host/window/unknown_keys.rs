//! Follows the keys that miniquad reports as `Unknown`, by the character that comes after each press and each repeat.
//!
//! A release has no character. It is taken to be that of the key that went down last. If that key goes on repeating,
//! the guess was wrong and is corrected. Every release ends one key, so none stays down once all are up.

use crate::Key;

#[derive(Default)]
pub(super) struct UnknownKeys {
    /// The unknown keys that are down, oldest first. `None` is one that has typed nothing of use.
    down: Vec<Option<Key>>,
    awaits_character: bool,
}

impl UnknownKeys {
    /// Notes that any key went down or repeated.
    pub fn key_down(&mut self, is_unknown: bool, is_repeat: bool) {
        self.awaits_character = is_unknown;
        if is_unknown && (!is_repeat || self.down.is_empty()) {
            self.down.push(None);
        }
    }

    /// Whether the next character is that of an unknown key.
    pub fn awaits_character(&self) -> bool {
        self.awaits_character
    }

    pub fn is_down(&self, key: Key) -> bool {
        self.down.contains(&Some(key))
    }

    /// Names the key that has just gone down or repeated. It returns a key that turns out to be up.
    pub fn identify(&mut self, key: Key) -> Option<Key> {
        self.awaits_character = false;
        if self.is_down(key) {
            return None;
        }
        self.down.last_mut()?.replace(key)
    }

    /// Notes that an unknown key came up, and returns which it is taken to be.
    pub fn key_up(&mut self) -> Option<Key> {
        self.down.pop()?
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeat_corrects_a_wrong_guess_at_a_release() {
        let mut keys = UnknownKeys::default();
        for key in [Key::W, Key::A] {
            keys.key_down(true, false);
            assert_eq!(keys.identify(key), None);
        }
        assert_eq!(keys.key_up(), Some(Key::A));
        keys.key_down(true, true);
        assert_eq!(keys.identify(Key::A), Some(Key::W));
        assert_eq!([keys.key_up(), keys.key_up()], [Some(Key::A), None]);
    }
}
