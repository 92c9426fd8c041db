//! Tiled's layers, tilesets and grids.

use std::io::Write;

use actor_core::prelude::*;
use actor_core::{Map, MapCell, Tile};
use base64::Engine as _;

use crate::support::*;

pub fn encoded(compression: &str, numbers: &[u32]) -> String {
    let (bytes, level) = (
        Vec::from_iter(numbers.iter().flat_map(|it| it.to_le_bytes())),
        flate2::Compression::fast(),
    );
    let mut packed = Vec::new();
    match compression {
        "zlib" => flate2::write::ZlibEncoder::new(&mut packed, level).write_all(&bytes).unwrap(),
        "gzip" => flate2::write::GzEncoder::new(&mut packed, level).write_all(&bytes).unwrap(),
        "zstd" => {
            packed = ruzstd::encoding::compress_to_vec(
                &bytes[..],
                ruzstd::encoding::CompressionLevel::Fastest,
            )
        }
        _ => packed = bytes,
    }
    let text = base64::engine::general_purpose::STANDARD.encode(packed);
    format!("<data encoding=\"base64\" compression=\"{compression}\">\n   {text}\n  </data>")
}

pub fn with_data(data: &str) -> String {
    tmx("", &format!(r#"{TILESET}<layer name="ground" width="3" height="2">{data}</layer>"#))
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let numbers = [1, 0, 8, 0x8000_0002, 0, 0x6000_0003];
    let csv = format!(
        "<data encoding=\"csv\">\r\n{}\r\n</data>",
        numbers.map(|it| it.to_string()).join(",\r\n")
    );
    let elements = format!(
        "<data>{}</data>",
        numbers.map(|it| format!(r#"<tile gid="{it}"/>"#)).concat().replace(r#"gid="0""#, "")
    );
    for data in ["", "zlib", "gzip", "zstd"]
        .map(|it| encoded(it, &numbers))
        .into_iter()
        .chain([csv, elements])
    {
        let expected = [
            (cell(0, 0), Tile::new(0)),
            (cell(2, 0), Tile::new(7)),
            (cell(0, 1), Tile::new(1).flip_x()),
            (cell(2, 1), Tile::new(2).transpose().flip_y()),
        ];
        assert_eq!(tiles_of(&with_data(&data)).tiles(0), expected, "{data}");
    }
}

#[test]
fn an_infinite_map_has_cells_on_every_side_of_the_origin() {
    let chunks = r#"<chunk x="-17" y="-1" width="2" height="1">1,2</chunk><chunk x="100000" y="32" width="1" height="1">3</chunk>"#;
    let map = tiles_of(&tmx(r#"infinite="1""#, &(TILESET.to_owned() + &layer("", chunks))));
    assert_eq!(
        map.tiles(0),
        [
            (cell(-17, -1), Tile::new(0)),
            (cell(-16, -1), Tile::new(1)),
            (cell(100_000, 32), Tile::new(2))
        ]
    );
    assert_eq!(map.bounds(), Rect::new(vec2(-32.0, -16.0) * 16.0, vec2(100_016.0, 48.0) * 16.0));
    assert_eq!(map.cell_at(0, vec2(-257.0, -0.5)), cell(-17, -1));
}

#[test]
fn external_tilesets_and_collections_have_their_shapes_classes_and_properties() {
    let folder = Folder::new();
    folder.write(
        "sets/rocks.tsx",
        r##"<tileset tilewidth="32" tileheight="32" columns="0"><tileoffset x="2" y="0"/>
        <tile id="5" class="boulder" x="16" y="0" width="32" height="32"><image source="..\tiles.png"/>
         <properties><property name="channel" value="rock"/><property name="glow" type="color" value="#80ff0000"/>
          <property name="note">two
lines &amp; more</property></properties>
         <objectgroup><object x="0" y="16" width="16" height="16"><ellipse/></object>
          <object x="24" y="0"><properties><property name="channel" value="thorn"/></properties><polyline points="0,0 0,32"/></object>
         </objectgroup></tile></tileset>"##,
    );
    let body = [
        TILESET,
        r#"<tileset firstgid="20" source="sets/rocks.tsx"/>"#,
        &layer("", "0,0,0,25,0,0"),
    ]
    .concat();
    let map = Map::load(folder.write("map.tmx", tmx("", &body))).unwrap().tile_maps().remove(0);
    let boulder = map.find_tile("boulder").unwrap();
    assert_eq!(
        (map.get(cell(0, 1)), boulder.id(), map.tile_class(boulder)),
        (Some(boulder), 24, "boulder")
    );
    assert_eq!(
        ["glow", "note", "none"].map(|it| map.tile_property(boulder, it)),
        [Some("#ff000080"), Some("two\nlines & more"), None]
    );

    let (game, _) = game_on(map);
    let distance = |channel| {
        game.world()
            .raycast(vec2(-10.0, 24.0), Vec2::X, 99.0, channel)
            .map(|hit| (hit.distance, hit.cell()))
    };
    assert_eq!(
        [distance("rock"), distance("thorn")],
        [Some((12.0, Some(cell(0, 1)))), Some((35.5, Some(cell(0, 1))))]
    );
    assert_eq!(
        game.pixels(48, 32).unwrap().as_chunks().0[2],
        texel(16, 0),
        "it stands on its cell, and reaches above it"
    );
}

#[test]
fn a_layer_with_a_channel_is_solid_and_so_are_the_shapes_of_one() {
    let channel = r#"<properties><property name="channel" value="wall"/></properties>"#;
    let tiles = layer(r#"visible="0""#, "0,0,4,0,0,0").replace("<data", &format!("{channel}<data"));
    let shapes = format!(
        r#"<objectgroup offsetx="1">{channel}<object x="10" y="20" width="8" height="4" rotation="90"/></objectgroup>"#
    );
    let (game, _) = game_on(tiles_of(&tmx("", &[TILESET, &tiles, &shapes].concat())));
    let hit = |y| {
        game.world()
            .raycast(vec2(0.0, y), Vec2::X, 99.0, "wall")
            .map(|hit| (hit.distance, hit.cell()))
    };
    assert_eq!(
        [hit(8.0), hit(24.0), hit(29.0)],
        [Some((32.0, Some(cell(2, 0)))), Some((7.0, None)), None]
    );
}

#[test]
fn a_transparent_colour_is_cut_out() {
    let (game, _) = game_on(tiles_of(&tmx(
        "",
        &(TILESET.replace("<image", r#"<image trans="0400c8""#) + &layer("", "1,0,0,0,0,0")),
    )));
    assert_eq!(
        game.pixels(48, 32).unwrap().as_chunks().0[..3],
        [texel(0, 0), [0, 0, 0, 255], texel(2, 0)]
    );
}

/// Each kind of grid, with the corners of the cells (1, 0), (0, 1) and (1, 1), for cells of 32 by 16.
pub const GRIDS: [(&str, [(f32, f32); 3]); 7] = [
    ("", [(32.0, 0.0), (0.0, 16.0), (32.0, 16.0)]),
    (r#"orientation="isometric""#, [(32.0, 8.0), (0.0, 8.0), (16.0, 16.0)]),
    (
        r#"orientation="staggered" staggeraxis="y" staggerindex="odd""#,
        [(32.0, 0.0), (16.0, 8.0), (48.0, 8.0)],
    ),
    (
        r#"orientation="staggered" staggeraxis="x" staggerindex="even""#,
        [(16.0, 0.0), (0.0, 24.0), (16.0, 16.0)],
    ),
    (
        r#"orientation="hexagonal" hexsidelength="8" staggeraxis="y" staggerindex="even""#,
        [(48.0, 0.0), (0.0, 12.0), (32.0, 12.0)],
    ),
    (
        r#"orientation="hexagonal" hexsidelength="16" staggeraxis="x" staggerindex="odd""#,
        [(24.0, 8.0), (0.0, 16.0), (24.0, 24.0)],
    ),
    (
        r#"orientation="hexagonal" hexsidelength="8" staggeraxis="y" staggerindex="odd""#,
        [(32.0, 0.0), (16.0, 12.0), (48.0, 12.0)],
    ),
];

pub fn grid_map(attributes: &str) -> actor_core::TileMap {
    let tileset = TILESET.replace("</tileset>", r#"<tile id="0"><properties><property name="channel" value="wall"/></properties></tile></tileset>"#);
    tiles_of(&tmx(
        &format!(r#"{attributes} tilewidth="32""#),
        &(tileset + &layer("", "0,0,0,0,0,0")),
    ))
}

#[test]
fn on_every_grid_a_point_is_in_the_cell_that_collides_there() {
    for (attributes, corners) in GRIDS {
        let mut map = grid_map(attributes);
        assert_eq!(
            [cell(1, 0), cell(0, 1), cell(1, 1)].map(|it| map.cell_bounds(it).min),
            corners.map(Vec2::from),
            "{attributes}"
        );
        for (x, y) in (-20..20).flat_map(|x| (-20..20).map(move |y| (x, y))) {
            map.set(MapCell::new(0, x, y), Some(Tile::new(0))).unwrap();
        }
        let (game, rng) = (game_on(map.clone()).0, &mut actor_core::Rng::new(1));
        for _ in 0..200 {
            let point = vec2(rng.range(-100.0..100.0), rng.range(-80.0..80.0));
            let inside = Vec::from_iter(
                game.world().raycast_all(point, Vec2::X, 0.0, "wall").iter().map(RayHit::cell),
            );
            assert_eq!(inside, [Some(map.cell_at(0, point))], "{attributes} at {point}");
        }
    }
}

#[test]
fn what_is_not_read_is_refused_with_what_to_do() {
    let folder = Folder::new();
    assert_fails(Map::load(folder.write("map.tmj", "{}")), &["map.tmj", "JSON", "Save As", "TMX"]);
    assert_fails(
        Map::load(folder.write("renamed.tmx", " {}")),
        &["renamed.tmx:1", "JSON", "Save As"],
    );
    assert_fails(Map::load(folder.write("all.world", "{}")), &["each of its .tmx maps"]);
    folder.write("set.tsj", "{}");
    let with_json_tileset = tmx("", r#"<tileset firstgid="1" source="set.tsj"/>"#);
    assert_fails(
        Map::load(folder.write("map.tmx", with_json_tileset)),
        &["map.tmx:3", "set.tsj:1", "open this tileset in Tiled"],
    );
    for (text, parts) in [
        (tmx(r#"orientation="oblique""#, ""), ["map.tmx:2", "oblique", "choose Orthogonal"]),
        (tmx("", &layer(r#"mode="multiply""#, "")), ["map.tmx:3", "multiply", "Normal or Add"]),
        (tmx("", &TILESET.replace(".png", ".jpg")), ["map.tmx:3", "tiles.jpg", "only PNG"]),
        (
            tmx("", &TILESET.replace("tiles.png", "tile.png")),
            ["map.tmx:3", "cannot read", "the nearest is `tiles.png`"],
        ),
        (
            tmx("", &TILESET.replace(r#"source="tiles.png""#, "")),
            ["map.tmx:3", "inside the file", "choose a PNG"],
        ),
        (
            with_data(r#"<data encoding="base64" compression="lzma">AAAA</data>"#),
            ["map.tmx:3", "lzma", "tile layer format"],
        ),
        (
            with_data(r#"<data encoding="csv">1,2,3,4,99,0</data>"#),
            ["in cell (1, 1)", "numbered 99", "red cross"],
        ),
        (
            with_data(r#"<data encoding="csv">1,2,3</data>"#),
            ["map.tmx:3", "6 cells", "there are 3"],
        ),
        (tmx(r#"tilewidth="1,5""#, ""), ["map.tmx:2", "`tilewidth`", "\"1,5\""]),
    ] {
        assert_fails(load(&text), &parts);
    }
}

#[test]
fn a_byte_order_mark_utf_16_and_a_doctype_change_nothing() {
    let text = with_data(r#"<data encoding="csv">1,0,0,0,0,2</data>"#)
        .replace("<map", "<!DOCTYPE map SYSTEM \"map.dtd\"><!-- é --><map");
    let utf_16 =
        Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
    for bytes in [format!("\u{feff}{text}").into_bytes(), utf_16] {
        assert_eq!(
            Map::load(Folder::new().write("MAP.TMX", bytes)).unwrap().tile_maps()[0].tiles(0).len(),
            2
        );
    }
}
