//! The edges of shapes and sprites in the software renderer.

use actor_core::Rng;
use actor_core::prelude::*;

use crate::support::*;

/// A brick wall that fills the view, turned by `rotation`. `tile` gives a 20 by 10 look to each brick.
fn wall(rotation: f32, tile: impl Fn(Spawn<Prop>, i32) -> Spawn<Prop>) -> Game {
    let frame = Transform { rotation, ..vec2(700.0, -300.0).into() };
    let mut game = small_game(Level::new("wall"));
    for row in -8..=8 {
        for column in -4..=4 {
            let local = vec2(column as f32 * 20.0 + (row % 2) as f32 * 7.0, row as f32 * 10.0);
            let transform = frame.compose(&local.into());
            game.world_mut().spawn(tile(Prop { transform }.into_spawn(), row + column));
        }
    }
    game
}

/// Looks at a wall through upright cameras at round positions, where edges meet samples exactly, and through random ones.
fn assert_even(mut game: Game, expected: u8) {
    let mut rng = Rng::new(1);
    let round = [(1.0, 0.5), (1.0, 0.03125), (1.5, 0.25), (2.0, 0.375)];
    let random: Vec<_> = (0..8).map(|_| (rng.range(0.9..4.0), rng.range(0.0..1.0))).collect();
    for (index, (zoom, shift)) in round.into_iter().chain(random).enumerate() {
        let camera = game.world_mut().camera_mut();
        camera.position = vec2(700.0, -300.0) + shift;
        camera.zoom = zoom;
        camera.rotation = if index < 8 { 0.0 } else { rng.range(0.0..6.0) };
        let camera = *camera;
        let wrong = picture(&game).into_iter().find(|pixel| pixel[0] != expected);
        assert_eq!(wrong, None, "{camera:?}");
    }
}

fn sprite() -> Sprite {
    Sprite::new(Image::from_rgba("plaster", 3, 3, &[255; 36]).unwrap()).size(20.0, 10.0)
}

#[test]
fn abutting_shapes_and_sprites_leave_no_seam() {
    let halves =
        [1.0, -1.0].map(|sign| [vec2(-10.0, -5.0), vec2(10.0, 5.0), vec2(10.0, -5.0) * sign]);
    for rotation in [0.0, 0.4] {
        assert_even(wall(rotation, |brick, _| brick.with(Shape::rect(20.0, 10.0))), 255);
        assert_even(wall(rotation, |brick, _| brick.with(sprite())), 255);
        let mixed = |brick: Spawn<Prop>, index: i32| match index.rem_euclid(3) {
            0 => brick.with(sprite()),
            1 => brick.with(Shape::rect(20.0, 10.0)),
            _ => brick.with(Shape::polygon(halves[0])).with(Shape::polygon(halves[1])),
        };
        assert_even(wall(rotation, mixed), 255);
    }
}

#[test]
fn translucent_tiles_neither_part_nor_overlap() {
    assert_even(wall(0.0, |brick, _| brick.with(Shape::rect(20.0, 10.0).opacity(0.4))), 102);
    assert_even(wall(0.0, |brick, _| brick.with(sprite().opacity(0.4))), 102);
}

#[test]
fn a_shape_hides_the_edge_of_the_same_shape_under_it() {
    let disc = |color| Shape::circle(17.3).color(color);
    let game = small_game(
        Level::new("discs").actor(prop(50.2, 25.1).with(disc(Color::RED)).with(disc(Color::BLUE))),
    );
    assert!(picture(&game).iter().all(|pixel| pixel[0] == 0));
}

#[test]
fn a_lone_edge_is_shaded_by_how_much_it_covers() {
    for (shift, shade) in [(0.0, 0), (0.25, 64), (0.5, 128), (0.75, 191)] {
        let game = small_game(
            Level::new("edge")
                .actor(prop(20.0 + shift, 20.0 + shift).with(Shape::rect(20.0, 20.0))),
        );
        let pixels = picture(&game);
        assert_eq!([pixels[20 * 100 + 30][0], pixels[30 * 100 + 20][0]], [shade; 2]);
    }
}

#[test]
fn pixel_art_keeps_every_texel_at_any_position_flipped_or_not() {
    let rgba: Vec<u8> = (0..10 * 3).flat_map(|index| [index + 1, 0, 0, 255]).collect();
    let sheet = Image::from_rgba("numbered", 10, 3, &rgba).unwrap().nearest();
    for shift in [0.0, 0.1, 0.25, 0.49, 0.5, 0.51, 0.75] {
        for (flip_x, flip_y, scale) in
            [(false, false, 1), (true, false, 1), (false, true, 3), (true, true, 2)]
        {
            let mut sprite =
                Sprite::sheet(sheet, 5, 3).frame(1).size(5.0 * scale as f32, 3.0 * scale as f32);
            sprite.flip_x = flip_x;
            sprite.flip_y = flip_y;
            let game =
                small_game(Level::new("art").actor(prop(41.0 + shift, 23.0 + shift).with(sprite)));
            let shown: Vec<u8> =
                picture(&game).iter().map(|pixel| pixel[0]).filter(|&red| red > 0).collect();
            let texel = |at: u8, count: u8, is_flipped| {
                if is_flipped { count - 1 - at / scale } else { at / scale }
            };
            let row =
                |y| (0..5 * scale).map(move |x| 6 + texel(x, 5, flip_x) + 10 * texel(y, 3, flip_y));
            assert_eq!(shown, Vec::from_iter((0..3 * scale).flat_map(row)), "shift {shift}");
        }
    }
}

#[test]
fn a_picture_that_is_drawn_in_bands_has_no_line_between_them() {
    let game = small_game(Level::new("tall").actor(prop(50.0, 25.0).with(Shape::rect(1.0, 99.0))));
    let pixels = game.pixels(2100, 1050).unwrap();
    assert!(pixels.as_chunks().0.chunks(2100).all(|row| [row[1000], row[1050]] == [BLACK, WHITE]));
}
