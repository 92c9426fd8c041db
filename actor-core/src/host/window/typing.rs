//! Telling text and editing keys from the rest of miniquad's keyboard events. These go by symbols and not by positions.

use miniquad::{KeyCode, KeyMods};

use crate::{InputEvent, Key};

/// The most characters that one paste gives.
const MAX_PASTE: usize = 4096;

/// The event for a character, unless that is part of a shortcut.
pub(super) fn text(character: char, modifiers: KeyMods) -> Option<InputEvent> {
    // Windows reports AltGr as Control and Alt, and macOS types with Alt alone.
    let is_shortcut = modifiers.logo
        || modifiers.ctrl != modifiers.alt && (modifiers.ctrl || !cfg!(target_os = "macos"));
    // macOS gives characters in this range for the arrows and the function keys.
    let is_function_key = ('\u{f700}'..='\u{f8ff}').contains(&character);
    (!is_shortcut && !is_function_key && !character.is_control())
        .then_some(InputEvent::Text(character))
}

/// The events for a key that edits, or that pastes while `takes_paste`.
pub(super) fn editing(code: KeyCode, modifiers: KeyMods, takes_paste: bool) -> Vec<InputEvent> {
    let is_command =
        if cfg!(target_os = "macos") { modifiers.logo } else { modifiers.ctrl && !modifiers.alt };
    let key = match code {
        // A page types what is pasted by itself.
        KeyCode::V if is_command && takes_paste && !cfg!(target_family = "wasm") => {
            let pasted = miniquad::window::clipboard_get().unwrap_or_default();
            return pasted.chars().take(MAX_PASTE).map(InputEvent::Text).collect();
        }
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::Enter | KeyCode::KpEnter => Key::Enter,
        _ => return Vec::new(),
    };
    vec![InputEvent::Edit(key)]
}
