//! Prints panics to a browser's console. There is no standard error there, so the default hook prints nothing.

use std::panic;
use std::sync::Once;

/// Installs the panic hook, once. It is done as a game is built, because the first level's hooks run then.
pub(super) fn print_to_console() {
    static INSTALLED: Once = Once::new();
    static PRINTED: Once = Once::new();
    INSTALLED.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            // A panic does not unwind here, so every later event panics on the borrows that the first one left.
            PRINTED.call_once(|| miniquad::error!("{}", info.to_string().replace('\0', "")));
            previous(info);
        }));
    });
}
