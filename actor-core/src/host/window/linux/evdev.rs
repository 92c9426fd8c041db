//! The positions of the Linux kernel's key codes, from `linux/input-event-codes.h`.

use crate::Key::{self, *};

/// Runs of consecutive codes, each with its first.
#[rustfmt::skip]
const RUNS: [(u32, &[Key]); 11] = [
    (1, &[Escape, Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9, Key0, Minus, Equal, Backspace]),
    (15, &[Tab, Q, W, E, R, T, Y, U, I, O, P, LeftBracket, RightBracket, Enter]),
    (29, &[LeftControl, A, S, D, F, G, H, J, K, L, Semicolon, Apostrophe, GraveAccent]),
    (42, &[LeftShift, Backslash, Z, X, C, V, B, N, M, Comma, Period, Slash, RightShift, KpMultiply, LeftAlt, Space]),
    (59, &[F1, F2, F3, F4, F5, F6, F7, F8, F9, F10]),
    (71, &[Kp7, Kp8, Kp9, KpSubtract, Kp4, Kp5, Kp6, KpAdd, Kp1, Kp2, Kp3, Kp0, KpDecimal]),
    (87, &[F11, F12]),
    (96, &[KpEnter, RightControl, KpDivide]),
    (100, &[RightAlt]),
    (102, &[Home, Up, PageUp, Left, Right, End, Down, PageDown, Insert, Delete]),
    (119, &[Pause]),
];

/// Returns the key with this XKB key code, which is the kernel's plus 8. X11 and Wayland both use those.
pub(super) fn key_at(xkb_code: u32) -> Option<Key> {
    let code = xkb_code.checked_sub(8)?;
    RUNS.iter().find_map(|(first, keys)| keys.get(code.checked_sub(*first)? as usize).copied())
}
