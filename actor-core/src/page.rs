//! The functions of the web page, which `actor-core.js` defines. It is built only for a browser.
//!
//! On a page without them, miniquad's loader puts in functions that warn and return 0. So each is called only if
//! `is_current`, and otherwise the game is silent and has no storage.

#![allow(unsafe_code, reason = "Rust takes a foreign function's signature on trust")]
#![allow(dead_code, reason = "each feature uses only some of them")]

use std::sync::LazyLock;

// SAFETY: the page reads or writes only the stated number of items behind a pointer, and only during the call. The
// functions below pass pointers to slices of that length.
#[link(wasm_import_module = "env")]
unsafe extern "C" {
    safe fn actor_page_version() -> u32;
    safe fn actor_now() -> f64;

    // These four return the length of a text, -1 for none, or -2 minus the length of an error. `actor_take_text` copies it.
    safe fn actor_storage_keys() -> i32;
    safe fn actor_storage_read(key: *const u8, length: usize) -> i32;
    safe fn actor_storage_write(
        key: *const u8,
        length: usize,
        text: *const u8,
        text_length: usize,
    ) -> i32;
    safe fn actor_storage_remove(key: *const u8, length: usize) -> i32;
    safe fn actor_take_text(buffer: *mut u8, length: usize);

    safe fn actor_sound_load(
        sound: u32,
        name: *const u8,
        name_length: usize,
        file: *const u8,
        length: usize,
    );
    safe fn actor_sound_free(sound: u32);
    safe fn actor_voice_start(voice: u32, sound: u32, loops: bool, streams: bool);
    safe fn actor_voice_set(voice: u32, gain: f32, pan: f32, pitch: f32);
    safe fn actor_voice_stop(voice: u32);
    safe fn actor_voice_has_ended(voice: u32) -> bool;

    safe fn actor_read_pads(pads: *mut Pad, most: usize) -> usize;
    safe fn actor_set_text_entry(is_on: bool);
    safe fn actor_set_fullscreen(is_on: bool);
    safe fn actor_is_fullscreen() -> bool;
    safe fn actor_set_icon(rgba: *const u8, side: usize);
    safe fn actor_confirm_close();
    safe fn actor_is_closing() -> bool;
}

/// Whether the page has these functions.
pub(crate) fn is_current() -> bool {
    static VERSION: LazyLock<u32> = LazyLock::new(|| actor_page_version());
    *VERSION >= 2
}

pub(crate) fn seconds_since_1970() -> u64 {
    if is_current() { actor_now() as u64 } else { 0 }
}

type Answer = Result<Option<String>, String>;

fn answer(call: impl FnOnce() -> i32) -> Answer {
    if !is_current() {
        return Err("the page does not load today's actor-core.js".to_owned());
    }
    let text = |length: i32| {
        let mut bytes = vec![0; length as usize];
        actor_take_text(bytes.as_mut_ptr(), bytes.len());
        String::from_utf8_lossy(&bytes).into_owned()
    };
    match call() {
        -1 => Ok(None),
        length @ 0.. => Ok(Some(text(length))),
        code => Err(text(-2 - code)),
    }
}

/// The keys of the local storage, with `\0` between them.
pub(crate) fn stored_keys() -> Answer {
    answer(|| actor_storage_keys())
}

pub(crate) fn read_stored(key: &str) -> Answer {
    answer(|| actor_storage_read(key.as_ptr(), key.len()))
}

pub(crate) fn store(key: &str, text: &str) -> Answer {
    answer(|| actor_storage_write(key.as_ptr(), key.len(), text.as_ptr(), text.len()))
}

pub(crate) fn remove_stored(key: &str) -> Answer {
    answer(|| actor_storage_remove(key.as_ptr(), key.len()))
}

/// A gamepad in the standard mapping of the Gamepad API.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct Pad {
    pub index: f32,
    pub buttons: [f32; 16],
    pub axes: [f32; 4],
}

/// The page's functions that return no text. Having one shows that the page has them.
#[derive(Clone, Copy)]
pub(crate) struct Page(());

impl Page {
    pub fn get() -> Option<Self> {
        is_current().then_some(Self(()))
    }

    pub fn load_sound(self, sound: u32, name: &str, file: &[u8]) {
        actor_sound_load(sound, name.as_ptr(), name.len(), file.as_ptr(), file.len());
    }

    pub fn free_sound(self, sound: u32) {
        actor_sound_free(sound);
    }

    /// The voice is silent until it has been [set](Self::set_voice).
    pub fn start_voice(self, voice: u32, sound: u32, loops: bool, streams: bool) {
        actor_voice_start(voice, sound, loops, streams);
    }

    pub fn set_voice(self, voice: u32, gain: f32, pan: f32, pitch: f32) {
        actor_voice_set(voice, gain, pan, pitch);
    }

    pub fn stop_voice(self, voice: u32) {
        actor_voice_stop(voice);
    }

    pub fn has_voice_ended(self, voice: u32) -> bool {
        actor_voice_has_ended(voice)
    }

    pub fn pads(self) -> impl Iterator<Item = Pad> {
        let mut pads = [Pad::default(); 8];
        let count = actor_read_pads(pads.as_mut_ptr(), pads.len());
        pads.into_iter().take(count)
    }

    pub fn set_text_entry(self, is_on: bool) {
        actor_set_text_entry(is_on);
    }

    /// A browser allows it only just after a click or a key, so the page may have to wait for the next.
    pub fn set_fullscreen(self, is_on: bool) {
        actor_set_fullscreen(is_on);
    }

    /// Whether the canvas fills the screen, or is waiting to.
    pub fn is_fullscreen(self) -> bool {
        actor_is_fullscreen()
    }

    pub fn set_icon(self, rgba: &[u8; 64 * 64 * 4]) {
        actor_set_icon(rgba.as_ptr(), 64);
    }

    /// Has the browser ask the player before the page closes.
    pub fn confirm_close(self) {
        actor_confirm_close();
    }

    /// Whether the loss of focus that is being reported is that of a page which closes.
    pub fn is_closing(self) -> bool {
        actor_is_closing()
    }
}
