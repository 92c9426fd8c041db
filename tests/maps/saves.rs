//! A map in snapshots, saves and checksums, and while its file is edited.

use actor_core::prelude::*;
use actor_core::{Map, Terrain, Tile};

use crate::support::*;

const SOLID: &str = r#"<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/>
<properties><property name="channel" value="wall"/></properties></tileset>"#;

fn first_wall(game: &Game) -> Option<i32> {
    Some(game.world().raycast(vec2(-5.0, 8.0), Vec2::X, 99.0, "wall")?.cell()?.x)
}

fn dig(game: &mut Game, x: i32) {
    let terrain = game.world().find::<Terrain>().unwrap();
    game.world_mut()[terrain].map.set(cell(x, 0), None).unwrap();
}

#[test]
fn a_restore_brings_back_the_cells_and_their_collision() {
    let (mut game, terrain) = game_on(drawn(&["###"]));
    let (before, checksum) = (game.snapshot().unwrap(), game.checksum().unwrap());
    dig(&mut game, 0);
    assert!(first_wall(&game) == Some(1) && game.checksum().unwrap() != checksum);
    let after = game.snapshot().unwrap();
    game.restore(&before);
    assert_eq!((first_wall(&game), game.checksum().unwrap()), (Some(0), checksum));
    game.restore(&after);
    assert_eq!(first_wall(&game), Some(1));

    // Equal maps are equal whatever their history.
    game.world_mut()[terrain].map.set(cell(0, 0), Some(Tile::new(0))).unwrap();
    assert_eq!(game.checksum().unwrap(), checksum);
}

#[test]
fn a_save_of_a_large_map_holds_its_name_and_the_changed_cells() {
    let cells = vec!["1"; 300 * 300].join(",");
    let map = load(&tmx(
        r#"width="300" height="300""#,
        &(SOLID.to_owned() + &layer(r#"width="300" height="300""#, &cells)),
    ))
    .unwrap();
    let mut game = Game::new(map.level().unwrap()).unwrap();
    dig(&mut game, 0);
    let terrain = game.world().find::<Terrain>().unwrap();
    game.world_mut()[terrain].map.layers_mut()[0].opacity = 0.5;
    let save = game.save_to_string().unwrap();
    assert!(save.len() < 3000 && save.contains("map.tmx"), "{save}");

    let mut other = Game::new(Level::new("empty")).unwrap();
    other.load_from_str(&save).unwrap();
    assert_eq!(
        (first_wall(&other), other.checksum().unwrap()),
        (Some(1), game.checksum().unwrap())
    );
    assert_eq!(other.world()[terrain].map.layers()[0].opacity, 0.5);
}

#[test]
fn changes_carry_over_to_an_edited_file_and_a_broken_edit_changes_nothing() {
    let folder = Folder::new();
    let path = folder.write("map.tmx", tmx("", &(SOLID.to_owned() + &layer("", "1,1,1,0,0,0"))));
    let mut game =
        Game::new(Map::load(&path).unwrap().level().unwrap().actor(probe(0.0, 0.0))).unwrap();
    assert_eq!(game.world().level_files(), [path]);
    dig(&mut game, 0);
    let save = game.save_to_string().unwrap();

    folder.write("map.tmx", "<map");
    assert_fails(game.world_mut().reload_level(), &["map.tmx:1"]);
    run(&mut game, 1);
    assert_eq!(first_wall(&game), Some(1));

    // The second wall goes, and a layer comes before this one.
    folder.write(
        "map.tmx",
        tmx(
            "",
            &[SOLID, &layer(r#"name="sky""#, "0,0,0,0,0,0"), &layer("", "1,0,1,0,0,0")].concat(),
        ),
    );
    game.world_mut().reload_level().unwrap();
    run(&mut game, 1);
    assert_eq!(
        (first_wall(&game), game.world().iter::<Probe>().count()),
        (Some(0), 1),
        "the level starts again"
    );
    game.load_from_str(&save).unwrap();
    assert_eq!(first_wall(&game), Some(2));
}

#[test]
fn a_released_map_is_read_again_for_a_game_that_still_has_it() {
    let map = load(&tmx("", &(SOLID.to_owned() + &layer("", "1,1,1,0,0,0")))).unwrap();
    let (mut game, _) = game_on(map.tile_maps().remove(0));
    dig(&mut game, 0);
    let picture = game.pixels(48, 32).unwrap();
    map.release();
    run(&mut game, 2);
    assert!(first_wall(&game) == Some(1) && game.pixels(48, 32).unwrap() == picture);
}

#[test]
fn the_fields_that_are_new_since_release_1_leave_a_binary_format_as_it_was() {
    let (game, _) = game_on(drawn(&[]));
    let sprite = Sprite::new(Image::from_rgba("dot", 1, 1, &[255; 4]).unwrap());
    let hit =
        Hit::new(ActorId::default(), Default::default(), Default::default(), Vec2::X, 1.0, Vec2::Y);
    let all = (
        sprite,
        Shape::circle(1.0),
        Text::new("a"),
        *game.world().camera(),
        CameraTarget::new(),
        hit,
        Clip::once([1], 2.0),
        7_u8,
    );
    let bytes = bincode::serialize(&all).unwrap();
    assert_eq!(all, bincode::deserialize(&bytes).unwrap());
    assert!(
        bincode::serialize(&all.1.y_sort())
            .unwrap_err()
            .to_string()
            .contains("needs a text format")
    );
}
