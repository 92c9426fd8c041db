//! The images and sounds.

use actor_core::prelude::*;

pub const TILE: f32 = 16.0;

// Frame indices in the sprite sheet. The hero uses the first eight, and the map has the scenery's.
pub const SLIME: u32 = 8;
pub const COIN: u32 = 11;
pub const STEEL: u32 = 21;
pub const FLAG: u32 = 24;
pub const CUP: u32 = 27;

/// One frame of the sprite sheet, anchored at the middle of its bottom edge.
pub fn sprite(frame: u32) -> Sprite {
    let sheet = Image::load("sheet.png").expect("the map has loaded it");
    Sprite::sheet(sheet.nearest(), 16, 16).frame(frame).anchor(vec2(0.5, 1.0))
}

fn sound(name: &str) -> Sound {
    Sound::load(name).expect("it is among the assets")
}

pub fn blip(pitch: f32) -> Cue {
    Cue::play(sound("blip.wav")).pitch(pitch)
}

pub fn tune() -> Cue {
    Cue::music(sound("tune.wav")).volume(0.5)
}
