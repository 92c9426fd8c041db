//! The images and sounds, which are embedded in the executable.

use actor_core::prelude::*;

pub const TILE: f32 = 16.0;

// Frame indices in the sprite sheet. The hero uses the first eight, and the level file gives the scenery's.
pub const SLIME: u32 = 8;
pub const COIN: u32 = 11;
pub const STEEL: u32 = 21;
pub const FLAG: u32 = 24;
pub const CUP: u32 = 27;

/// One frame of the sprite sheet, anchored at the middle of its bottom edge.
pub fn sprite(frame: u32) -> Sprite {
    let sheet = Image::from_png("sheet", include_bytes!("assets/sheet.png")).expect("a PNG file");
    Sprite::sheet(sheet.nearest(), 16, 16).frame(frame).anchor(vec2(0.5, 1.0))
}

pub fn blip(pitch: f32) -> Cue {
    Cue::play(Sound::from_bytes("blip", include_bytes!("assets/blip.wav"))).pitch(pitch)
}

pub fn tune() -> Cue {
    Cue::music(Sound::from_bytes("tune", include_bytes!("assets/tune.wav"))).volume(0.5)
}
