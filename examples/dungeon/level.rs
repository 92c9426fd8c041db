//! The map, and the checked level that is made from it.

use actor_core::prelude::*;
use serde::{Deserialize, Serialize};

use super::art::{Art, TILE};
use super::enemies::{Archer, Ghost, Imp, Knight, Mimic, Ogre, Rat, Slime, Troll, Turret};
use super::hero::Hero;
use super::hud::Hud;
use super::props::{Door, Lever};

const MAP: [&str; 16] = [
    "#########################",
    "#.......#.......#.......#",
    "#.....r.#.i...t.#....g..#",
    "#.......#.......#.......#",
    "#.......#.......#..#....#",
    "#..##...#.......#.......#",
    "#..##.s.#.....a.#.......#",
    "#.......#....o..#.......#",
    "#.......D.......G....T..#",
    "#.......#.......#.......#",
    "#.......#.......#.......#",
    "#.@.....#.....k.#..#....#",
    "#.......#.......#.......#",
    "#.....r.#...L...#.....m.#",
    "#.......#.......#.......#",
    "#########################",
];

/// The middle of the map's top left cell. The display has the strip above it.
const CORNER: Vec2 = vec2(16.0, 64.0);

/// The y of the row that has both doorways.
pub const AISLE: f32 = CORNER.y + 8.0 * TILE;

/// Each cell's symbol and position.
fn cells() -> impl Iterator<Item = (char, Vec2)> {
    MAP.iter().zip(0..).flat_map(|(row, y)| {
        row.chars().zip(0..).map(move |(cell, x)| (cell, CORNER + vec2(x as f32, y as f32) * TILE))
    })
}

fn place_of(symbol: char) -> Vec2 {
    cells().find(|&(cell, _)| cell == symbol).expect("the symbol is on the map").1
}

fn all<A: Actor + Default>(symbol: char) -> Vec<Spawn<A>> {
    cells().filter(|&(cell, _)| cell == symbol).map(|(_, at)| A::default().at(at)).collect()
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Tile {
    transform: Transform,
}

fn tile((cell, at): (char, Vec2)) -> Spawn<Tile> {
    let tile = Tile::default().at(at);
    match cell {
        '#' => tile.with(Art::Wall.sprite()).with(Collider::rect(TILE, TILE).channel("wall")),
        _ => tile.with(Art::Floor.sprite()),
    }
}

#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(game_mode)]
struct Rules;

#[behavior]
impl Rules {
    fn begin_play(this: &mut Live<Self>) {
        this.world.camera_mut().background = Color::hex(0x1a1626);
    }

    fn tick(this: &mut Live<Self>) {
        if this.world.input().pressed("restart") {
            this.world.open(dungeon());
        }
    }
}

/// The display must find a hero and the lever a gate, so this would not compile without them.
#[derive(Level)]
#[level(name = "dungeon")]
struct Dungeon {
    #[mode]
    rules: Rules,
    tiles: Vec<Spawn<Tile>>,
    doors: Vec<Spawn<Door>>,
    #[tags("gate")]
    gate: Spawn<Door>,
    levers: Vec<Spawn<Lever>>,
    rats: Vec<Spawn<Rat>>,
    slimes: Vec<Spawn<Slime>>,
    imps: Vec<Spawn<Imp>>,
    knights: Vec<Spawn<Knight>>,
    ogres: Vec<Spawn<Ogre>>,
    archers: Vec<Spawn<Archer>>,
    turrets: Vec<Spawn<Turret>>,
    ghosts: Vec<Spawn<Ghost>>,
    trolls: Vec<Spawn<Troll>>,
    mimics: Vec<Spawn<Mimic>>,
    hero: Spawn<Hero>,
    hud: Hud,
}

pub fn dungeon() -> Level {
    Dungeon {
        rules: Rules,
        tiles: cells().map(tile).collect(),
        doors: all('D'),
        gate: Door::gate().at(place_of('G')),
        levers: all('L'),
        rats: all('r'),
        slimes: all('s'),
        imps: all('i'),
        knights: all('k'),
        ogres: all('o'),
        archers: all('a'),
        turrets: all('t'),
        ghosts: all('g'),
        trolls: all('T'),
        mimics: all('m'),
        hero: Hero::default().at(place_of('@')),
        hud: Hud::default(),
    }
    .into()
}
