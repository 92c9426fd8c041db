//! Reads an XKB keymap backwards, from a symbol to the position of its key.

use std::collections::HashMap;

use xkeysym::Keysym;

use super::evdev::key_at;
use crate::Key;

/// The characters of a US keyboard, in runs, each with its first XKB key code.
const US_LAYOUT: [(u32, &str); 4] =
    [(10, "1234567890-="), (24, "qwertyuiop[]"), (38, "asdfghjkl;'`"), (51, "\\zxcvbnm,./")];

#[derive(Default, PartialEq)]
pub(super) struct Keymap {
    /// Each key with its symbols as the keymap spells them, by layout and then by shift level.
    keys: Vec<(Key, Vec<Vec<String>>)>,
}

impl Keymap {
    /// Reads the text that libxkbcommon writes, with statements such as `<AD02> = 25;` and `key <AD02> { [ z, Z ] };`.
    pub fn parse(text: &str) -> Self {
        let mut codes = HashMap::new();
        let mut keys = Vec::new();
        for statement in text.split(';') {
            let Some((before, rest)) = statement.split_once('<') else { continue };
            let Some((name, after)) = rest.split_once('>') else { continue };
            if let Some(code) =
                after.trim().strip_prefix('=').and_then(|code| code.trim().parse().ok())
            {
                codes.insert(name, code);
            } else if before.trim_end().ends_with("key")
                && let Some(position) = codes.get(name).copied().and_then(key_at)
            {
                keys.push((position, symbol_lists(after)));
            }
        }
        Self { keys }
    }

    /// Returns the position of the key that miniquad calls `named`. It goes by the first symbol of the first layout.
    pub fn position_of_named(&self, named: Key) -> Key {
        let mut us_keys = US_LAYOUT.iter().flat_map(|&(first, run)| (first..).zip(run.chars()));
        let Some((_, character)) = us_keys.find(|&(code, _)| key_at(code) == Some(named)) else {
            return named;
        };
        let has_it = |layouts: &[Vec<String>]| {
            layouts
                .first()
                .and_then(|levels| levels.first())
                .is_some_and(|it| spells(it, character))
        };
        self.keys
            .iter()
            .find(|(_, layouts)| has_it(layouts))
            .map_or(named, |&(position, _)| position)
    }

    /// Returns the position of a key that types `character`, among those that miniquad has no name for.
    pub fn position_of_character(&self, character: char) -> Option<Key> {
        let (position, _) = self.keys.iter().find(|(_, layouts)| {
            let mut symbols = layouts.iter().flatten();
            symbols.clone().any(|symbol| spells(symbol, character))
                && symbols.next().is_some_and(|first| {
                    !US_LAYOUT
                        .iter()
                        .flat_map(|run| run.1.chars())
                        .any(|known| spells(first, known))
                })
        })?;
        Some(*position)
    }
}

/// Returns the lists in a key's body. A bracket that follows a word, as in `symbols[1]`, is an index and not a list.
fn symbol_lists(body: &str) -> Vec<Vec<String>> {
    let opens_list = |&(at, _): &(usize, &str)| body[..at].trim_end().ends_with(['{', '=', ',']);
    let lists = body.match_indices('[').filter(opens_list);
    let lists = lists.filter_map(|(at, _)| body[at + 1..].split(']').next());
    lists.map(|list| list.split(',').map(|symbol| symbol.trim().to_owned()).collect()).collect()
}

/// Whether `symbol` stands for `character`. It is a name, a number, or a code point after `U`.
fn spells(symbol: &str, character: char) -> bool {
    let number = |prefix| u32::from_str_radix(symbol.strip_prefix(prefix)?, 16).ok();
    Keysym::from_char(character).name().and_then(|name| name.strip_prefix("XK_")) == Some(symbol)
        || number("0x").and_then(|raw| Keysym::new(raw).key_char()) == Some(character)
        || number("U") == Some(character.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_keymap_is_read_in_each_of_its_forms() {
        let keymap = r#"xkb_keycodes { minimum = 8; <AD01> = 24; <AD02> = 25; <AC01> = 38; <AB07> = 58; <AE02> = 11; <AC02> = 39;
            alias <LatQ> = <AD01>; };
            xkb_symbols { name[1] = "French";
            key <AD01> { [ a, A ], [ q, Q ] };
            key <AD02> { type[Group1]= "FOUR_LEVEL", symbols[Group1]= [ z, Z ] };
            key <AC01> { symbols[1]= [ 0x71, 0x51 ] };
            key <AC02> { [ Cyrillic_yeru, U1E9E ] };
            key <AB07> { [ comma ] };
            key <AE02> { [ eacute, 2 ] }; };"#;
        let keymap = Keymap::parse(keymap);
        assert_eq!(
            [Key::A, Key::Z, Key::Q, Key::Comma, Key::Space].map(|it| keymap.position_of_named(it)),
            [Key::Q, Key::W, Key::A, Key::M, Key::Space]
        );
        assert_eq!(
            ['é', '2', 'ы', 'ẞ', 'Z'].map(|it| keymap.position_of_character(it)),
            [Some(Key::Key2), Some(Key::Key2), Some(Key::S), Some(Key::S), None]
        );
    }
}
