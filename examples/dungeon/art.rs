//! The sprite sheet, which is embedded in the executable.

use actor_core::prelude::*;

/// The side of a sprite, and of a cell of the map.
pub const TILE: f32 = 32.0;

/// The frames of the sheet, in order.
#[derive(Clone, Copy)]
pub enum Art {
    Hero,
    Rat,
    Knight,
    Troll,
    Archer,
    Turret,
    Slime,
    Ghost,
    Ogre,
    Imp,
    Mimic,
    Chest,
    Floor,
    Wall,
    Door,
    Gate,
}

impl Art {
    pub fn sprite(self) -> Sprite {
        let sheet = Image::from_png("dungeon", include_bytes!("assets/sheet.png"));
        let sheet = sheet.expect("a PNG file").nearest();
        Sprite::sheet(sheet, 16, 16).frame(self as u32).size(TILE, TILE)
    }
}
