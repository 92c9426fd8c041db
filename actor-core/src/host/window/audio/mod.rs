//! Audio: the `mixer` decides what plays and how loud, the same everywhere, and an `Output` makes the sound.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod decoder;
#[cfg(not(target_family = "wasm"))]
mod device;
mod mixer;

#[cfg(target_family = "wasm")]
pub(super) type AudioPlayer = mixer::Mixer<browser::WebAudio>;
#[cfg(not(target_family = "wasm"))]
pub(super) type AudioPlayer = mixer::Mixer<device::Device>;
