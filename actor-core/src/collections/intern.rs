//! Interning of strings.

use std::sync::{Mutex, PoisonError};

use super::static_map::{StaticMap, static_map};

/// Returns a copy of `text` that lives as long as the program. Equal texts share one.
pub(crate) fn intern(text: &str) -> &'static str {
    static TEXTS: Mutex<StaticMap<&'static str, ()>> = Mutex::new(static_map());
    let mut texts = TEXTS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((known, ())) = texts.get_key_value(text) {
        return known;
    }
    let copy = text.to_owned().leak();
    texts.insert(copy, ());
    copy
}
