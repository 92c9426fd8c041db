//! Small maps and files for the tests.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering};

use actor_core::prelude::*;
use actor_core::{Map, MapCell, Terrain, Tile, TileMap, Tileset};
use serde::{Deserialize, Serialize};

pub const FRAME: f32 = 1.0 / 60.0;

/// A new folder that has `tiles.png`, which is four tiles by two, of 16 pixels each.
pub struct Folder(pub PathBuf);

/// Each pixel tells where in the image it is.
pub fn texel(x: u32, y: u32) -> [u8; 4] {
    [4 * x as u8, 8 * y as u8, 200, 255]
}

impl Folder {
    pub fn new() -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let path = format!(
            "{}/maps/{}",
            env!("CARGO_TARGET_TMPDIR"),
            COUNT.fetch_add(1, Ordering::Relaxed)
        );
        _ = std::fs::remove_dir_all(&path);
        let (folder, mut file) = (Self(path.into()), Vec::new());
        let mut encoder = png::Encoder::new(&mut file, 64, 32);
        encoder.set_color(png::ColorType::Rgba);
        let pixels = Vec::from_iter((0..64 * 32).flat_map(|at| texel(at % 64, at / 64)));
        encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
        folder.write("tiles.png", file);
        folder
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, contents).unwrap();
        path
    }
}

pub const TILESET: &str = r#"<tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>"#;

/// A map of three cells by two. `attributes` come first, and so override the usual ones.
pub fn tmx(attributes: &str, body: &str) -> String {
    format!(
        "<?xml version=\"1.0\"?>\n<map {attributes} orientation=\"orthogonal\" width=\"3\" height=\"2\" tilewidth=\"16\" tileheight=\"16\">\n{body}\n</map>"
    )
}

pub fn layer(attributes: &str, csv: &str) -> String {
    format!(
        r#"<layer {attributes} name="ground" width="3" height="2"><data encoding="csv">{csv}</data></layer>"#
    )
}

pub fn load(text: &str) -> Result<Map, Error> {
    Map::load(Folder::new().write("map.tmx", text))
}

pub fn tiles_of(text: &str) -> TileMap {
    load(text).unwrap().tile_maps().remove(0)
}

#[track_caller]
pub fn assert_fails<T>(result: Result<T, Error>, parts: &[&str]) {
    let message = result.err().expect("it fails").to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{message}");
}

/// A map from a picture: `#` is a wall, `=` a plank, `/` a slope, `~` water, `m` mud and `.` a floor.
pub fn drawn(rows: &[&str]) -> TileMap {
    let pixels = Vec::from_iter((0..96 * 16).flat_map(|at| texel(at % 96 / 16, 0)));
    let slope =
        Collider::polygon([vec2(-8.0, 8.0), vec2(8.0, 8.0), vec2(8.0, -8.0)]).channel("wall");
    let tileset =
        Tileset::new(Image::from_rgba("drawn", 96, 16, &pixels).unwrap().nearest(), 16, 16)
            .solid([0], "wall")
            .one_way(1, &Collider::rect(16.0, 4.0).offset(vec2(0.0, -6.0)).channel("wall"))
            .collider(2, &slope)
            .solid([3], "water")
            .property(4, "cost", 5);
    let mut map = TileMap::new("drawn", &tileset, &["ground"]);
    for (y, row) in (0..).zip(rows) {
        for (x, letter) in (0..).zip(row.chars()) {
            map.set(MapCell::new(0, x, y), "#=/~m.".find(letter).map(|id| Tile::new(id as u32)))
                .unwrap();
        }
    }
    map
}

pub fn game_on(map: TileMap) -> (Game, Handle<Terrain>) {
    let game = Game::builder()
        .design_size(48.0, 32.0)
        .build(Level::new("test").actor(Terrain::new(map)))
        .unwrap();
    let terrain = game.world().find().unwrap();
    (game, terrain)
}

pub fn run(game: &mut Game, frames: usize) {
    for _ in 0..frames {
        game.step(FRAME).unwrap();
    }
}

/// It logs the cells that it meets.
#[derive(Actor, Clone, Default, Serialize, Deserialize)]
pub struct Probe {
    pub transform: Transform,
    pub hits: Vec<Hit>,
    pub overlaps: Vec<Option<MapCell>>,
    pub bumps: Vec<Option<MapCell>>,
}

#[behavior]
impl Probe {
    fn on_hit(&mut self, hit: Hit) {
        self.hits.push(hit);
    }

    fn on_overlap(&mut self, overlap: OverlapBegin) {
        self.overlaps.push(overlap.cell());
    }

    fn on_bumped(&mut self, bump: Bumped) {
        self.bumps.push(bump.cell());
    }
}

pub fn probe(x: f32, y: f32) -> Spawn<Probe> {
    Probe::default().at(vec2(x, y))
}

pub fn cell(x: i32, y: i32) -> MapCell {
    MapCell::new(0, x, y)
}
