//! What a map draws.

use actor_core::prelude::*;
use actor_core::{DrawList, Primitive, Tile};

use crate::support::*;

fn pixel(game: &Game, x: usize, y: usize) -> [u8; 4] {
    game.pixels(48, 32).unwrap().as_chunks().0[y * 48 + x]
}

fn game_of(body: &str) -> Game {
    game_on(tiles_of(&tmx("", &format!("{TILESET}{body}")))).0
}

#[test]
fn each_flip_shows_the_pixels_that_it_should() {
    for flags in 0..8_u32 {
        let game = game_of(&layer("", &format!("0,{},0,0,0,0", flags << 29 | 6)));
        // The pixel (2, 5) of the cell is traced back through the flips, which come after the swap.
        let (x, y) = (if flags & 4 != 0 { 13 } else { 2 }, if flags & 2 != 0 { 10 } else { 5 });
        let (x, y) = if flags & 1 != 0 { (y, x) } else { (x, y) };
        assert_eq!(pixel(&game, 18, 5), texel(16 + x, 16 + y), "{flags}");
    }
}

#[test]
fn only_what_is_in_view_is_drawn_and_bounds_has_it_all() {
    let row = "#".repeat(100);
    let (mut game, terrain) = game_on(drawn(&[&*row; 100]));
    game.world_mut().camera_mut().position = vec2(808.0, 808.0);
    let mut list = DrawList::new();
    game.world().draw_visible(&mut list, None).unwrap();
    assert!((9..=20).contains(&list.commands().len()), "{}", list.commands().len());
    assert_eq!(game.world().bounds(terrain), Some(Rect::new(Vec2::ZERO, Vec2::splat(1600.0))));
    assert_eq!(game.world()[terrain].map.bounds(), Rect::new(Vec2::ZERO, Vec2::splat(1600.0)));
}

#[test]
fn a_group_passes_on_its_offset_opacity_and_visibility() {
    let inner = layer(r#"offsetx="4" opacity="0.5""#, "1,0,0,0,0,0");
    let game = game_of(&format!(
        r#"<group offsetx="12" opacity="0.5">{inner}</group><group visible="0">{}</group>"#,
        layer("", "1,1,1,1,1,1")
    ));
    assert_eq!([pixel(&game, 15, 0), pixel(&game, 16, 0)], [[0, 0, 0, 255], [0, 0, 50, 255]]);
}

#[test]
fn a_tile_is_animated_by_the_worlds_time() {
    let animation = r#"<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="300"/></animation></tile>"#;
    let tileset = TILESET.replace("</tileset>", &format!("{animation}</tileset>"));
    let (mut game, terrain) = game_on(tiles_of(&tmx("", &(tileset + &layer("", "1,0,0,0,0,0")))));
    let shown = [0.05, 0.1, 0.2, 0.1].map(|dt| {
        game.step(dt).unwrap();
        pixel(&game, 0, 0)
    });
    assert_eq!(shown, [16, 32, 32, 16].map(|x| texel(x, 0)));
    assert_eq!(game.world()[terrain].map.get(cell(0, 0)), Some(Tile::new(0)));
}

#[test]
fn a_parallax_layer_lags_and_is_blended_with_the_camera() {
    let mut game = game_of(&layer(r#"parallaxx="0.25""#, "0,1,0,0,0,0"));
    let (mut earlier, mut later, mut between) = (DrawList::new(), DrawList::new(), DrawList::new());
    game.world_mut().camera_mut().position.x = 0.0;
    game.world().draw_visible(&mut earlier, None).unwrap();
    game.world_mut().camera_mut().position.x = 16.0;
    game.world().draw_visible(&mut later, Some(&mut earlier)).unwrap();
    between.blend(&earlier, &later, 0.5);
    assert_eq!(
        [&earlier, &between, &later].map(|it| it.commands()[0].bounds().unwrap().min.x),
        [16.0, 22.0, 28.0]
    );
}

#[test]
fn an_image_layer_repeats_as_far_as_the_camera_goes() {
    let mut game = game_of(
        r#"<imagelayer name="sky" repeatx="1" offsetx="3"><image source="tiles.png"/></imagelayer>"#,
    );
    game.world_mut().camera_mut().position.x = 24.0 - 6400.0;
    assert_eq!([pixel(&game, 2, 1), pixel(&game, 3, 1)], [texel(63, 1), texel(0, 1)]);
    game.world_mut().camera_mut().position.y += 32.0;
    assert_eq!(pixel(&game, 3, 1), [0, 0, 0, 255]);
}

#[test]
fn sprites_are_where_the_objects_are_among_the_layers_and_are_sorted_with_tiles() {
    let sorted = layer("", "1,0,0,2,0,0").replace(
        "<data",
        r#"<properties><property name="y_sort" type="bool" value="true"/></properties><data"#,
    );
    let actors = r#"<objectgroup><object id="1" type="Probe"/></objectgroup>"#;
    for (layers, expected) in [
        ([&*layer("", "1,0,0,0,0,0"), actors, &*layer("", "2,0,0,0,0,0")], "0 shape 16"),
        ([&*sorted, actors, &*layer("", "3,0,0,0,0,0")], "0 shape 16 32"),
    ] {
        let mut game = game_of(&layers.concat());
        game.world_mut().spawn(probe(8.0, 20.0).with(Shape::circle(4.0).y_sort()));
        let mut list = DrawList::new();
        game.world().draw(&mut list).unwrap();
        let names = list.commands().iter().map(|command| match command.primitive {
            Primitive::Image { region, .. } => region.min.x.to_string(),
            _ => "shape".to_owned(),
        });
        assert_eq!(Vec::from_iter(names).join(" "), expected);
    }
}

#[test]
fn the_copies_of_repeating_images_are_limited() {
    let mut game = game_of(
        &r#"<imagelayer repeatx="1" repeaty="1"><image source="tiles.png"/></imagelayer>"#
            .repeat(3),
    );
    game.world_mut().camera_mut().zoom = 1e-4;
    let mut list = DrawList::new();
    game.world().draw(&mut list).unwrap();
    assert_eq!(list.commands().len(), 262_144);
}
