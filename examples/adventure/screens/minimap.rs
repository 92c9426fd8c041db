//! A map of the rooms that the hero has been in, with a pixel for each cell.

use std::collections::BTreeSet;

use actor_core::prelude::*;
use actor_core::{MapCell, TileMap};
use serde::{Deserialize, Serialize};

use super::super::art::{CELL, HUD, panel};
use super::super::hero::Hero;
use super::super::rooms::Room;

const WINDOW: Rect = Rect { min: vec2(269.0, 7.0), max: vec2(313.0, 37.0) };

#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(tick_when_paused)]
pub struct Minimap {
    transform: Transform,
    #[find]
    hero: Handle<Hero>,
    #[component(panel().size(WINDOW.size().x + 8.0, WINDOW.size().y + 8.0).offset(WINDOW.center()))]
    frame: Sprite,
    explored: BTreeSet<Handle<Room>>,
    /// It is painted from the rest, so a save leaves it out.
    #[serde(skip)]
    image: Option<Image>,
}

/// The property `minimap` of the topmost tile that has one.
fn color_at(map: &TileMap, x: i32, y: i32) -> Option<[u8; 4]> {
    let mut tiles =
        (0..map.layers().len()).rev().filter_map(|layer| map.get(MapCell::new(layer, x, y)));
    let color = tiles.find_map(|tile| map.tile_property(tile, "minimap"))?;
    u32::from_str_radix(color.strip_prefix('#')?, 16).ok().map(u32::to_be_bytes)
}

#[behavior]
impl Minimap {
    fn tick(this: &mut Live<Self>) -> Result<(), Error> {
        let Hero { room, terrain, .. } = this.world[this.hero];
        if this.image.is_some() && this.explored.contains(&room) {
            return Ok(());
        }
        this.explored.insert(room);
        let map = &this.world[terrain].map;
        let size = (map.bounds().max / CELL).as_ivec2();
        let image = Image::from_rgba(
            "minimap",
            size.x as u32,
            size.y as u32,
            &vec![0; 4 * size.element_product() as usize],
        )?;
        image.edit(|pixels| {
            pixels.fill([0; 4]);
            for Rect { min, max } in
                this.explored.iter().filter_map(|&room| this.world.get(room)).map(Room::bounds)
            {
                let [min, max] =
                    [min, max].map(|corner| (corner.max(Vec2::ZERO) / CELL).as_ivec2().min(size));
                for (x, y) in (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| (x, y))) {
                    pixels[(y * size.x + x) as usize] = color_at(map, x, y).unwrap_or_default();
                }
            }
        })?;
        this.image = Some(image.nearest());
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, world: &World) -> Option<()> {
        let (image, hero) = (self.image?, world.get(self.hero)?);
        let whole = Rect::new(Vec2::ZERO, image.size());
        canvas.set_space(Space::Screen);
        canvas.set_layer(HUD + 1);
        canvas.set_interpolation(false);
        canvas.set_clip(Some(WINDOW));
        canvas.image(
            WINDOW.center() - (hero.center() / CELL).floor(),
            whole,
            image,
            whole,
            Color::WHITE,
        );
        canvas.rect(WINDOW.center() + 0.5, Vec2::splat(3.0), Color::hex(0x1f1830));
        canvas.rect(WINDOW.center() + 0.5, Vec2::ONE, Color::WHITE);
        Some(())
    }
}
