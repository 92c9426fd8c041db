//! The names by which players know the buttons.

use super::Input;
use super::buttons::{Button, Key, MouseButton, PadButton};

/// The character that a US keyboard prints on a key, outside the keypad.
fn us_character(key: Key) -> Option<char> {
    let after = |first: Key, character: u8| char::from(character + (key as u8 - first as u8));
    Some(match key {
        Key::Apostrophe => '\'',
        Key::Comma => ',',
        Key::Minus => '-',
        Key::Period => '.',
        Key::Slash => '/',
        Key::Semicolon => ';',
        Key::Equal => '=',
        Key::LeftBracket => '[',
        Key::RightBracket => ']',
        Key::Backslash => '\\',
        Key::GraveAccent => '`',
        _ if key as u8 <= Key::Z as u8 => after(Key::A, b'A'),
        _ if key as u8 <= Key::Key9 as u8 => after(Key::Key0, b'0'),
        _ => return None,
    })
}

/// Puts spaces between the words of a variant's name: `Page Up` for `PageUp`.
fn spaced(name: &str) -> String {
    let mut words = String::new();
    for character in name.chars() {
        if character.is_ascii_uppercase() && !words.is_empty() {
            words.push(' ');
        }
        words.push(character);
    }
    words
}

/// Where the layout has a key's own character: the offset and the character.
fn find_in(layout: &str, us: char) -> Option<(usize, char)> {
    let mut characters = layout.char_indices();
    while let Some(((_, key), own)) = characters.next().zip(characters.next()) {
        if key == us {
            return Some(own);
        }
    }
    None
}

/// Labels.
impl Input {
    /// A button's name for the player, in English: `Space`, `Left Click`, `Pad A`. For a key that types, it is what the
    /// player's keyboard prints there, so `Key::W` is `Z` on a French one.
    pub fn label(&self, button: impl Into<Button>) -> String {
        match button.into() {
            Button::Key(key) => match us_character(key) {
                Some(us) => {
                    let own = self.shared_devices().and_then(|it| find_in(&it.layout, us));
                    own.map_or(us, |(_, own)| own).into()
                }
                None => {
                    let name = format!("{key:?}");
                    name.strip_prefix("Kp").map_or(spaced(&name), |rest| format!("Keypad {rest}"))
                }
            },
            Button::Mouse(button @ (MouseButton::WheelUp | MouseButton::WheelDown)) => {
                spaced(&format!("{button:?}"))
            }
            Button::Mouse(button) => format!("{button:?} Click"),
            Button::Pad(PadButton::South) => "Pad A".into(),
            Button::Pad(PadButton::East) => "Pad B".into(),
            Button::Pad(PadButton::West) => "Pad X".into(),
            Button::Pad(PadButton::North) => "Pad Y".into(),
            Button::Pad(button) => spaced(&format!("Pad{button:?}")),
        }
    }

    /// Says which character a key types on the player's keyboard, for [`label`](Self::label). The window does this.
    pub fn set_label(&mut self, key: Key, character: char) {
        let mut capitals = character.to_uppercase();
        // The capital of ß is two letters.
        let own = capitals.next().filter(|_| capitals.len() == 0).unwrap_or(character);
        let Some(us) = us_character(key).filter(|_| !own.is_control() && own != ' ') else {
            return;
        };
        let known = self.shared_devices().and_then(|it| find_in(&it.layout, us));
        if known.map_or(us, |(_, known)| known) == own {
            return;
        }
        let layout = &mut self.player_mut(0).0.devices.layout;
        match known {
            Some((at, old)) => {
                layout.replace_range(at..at + old.len_utf8(), own.encode_utf8(&mut [0; 4]))
            }
            None => layout.extend([us, own]),
        }
    }
}
