//! Input before bindings: the events of a frame, touches, and the pointer on the screen.

use glam::Vec2;

use super::buttons::{Button, Key, Stick};

/// Something that a player or the window did. [`Input::events`](super::Input::events) lists a frame's, whether or not they are bound.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum InputEvent {
    /// A button went down. It does not repeat.
    Down(Button),
    /// A button came up.
    Up(Button),
    /// A stick moved to this value, from -1 to 1.
    Stick(Stick, f32),
    /// The wheel turned by this many notches. Right and down are positive.
    Wheel(Vec2),
    /// A character was typed or pasted. It repeats while its key is held, and is never a control character.
    Text(char),
    /// A key that edits text was typed: Backspace, Delete, Left, Right, Home, End or Enter. It repeats too, and is in
    /// order with the characters.
    Edit(Key),
    /// The window gained (true) or lost (false) the focus.
    Focus(bool),
    /// The player asked to close the window.
    CloseRequested,
}

/// A finger on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Touch {
    /// It stays the same while the finger is down.
    pub id: u64,
    /// Where it is on the design field.
    pub position: Vec2,
    /// Whether it came down since the last frame.
    pub pressed: bool,
    /// Whether it came up since the last frame, which makes this the last that lists it.
    pub released: bool,
}

/// An event that tells the window that text is being entered. Emit it in each frame for which that holds, and the
/// window brings up an input method, or a phone's keyboard. Plain typing gives [`InputEvent::Text`] without it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextEntry {}

impl TextEntry {
    /// The event.
    pub const fn new() -> Self {
        Self {}
    }
}

/// One player's share. A host feeds it afresh, so it is in replays but in no save or checksum. The field names are part of
/// the replay format.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub(crate) struct Devices {
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub(super) events: Vec<InputEvent>,
    pub(super) pointer: Vec2,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub(super) touches: Vec<Touch>,
    /// Pairs of characters: what a US keyboard prints on a key, and what this one prints there instead.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "String::is_empty"))]
    pub(super) layout: String,
}

impl Devices {
    pub(super) fn end_frame(&mut self) {
        self.events.clear();
        self.touches.retain_mut(|touch| {
            touch.pressed = false;
            !touch.released
        });
    }
}
