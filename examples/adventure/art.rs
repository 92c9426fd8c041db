//! The pictures and sounds, the look of the menus, and the layers that things are drawn on.

use actor_core::prelude::*;
use actor_core::ui::Theme;
use actor_core::{Atlas, BlendMode};
use serde::{Deserialize, Serialize};

pub const CELL: f32 = 16.0;

/// The map's flat layers are below this, and its props are sorted with the characters on layer 0.
pub const FLOOR: i32 = -1;
pub const GLOOM: i32 = 5;
pub const LIGHT: i32 = 6;
pub const HUD: i32 = 10;
pub const CURTAIN: i32 = 2000;

pub const GOLD: Color = Color::hex(0xffc850);
pub const MUTED: Color = Color::hex(0xa59cc0);
pub const SHADE: Color = Color::hex(0x140e22);

pub fn theme() -> Result<Theme, Error> {
    let skin = |name| atlas("ui").slice_sprite(name).map(Into::into);
    let mut theme = Theme::default();
    theme.fonts = vec![Font::load("font.ttf")?.into()];
    theme.text_size = 10.0;
    theme.text = Color::hex(0xfff4dc);
    theme.muted = MUTED;
    theme.accent = GOLD;
    theme.track = SHADE;
    theme.outline = Some((1.0, SHADE));
    theme.gap = 2.0;
    theme.panel_padding = 9.0;
    theme.control_padding = vec2(6.0, 1.0);
    theme.panel = skin("panel")?;
    theme.control = skin("button")?;
    theme.focused = skin("button_focused")?;
    theme.field = skin("field")?;
    theme.move_sound = Some(sound("move.wav"));
    theme.accept_sound = Some(sound("accept.wav"));
    Ok(theme)
}

pub fn sound(name: &str) -> Sound {
    Sound::load(format!("sounds/{name}")).unwrap_or_else(|error| panic!("{error}"))
}

pub fn picture(name: &str) -> Sprite {
    Sprite::new(Image::load(name).unwrap_or_else(|error| panic!("{error}")).nearest())
}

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

/// The frames of `icons.png`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Icon {
    Heart,
    NoHeart,
    Gem,
    Key,
    Sword,
    Lantern,
}

pub fn icon(icon: Icon) -> Sprite {
    Sprite::sheet(picture("icons.png").image, 14, 14).frame(icon as u32)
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
    Sprite::new(image).size(size, size).color(color).blend(BlendMode::Additive).layer(LIGHT)
}

/// The box that something stands in.
pub fn feet(width: f32, height: f32) -> Collider {
    Collider::rect(width, height).offset(vec2(0.0, -height / 2.0))
}
