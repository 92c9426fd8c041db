//! Dead keys, which type nothing themselves and put an accent on the next letter. miniquad ignores them.

use xkeysym::Keysym;

use crate::{InputEvent, Key};

/// An accent: as a combining mark, and as it is typed alone.
#[derive(Clone, Copy)]
pub(super) struct Accent(char, pub char);

impl Accent {
    pub fn of(symbol: Keysym) -> Option<Self> {
        Some(match symbol {
            Keysym::dead_grave => Self('\u{300}', '`'),
            Keysym::dead_acute => Self('\u{301}', '\''),
            Keysym::dead_circumflex => Self('\u{302}', '^'),
            Keysym::dead_tilde => Self('\u{303}', '~'),
            Keysym::dead_macron => Self('\u{304}', '¯'),
            Keysym::dead_breve => Self('\u{306}', '˘'),
            Keysym::dead_abovedot => Self('\u{307}', '˙'),
            Keysym::dead_diaeresis => Self('\u{308}', '"'),
            Keysym::dead_hook => Self('\u{309}', '?'),
            Keysym::dead_abovering => Self('\u{30a}', '°'),
            Keysym::dead_doubleacute => Self('\u{30b}', '˝'),
            Keysym::dead_caron => Self('\u{30c}', 'ˇ'),
            Keysym::dead_horn => Self('\u{31b}', '+'),
            Keysym::dead_belowdot => Self('\u{323}', '.'),
            Keysym::dead_cedilla => Self('\u{327}', '¸'),
            Keysym::dead_ogonek => Self('\u{328}', '˛'),
            _ => return None,
        })
    }

    /// What is typed when `event` follows the accent.
    pub fn before(self, event: InputEvent) -> Vec<InputEvent> {
        let Self(mark, alone) = self;
        match event {
            InputEvent::Text(' ') => vec![InputEvent::Text(alone)],
            InputEvent::Text(letter) => match unicode_normalization::char::compose(letter, mark) {
                Some(composed) => vec![InputEvent::Text(composed)],
                None => vec![InputEvent::Text(alone), event],
            },
            InputEvent::Edit(Key::Backspace) => Vec::new(),
            _ => vec![event],
        }
    }
}
