//! LDtk's projects.

use actor_core::prelude::*;
use actor_core::{Map, MapCell, Tile};

use crate::objects::{Mood, Orc, orcs};
use crate::support::*;

/// A layer of three cells by two. `contents` comes in place of one or more of its empty lists.
fn layer(name: &str, uid: u32, contents: &[(&str, String)]) -> String {
    let list = |key: &str| {
        format!(r#""{key}": [{}]"#, contents.iter().find(|it| it.0 == key).map_or("", |it| &it.1))
    };
    let lists =
        ["intGridCsv", "autoLayerTiles", "gridTiles", "entityInstances"].map(list).join(", ");
    format!(
        r#"{{"__identifier": "{name}", "__cWid": 3, "__cHei": 2, "__gridSize": 16, "__opacity": 1, "__pxTotalOffsetX": 0,
        "__pxTotalOffsetY": 0, "__tilesetDefUid": 9, "layerDefUid": {uid}, "visible": true, {lists}}}"#
    )
}

fn tile(x: i32, y: i32, id: u32, flips: u32) -> String {
    format!(
        r#"{{"px": [{x}, {y}], "t": {id}, "f": {flips}, "a": 1, "d": [{}]}}"#,
        y / 16 * 3 + x / 16
    )
}

fn entity(iid: &str, class: &str, fields: &[(&str, &str, &str)]) -> String {
    let field = |(name, kind, value): &(&str, &str, &str)| {
        format!(r#"{{"__identifier": "{name}", "__type": "{kind}", "__value": {value}}}"#)
    };
    format!(
        r#"{{"__identifier": "{class}", "iid": "{iid}", "px": [8, 16], "__pivot": [0.5, 1], "width": 16, "height": 8,
        "__tags": ["{iid}"], "fieldInstances": [{}]}}"#,
        Vec::from_iter(fields.iter().map(field)).join(", ")
    )
}

fn level(name: &str, x: i32, neighbour: &str, layers: &str) -> String {
    format!(
        r##"{{"identifier": "{name}", "iid": "{name}-id", "worldX": {x}, "worldY": 0, "pxWid": 48, "pxHei": 32, "__bgColor": "#ff0000",
        "externalRelPath": "world/{name}.ldtkl", "__neighbours": [{{"levelIid": "{neighbour}-id", "dir": "e"}}],
        "fieldInstances": [{{"__identifier": "music", "__type": "String", "__value": "drums"}}], "layerInstances": {layers}}}"##
    )
}

/// A project whose second level is in a file of its own.
pub fn project(folder: &Folder) -> String {
    let fields = [
        ("health__hp", "Float", "2.5"),
        ("mood", "LocalEnum.Mood", r#""Angry""#),
        ("motto", "String", "null"),
        ("color", "Color", r##""#0000ff""##),
        ("size", "String", r#""$size""#),
        ("route", "Array<Point>", r#"[{"cx": 1, "cy": 0}, null]"#),
        ("chief", "EntityRef", r#"{"entityIid": "far", "levelIid": "Cave-id"}"#),
    ];
    let layers = [
        layer("Entities", 1, &[("entityInstances", entity("near", "Orc", &fields))]),
        layer(
            "Decor",
            2,
            &[(
                "gridTiles",
                [tile(32, 0, 1, 1), tile(32, 16, 2, 0), tile(32, 16, 3, 0)].join(", "),
            )],
        ),
        layer(
            "Walls",
            3,
            &[("intGridCsv", "0,0,0,1,2,0".into()), ("autoLayerTiles", tile(0, 16, 5, 0))],
        ),
    ];
    let cave = [
        layer("Entities", 1, &[("entityInstances", entity("far", "Orc", &[]))]),
        layer("Walls", 3, &[("intGridCsv", "3,0,0,0,0,0".into())]),
    ];
    folder.write("world/Cave.ldtkl", level("Cave", 48, "Field", &format!("[{}]", cave.join(", "))));
    format!(
        r#"{{"worldLayout": "Free", "defs": {{"layers": [{{"uid": 2, "identifier": "Decor", "parallaxFactorX": 0}},
          {{"uid": 3, "identifier": "Walls", "intGridValues": [{{"value": 1, "identifier": "rock"}},
            {{"value": 2, "identifier": "ledge_one_way"}}, {{"value": 3, "identifier": null}}]}}],
         "tilesets": [{{"uid": 8, "identifier": "Icons", "relPath": null, "__cWid": 2, "__cHei": 2, "tileGridSize": 16, "spacing": 0, "padding": 0}},
          {{"uid": 9, "identifier": "Tiles", "relPath": "tiles.png", "__cWid": 4, "__cHei": 2, "tileGridSize": 16, "spacing": 0, "padding": 0,
           "customData": [{{"tileId": 1, "data": "hot"}}], "enumTags": [{{"enumValueId": "Lava", "tileIds": [1]}}]}}]}},
        "levels": [{}, {}]}}"#,
        level("Field", 0, "Cave", &format!("[{}]", layers.join(", "))),
        level("Cave", 48, "Field", "null"),
    )
}

fn load_with(from: &str, to: &str) -> Result<Map, Error> {
    let folder = Folder::new();
    Map::load(folder.write("world.ldtk", project(&folder).replace(from, to)))
}

fn world() -> Map {
    load_with("Free", "Free").unwrap()
}

#[test]
fn an_int_grid_collides_by_its_names_and_its_tiles_go_with_its_cells() {
    let (mut game, terrain) = game_on(world().area("Field").unwrap().tile_maps().remove(0));
    let below = |game: &Game, x, channel| {
        game.world().raycast(vec2(x, 0.0), Vec2::Y, 99.0, channel).and_then(|hit| hit.piece)
    };
    assert!(below(&game, 8.0, "rock").is_some_and(|piece| !piece.is_one_way()));
    assert!(below(&game, 24.0, "ledge_one_way").is_some_and(|piece| piece.is_one_way()));

    let pixel =
        |game: &Game, x: usize, y: usize| game.pixels(48, 32).unwrap().as_chunks().0[y * 48 + x];
    assert_eq!(
        [(0, 16), (32, 0), (32, 16)].map(|(x, y)| pixel(&game, x, y)),
        [texel(16, 16), texel(31, 0), texel(48, 0)]
    );
    let map = &mut game.world_mut()[terrain].map;
    let (rock, lava) = (
        map.get(cell(0, 1)).unwrap(),
        map.get(MapCell::new(map.find_layer("Decor").unwrap(), 2, 0)).unwrap(),
    );
    assert_eq!(
        (map.tile_class(rock), map.tile_property(rock, "value"), lava),
        ("rock", Some("1"), Tile::new(5).flip_x())
    );
    assert_eq!(
        (map.tile_property(lava, "data"), map.tile_property(lava, "Lava")),
        (Some("hot"), Some("true"))
    );
    assert_eq!((map.property("music"), map.background()), (Some("drums"), Some(Color::RED)));

    map.set(cell(0, 1), None).unwrap();
    assert_eq!((below(&game, 8.0, "rock"), pixel(&game, 0, 16)), (None, [0, 0, 0, 255]));
}

#[test]
fn entities_are_actors_and_a_reference_reaches_another_level_of_the_whole_world() {
    let game = Game::new(world().level().unwrap()).unwrap();
    let [(near, orc), (far, other)] = Vec::from_iter(game.world().iter::<Orc>())[..] else {
        panic!("there are two")
    };
    assert_eq!(
        (orc.transform.position, other.transform.position, orc.chief),
        (vec2(8.0, 16.0), vec2(56.0, 16.0), far)
    );
    assert_eq!(
        (orc.health.hp, orc.mood, &*orc.motto, orc.color),
        (2.5, Mood::Angry, "", Color::BLUE)
    );
    assert_eq!((orc.size, &orc.route[..]), (vec2(16.0, 8.0), &[vec2(24.0, 8.0)][..]));
    assert!(game.world().has_tag(near, "near"));
    assert_eq!(orcs(world().area("Field").unwrap().level().unwrap())[0].chief, Handle::default());
}

#[test]
fn a_neighbour_streams_in_beside_its_level() {
    let field = world().area("Field").unwrap();
    let [cave] = &field.neighbors()[..] else { panic!("it has one") };
    assert_eq!(
        (cave.name(), cave.bounds()),
        ("Cave", Rect::new(vec2(48.0, 0.0), vec2(96.0, 32.0)))
    );
    let mut game = Game::new(field.level().unwrap()).unwrap();
    game.world_mut().stream_in(cave.level().unwrap());
    game.load_from_str(&game.save_to_string().unwrap()).unwrap();
    assert_eq!(
        game.world().raycast(vec2(0.0, 8.0), Vec2::X, 99.0, "Walls").map(|hit| hit.distance),
        Some(48.0)
    );
    assert_eq!(game.world().level_files().len(), 2, "the external level is watched too");

    let stacked = load_with("Free", "LinearVertical").unwrap();
    assert_eq!(
        Vec::from_iter(stacked.areas().iter().map(|it| it.bounds().min)),
        [Vec2::ZERO, vec2(0.0, 32.0)]
    );
}

#[test]
fn a_mistake_names_the_file_the_level_and_what_to_do() {
    assert_fails(world().area("cave"), &["world.ldtk has no area \"cave\"", "Field", "Cave"]);
    let place = r#"world.ldtk: in the level "Field", the entity Orc at (8, 16), in `mod`"#;
    assert_fails(
        load_with("\"mood\"", "\"mod\"").unwrap().level(),
        &[place, "the nearest is `mood`"],
    );
    assert_fails(
        load_with("tiles.png", "tiles.aseprite"),
        &["in the layer \"Walls\"", "the tileset \"Tiles\"", "export"],
    );
    assert_fails(
        load_with("\"__tilesetDefUid\": 9", "\"__tilesetDefUid\": 8"),
        &["\"Icons\"", "choose a PNG file"],
    );
    assert_fails(
        load_with("world/Cave", "world/Cove"),
        &["Cove.ldtkl", "the nearest is `Cave.ldtkl`"],
    );
    assert_fails(
        load_with("\"iid\"", "\"uid\""),
        &["world.ldtk", "missing field `iid`", "line", "newer"],
    );
    assert_fails(Map::load(Folder::new().write("Cave.ldtkl", "{}")), &["load the .ldtk file"]);
}

#[test]
fn a_value_that_was_set_in_play_is_still_that_value_after_a_tileset_has_grown() {
    let folder = Folder::new();
    let path = folder.write("world.ldtk", project(&folder));
    let kept = Map::load(&path).unwrap().area("Field").unwrap();
    let mut game = Game::new(kept.level().unwrap()).unwrap();
    let terrain = game.world().find::<actor_core::Terrain>().unwrap();
    let map = &mut game.world_mut()[terrain].map;
    map.set(cell(0, 0), map.find_tile("rock")).unwrap();
    let save = game.save_to_string().unwrap();

    folder.write(
        "world.ldtk",
        project(&folder).replace("\"__cWid\": 2", "\"__cWid\": 20").replace("drums", "flute"),
    );
    game.world_mut().reload_level().unwrap();
    game.load_from_str(&save).unwrap();
    assert_eq!(game.world().raycast(vec2(8.0, -4.0), Vec2::Y, 99.0, "rock").unwrap().distance, 4.0);

    // A `Map` from before the edit gives tiles that catch up.
    let (mut late, terrain) = game_on(kept.tile_maps().remove(0));
    run(&mut late, 1);
    assert_eq!(late.world()[terrain].map.property("music"), Some("flute"));
}

#[test]
fn a_tile_that_is_off_the_grid_is_in_its_cell_all_the_same() {
    let map = load_with("[32, 0]", "[34, 0]").unwrap().tile_maps().remove(0);
    let (mut game, terrain) = game_on(map);
    let pixels = |game: &Game| [33, 34].map(|x| game.pixels(48, 32).unwrap().as_chunks::<4>().0[x]);
    assert_eq!(pixels(&game), [[0, 0, 0, 255], texel(31, 0)]);
    game.world_mut()[terrain].map.set(MapCell::new(1, 2, 0), Some(Tile::new(4))).unwrap();
    assert_eq!(pixels(&game), [texel(1, 0), texel(2, 0)]);
}
