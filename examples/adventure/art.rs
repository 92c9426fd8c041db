//! The sprite sheets, and the layers that things are drawn on.

use actor_core::prelude::*;
use actor_core::{Atlas, Blend};

pub const CELL: f32 = 16.0;

/// The map's flat layers are below this, and its props are sorted with the characters on layer 0.
pub const FLOOR: i32 = -1;
pub const GLOOM: i32 = 5;
pub const LIGHT: i32 = 6;
pub const HUD: i32 = 10;

pub fn atlas(name: &str) -> Atlas {
    Atlas::load(format!("{name}.json")).unwrap_or_else(|error| panic!("{error}"))
}

/// A sprite that stands on its actor, behind whatever is further south.
pub fn figure(name: &str) -> Sprite {
    atlas(name).sprite().anchor(vec2(0.5, 1.0)).y_sort()
}

/// Some of the items' clips, of which the first plays.
pub fn item(tags: &[&str]) -> Animation {
    let clip = |tag| atlas("items").clip(tag).unwrap_or_else(|error| panic!("{error}"));
    tags.iter().fold(Animation::new(), |animation, tag| animation.clip(tag, clip(tag)))
}

/// The first frame of an item, on the screen.
pub fn icon(tag: &str) -> Sprite {
    let frames = atlas("items").clip(tag).unwrap_or_else(|error| panic!("{error}"));
    atlas("items").sprite().frame(frames.frames()[0]).on_screen().layer(HUD)
}

pub fn panel() -> Sprite {
    atlas("ui")
        .slice_sprite("panel")
        .unwrap_or_else(|error| panic!("{error}"))
        .on_screen()
        .layer(HUD)
}

pub fn glow(size: f32, color: Color) -> Sprite {
    let image = Image::load("glow.png").unwrap_or_else(|error| panic!("{error}"));
    Sprite::new(image).size(size, size).color(color).blend(Blend::Additive).layer(LIGHT)
}

/// The box that something stands in.
pub fn feet(width: f32, height: f32) -> Collider {
    Collider::rect(width, height).offset(vec2(0.0, -height / 2.0))
}
