//! The physical things that a player can press.

/// Hands the list of keys to another macro, so that a host's mapping cannot miss one.
macro_rules! with_keys {
    ($receiver:ident) => {
        $receiver! {
            A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
            Key0 Key1 Key2 Key3 Key4 Key5 Key6 Key7 Key8 Key9
            F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
            Left Right Up Down Space Enter Escape Tab Backspace
            Insert Delete Home End PageUp PageDown Pause
            LeftShift RightShift LeftControl RightControl LeftAlt RightAlt
            Apostrophe Comma Minus Period Slash Semicolon Equal
            LeftBracket RightBracket Backslash GraveAccent
            Kp0 Kp1 Kp2 Kp3 Kp4 Kp5 Kp6 Kp7 Kp8 Kp9
            KpDecimal KpDivide KpMultiply KpSubtract KpAdd KpEnter
        }
    };
}

#[cfg(feature = "window")]
pub(crate) use with_keys;

macro_rules! declare_keys {
    ($($key:ident)*) => {
        /// A key of the keyboard. Names that start with `Kp` are on the keypad.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Key {
            $(#[doc = concat!("The `", stringify!($key), "` key.")] $key,)*
        }
    };
}

with_keys!(declare_keys);

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MouseButton {
    /// The main button. A touch counts as this one.
    Left,
    /// The wheel, pressed.
    Middle,
    /// The second button.
    Right,
}

/// Anything that can be bound to an action. A [`Key`] or a [`MouseButton`] converts into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Button {
    /// A key.
    Key(Key),
    /// A mouse button.
    Mouse(MouseButton),
}

impl From<Key> for Button {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<MouseButton> for Button {
    fn from(button: MouseButton) -> Self {
        Self::Mouse(button)
    }
}
