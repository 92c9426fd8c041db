//! Files that have been mutated at random either load and play, or give an error. `FUZZ_SEEDS` sets how many of each.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use actor_core::prelude::*;
use actor_core::{Atlas, DrawList, Map, Pathfinder, Rng};

use crate::support::*;
use crate::tiled::{GRIDS, encoded};

const NUMBERS: &[&str] = &[
    "0",
    "1",
    "2",
    "3",
    "17",
    "-1",
    "-17",
    "0.5",
    "1e-30",
    "1e9",
    "-1e9",
    "1e39",
    "NaN",
    "65535",
    "1048576",
    "2147483647",
    "-2147483648",
    "4294967295",
    "3221225474",
    "18446744073709551616",
];
const WORDS: &[&str] = &[
    "", "null", "Orc", "$shape", "$points", "é", "<", ">", "\"", "&", "[", "{", ",", "object",
    "class", "list",
];

/// Mostly by whole numbers and words, which is what gets past the parser.
fn mutate(text: &str, rng: &mut Rng) -> String {
    let characters = Vec::from_iter(text.chars());
    let is_word = |c: &char| c.is_alphanumeric() || "._-$".contains(*c);
    let mut pieces =
        Vec::from_iter(characters.chunk_by(|a, b| is_word(a) && is_word(b)).map(String::from_iter));
    for _ in 0..rng.range(1..4) {
        let numbers =
            Vec::from_iter((0..pieces.len()).filter(|&at| pieces[at].parse::<f64>().is_ok()));
        let (at, other) = (rng.range(0..pieces.len()), rng.range(0..pieces.len()));
        match rng.range(0..10) {
            0 => pieces[at] = pieces[other].clone(),
            1 => pieces[at] = (*rng.pick(WORDS).unwrap()).to_owned(),
            2 => {
                // Changing one character is what damages encoded data.
                let mut letters = Vec::from_iter(pieces[at].chars());
                let spot = rng.range(0..letters.len().max(1));
                letters
                    .splice(spot..letters.len().min(spot + 1), [char::from(rng.range(b'A'..b'z'))]);
                pieces[at] = String::from_iter(letters);
            }
            _ => pieces[*rng.pick(&numbers).unwrap()] = (*rng.pick(NUMBERS).unwrap()).to_owned(),
        }
    }
    pieces.concat()
}

fn fuzz(
    folder: &Folder,
    extension: &str,
    texts: &[String],
    play: impl Fn(&Path) -> Result<(), Error>,
) {
    let seeds = std::env::var("FUZZ_SEEDS").map_or(400, |text| text.parse().unwrap());
    for (index, text) in texts.iter().enumerate() {
        play(&folder.write(&format!("sound-{index}.{extension}"), text)).unwrap();
    }
    let mut played = 0;
    for seed in 0..seeds {
        let rng = &mut Rng::new(seed);
        let path =
            folder.write(&format!("{seed}.{extension}"), mutate(rng.pick(texts).unwrap(), rng));
        let outcome = catch_unwind(AssertUnwindSafe(|| play(&path)));
        played += u64::from(
            outcome.unwrap_or_else(|_| panic!("{} gives a panic", path.display())).is_ok(),
        );
        std::fs::remove_file(path).unwrap();
    }
    assert!((seeds / 10..seeds * 9 / 10).contains(&played), "{played} of {seeds} play");
}

fn play_map(path: &Path) -> Result<(), Error> {
    let map = Map::load(path)?;
    let mut game = Game::builder().design_size(48.0, 32.0).build(map.level()?)?;
    game.world_mut().spawn(
        probe(20.0, 10.0)
            .with(Collider::rect(6.0, 6.0).blocks("wall").blocks("rock"))
            .with(RigidBody::new()),
    );
    game.step(0.1)?;
    game.world().raycast_all(vec2(-5.0, -3.0), vec2(3.0, 2.0), f32::INFINITY, Filter::all());
    game.world().draw(&mut DrawList::new())?;
    game.pixels(12, 8)?;
    for tiles in map.tile_maps() {
        tiles.find_path(
            Pathfinder::new().max_cells(20),
            0,
            Vec2::ZERO,
            tiles.bounds().max,
            |cell| tiles.path_cost(cell, &["wall"]),
        );
    }
    game.load_from_str(&game.save_to_string()?)
}

#[test]
fn tiled_maps() {
    let tileset = r##"<tileset firstgid="1" tilewidth="16" tileheight="14" margin="1" spacing="1" objectalignment="top"><tileoffset x="1" y="2"/>
      <image source="tiles.png" trans="ff00ff"/><properties><property name="channel" value="wall"/></properties>
      <tile id="1" type="Orc"><animation><frame tileid="2" duration="100"/></animation><objectgroup>
       <object x="1" y="2" width="3" height="4" rotation="30"><ellipse/></object><object x="0" y="0"><polygon points="0,0 8,0 4,2 4,8"/></object>
      </objectgroup></tile></tileset>
      <tileset firstgid="9" tilerendersize="grid" fillmode="preserve-aspect-fit"><tile id="2" x="3" y="4" width="5" height="6"><image source="tiles.png"/></tile></tileset>"##;
    let rest = r#"<group offsetx="2" opacity="0.5" parallaxy="1"><imagelayer repeatx="1" repeaty="1" offsety="3"><image source="tiles.png"/></imagelayer>
      <objectgroup><object id="1" gid="2" x="4" y="5" width="16" height="16" rotation="10"><properties><property name="chief" type="object" value="1"/>
       <property name="route" type="object" value="2"/><property name="body.shape" value="$shape"/></properties></object>
       <object id="2" x="1" y="1"><polyline points="0,0 5,5"/></object><object id="3" gid="1" x="30" y="30" width="8" height="9"/></objectgroup></group>"#;
    let chunks = layer("", r#"<chunk x="-1" y="0" width="2" height="2">1,2,11,2147483650</chunk>"#);
    let texts = GRIDS.iter().zip(["zlib", "gzip", "zstd", ""].iter().cycle()).map(
        |((grid, _), compression)| {
            let data = encoded(compression, &[1, 2, 3, 0, 11, 2]);
            tmx(
                grid,
                &format!(r#"{tileset}<layer width="3" height="2">{data}</layer>{chunks}{rest}"#),
            )
        },
    );
    fuzz(&Folder::new(), "tmx", &Vec::from_iter(texts), play_map);
}

#[test]
fn ldtk_projects() {
    let folder = Folder::new();
    let background = r#""bgRelPath": "tiles.png", "__bgPos": {"cropRect": [0, 0, 9, 9], "scale": [2, 2], "topLeftPx": [1, 1]}, "worldY""#;
    let plain = crate::ldtk::project(&folder).replace("\"worldY\"", background);
    fuzz(
        &folder,
        "ldtk",
        &[plain.replace("\"__bgPos", "\"bgPos\": \"Repeat\", \"__bgPos"), plain],
        play_map,
    );
}

#[test]
fn aseprite_exports() {
    use crate::atlases::{export, tag};
    let texts =
        [export(true, &tag("pingpong", "")), export(false, &tag("reverse", r#", "repeat": "2""#))];
    fuzz(&Folder::new(), "json", &texts, |path| {
        let atlas = Atlas::load(path)?;
        let actor = probe(4.0, 4.0).with(atlas.sprite()).with(atlas.animation());
        let level = Level::new("stage")
            .actor(actor)
            .actor(probe(0.0, 0.0).with(atlas.slice_sprite("box")?));
        let mut game = Game::builder().design_size(12.0, 8.0).build(level)?;
        game.step(0.35)?;
        game.pixels(12, 8).map(drop)
    });
}
