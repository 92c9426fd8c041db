//! The physical controls: keys, mouse buttons, and gamepad buttons and sticks.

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
        /// A position on the keyboard, named for what a US keyboard has there. So `W` is the key above `S` under any
        /// layout, though a French keyboard prints Z on it. Names that start with `Kp` are on the keypad.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub enum Key {
            $(#[doc = concat!("The `", stringify!($key), "` key.")] $key,)*
        }
    };
}

with_keys!(declare_keys);

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum MouseButton {
    /// The main button. A touch counts as this one.
    Left,
    /// The wheel, pressed.
    Middle,
    /// The second button.
    Right,
    /// A notch of the wheel, away from the player. It goes down and up at once.
    WheelUp,
    /// A notch of the wheel, toward the player.
    WheelDown,
}

/// A button of a gamepad, named by its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum PadButton {
    /// The lower face button.
    South,
    /// The right face button.
    East,
    /// The left face button.
    West,
    /// The upper face button.
    North,
    /// Up on the D-pad.
    Up,
    /// Down on the D-pad.
    Down,
    /// Left on the D-pad.
    Left,
    /// Right on the D-pad.
    Right,
    /// The left shoulder button.
    LeftBumper,
    /// The right shoulder button.
    RightBumper,
    /// The left trigger, pulled.
    LeftTrigger,
    /// The right trigger, pulled.
    RightTrigger,
    /// The left stick, pressed in.
    LeftStick,
    /// The right stick, pressed in.
    RightStick,
    /// The left of the middle buttons.
    Select,
    /// The right of the middle buttons.
    Start,
}

/// One direction of a gamepad's stick. As in the world, right and down are positive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Stick {
    /// The left stick, across.
    LeftX,
    /// The left stick, up and down.
    LeftY,
    /// The right stick, across.
    RightX,
    /// The right stick, up and down.
    RightY,
}

/// Anything that can be bound to an action. A [`Key`], [`MouseButton`] or [`PadButton`] converts into
/// one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Button {
    /// A key.
    Key(Key),
    /// A mouse button.
    Mouse(MouseButton),
    /// A gamepad button. A player's bindings listen to the pad with that player's number.
    Pad(PadButton),
}

impl From<PadButton> for Button {
    fn from(button: PadButton) -> Self {
        Self::Pad(button)
    }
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
