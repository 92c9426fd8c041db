//! Builds the level from a map with one character for each tile.

use actor_core::prelude::*;

use super::assets::*;
use super::hero::Player;
use super::props::{Checkpoint, Coin, Ferry, Goal, Slime, Tile};
use super::rules::Rules;

const MAP: &str = include_str!("assets/meadow.txt");
pub const BOUNDS: Rect = Rect { min: Vec2::ZERO, max: vec2(96.0 * TILE, 15.0 * TILE) };

pub fn meadow() -> Level {
    let rows: Vec<&[u8]> = MAP.lines().map(str::as_bytes).collect();
    let mut level = Level::new("meadow").actor(Player);
    for (y, row) in rows.iter().enumerate() {
        for (x, &symbol) in row.iter().enumerate() {
            let above = y.checked_sub(1).and_then(|y| rows[y].get(x)).copied();
            // The middle of the tile's lower edge, which is where things stand.
            let at = vec2(x as f32 + 0.5, y as f32 + 1.0) * TILE;
            level = place(level, symbol, above, at);
        }
    }
    level
}

fn place(level: Level, symbol: u8, above: Option<u8>, at: Vec2) -> Level {
    let tile = |frame, flip_x| {
        let mut sprite = sprite(frame);
        sprite.flip_x = flip_x;
        Tile::from(sprite).at(at)
    };
    let block = |height| Collider::rect(TILE, height).offset(vec2(0.0, height / 2.0 - TILE));
    let wedge = |high| Collider::polygon([vec2(-8.0, 0.0), vec2(8.0, 0.0), vec2(high, -TILE)]);
    match symbol {
        b'#' => {
            let frame = match above {
                Some(b'#') => DIRT,
                Some(b'/' | b'\\') => UNDER_SLOPE,
                _ => GRASS,
            };
            level.actor(tile(frame, above == Some(b'\\')).with(block(TILE).channel("ground")))
        }
        b'/' => level.actor(tile(SLOPE, false).with(wedge(8.0).channel("ground"))),
        b'\\' => level.actor(tile(SLOPE, true).with(wedge(-8.0).channel("ground"))),
        b'=' => level.actor(tile(PLANK, false).with(block(4.0).channel("plank")).with(OneWay)),
        b'b' => level.actor(tile(BUSH, false)),
        b'c' => level.actor(Tile::from(sprite(CLOUD).size(48.0, 48.0).layer(-1)).at(at)),
        b'M' => level.actor(Ferry::between(at, at + vec2(7.0 * TILE, 0.0))),
        b'o' => level.actor(Coin::default().at(at)),
        b'e' => level.actor(Slime::default().at(at)),
        b'F' => level.actor(Checkpoint::default().at(at)),
        b'G' => level.actor(Goal::default().at(at)),
        b'H' => level.mode(Rules::starting_at(at)),
        _ => level,
    }
}
