//! Sorting by y, flashes, additive blending, clipping, nine-slices and pixel-perfect output.

use actor_core::prelude::*;
use actor_core::{BlendMode, DrawList, Viewport};

use crate::support::*;

fn square(color: Color) -> Shape {
    Shape::rect(20.0, 20.0).color(color)
}

#[test]
fn what_is_sorted_by_y_keeps_its_actor_together_above_what_is_not() {
    let level = Level::new("crowd")
        .actor(
            prop(0.0, 9.0)
                .with(square(Color::RED).y_sort())
                .with(square(Color::YELLOW).offset(vec2(0.0, -50.0)).y_sort()),
        )
        .actor(prop(0.0, -3.0).with(square(Color::GREEN).y_sort()))
        .actor(prop(0.0, 99.0).with(square(Color::BLUE)))
        .actor(prop(0.0, 500.0).with(square(Color::BLACK).y_sort().layer(-1)));
    let colors =
        Vec::from_iter(drawn(&small_game(level)).commands().iter().map(|command| command.color));
    assert_eq!(colors, [Color::BLACK, Color::BLUE, Color::GREEN, Color::RED, Color::YELLOW]);
}

#[test]
fn a_flash_mixes_the_colour_and_keeps_the_shape_and_light_adds_up() {
    let image =
        Image::from_rgba("half clear", 2, 1, &[200, 0, 0, 255, 0, 0, 0, 0]).unwrap().nearest();
    let mut flashed = Sprite::new(image).size(20.0, 20.0);
    flashed.flash = Some(Color::WHITE.with_alpha(0.6));
    let light = || square(Color::rgb(0.4, 0.0, 0.8)).opacity(0.75).blend(BlendMode::Additive);
    let level = Level::new("lights")
        .actor(prop(10.0, 10.0).with(flashed))
        .actor(prop(50.0, 10.0).with(square(Color::GREEN)).with(light()).with(light()))
        .actor(prop(80.0, 10.0).with(square(Color::GREEN)).with(square(Color::RED)));
    let pixels = picture(&small_game(level));
    assert_eq!(
        [5, 15, 50, 80].map(|x| pixels[500 + x]),
        [[233, 153, 153, 255], BLACK, [152, 255, 255, 255], [255, 0, 0, 255]]
    );
}

#[derive(Actor, Default)]
struct Peephole {
    transform: Transform,
}

#[behavior]
impl Peephole {
    fn draw(&self, canvas: &mut Canvas) {
        canvas.set_clip(Some(Rect::new(Vec2::ZERO, vec2(4.0, 3.0))));
        canvas.circle(Vec2::ZERO, 30.0, Color::RED);
        canvas.set_layer(-1);
        canvas.text(Vec2::ZERO, "███", 30.0, Align::Center, Color::RED);
        canvas.set_clip(None);
        canvas.rect(vec2(20.5, 0.5), Vec2::ONE, Color::RED);
    }
}

#[test]
fn a_clip_holds_across_layers_until_it_is_lifted_and_moves_with_its_object() {
    let mut game = small_game(Level::new("door").actor(Peephole::default().at(vec2(10.0, 20.0))));
    let lit = Vec::from_iter(
        (0..)
            .zip(picture(&game))
            .filter(|&(_, pixel)| pixel != BLACK)
            .map(|(at, _)| (at % 100, at / 100)),
    );
    assert_eq!((lit.len(), lit[0], lit[4], lit[12]), (13, (10, 20), (30, 20), (13, 22)));

    let (earlier, mut between) = (drawn(&game), DrawList::new());
    let peephole = game.world().find::<Peephole>().unwrap();
    game.world_mut()[peephole].transform.position.x += 8.0;
    between.blend(&earlier, &drawn(&game), 0.25);
    assert_eq!(
        between.style(&between.commands()[0]).and_then(|style| style.clip).map(|clip| clip.min),
        Some(vec2(12.0, 20.0))
    );
}

#[test]
fn a_nine_slice_keeps_its_borders_and_shrinks_them_only_for_want_of_room() {
    let rgba = Vec::from_iter((0..16).flat_map(|at| [at % 4 * 10 + 10, at / 4, 0, 255]));
    let panel = Sprite::new(Image::from_rgba("panel", 4, 4, &rgba).unwrap().nearest())
        .nine_slice(2, 1, 1, 1)
        .anchor(Vec2::ZERO);
    let row = |width| {
        Vec::from_iter(
            picture(&small_game(
                Level::new("menu").actor(prop(0.0, 0.0).with(panel.clone().size(width, 9.0))),
            ))[..8]
                .iter()
                .map(|it| it[0]),
        )
    };
    assert_eq!(row(7.0), [10, 20, 30, 30, 30, 30, 40, 0]);
    assert_eq!(row(3.0), [10, 20, 40, 0, 0, 0, 0, 0]);
    assert_eq!(
        drawn(&small_game(Level::new("menu").actor(prop(0.0, 0.0).with(panel.size(1.5, 9.0)))))
            .commands()[0]
            .bounds()
            .unwrap()
            .max
            .x,
        1.0
    );
}

#[test]
fn pixel_perfect_output_is_made_of_whole_blocks_wherever_things_are() {
    let rgba = Vec::from_iter((0..15).flat_map(|at| [at * 15 + 20, 0, 0, 255]));
    let sprite = Sprite::new(Image::from_rgba("odd", 5, 3, &rgba).unwrap().nearest());
    let level = || {
        Level::new("retro")
            .actor(prop(7.3, 5.6).with(sprite.clone()))
            .actor(prop(2.7, 2.2).with(Shape::rect(3.0, 2.0)))
    };
    let mut game = Game::builder()
        .design_size(15.0, 10.0)
        .pixel_perfect(true)
        .build(Level::new("title"))
        .unwrap();
    game.world_mut().open(level());
    game.step(0.0).unwrap();
    game.world_mut().camera_mut().position += vec2(0.37, -0.81);
    let viewport = Viewport::of(game.world().camera(), vec2(58.0, 37.0));
    assert_eq!((viewport.scale, viewport.origin), (3.0, vec2(6.0, 3.0)));

    let (small, large) = (game.pixels(15, 10).unwrap(), game.pixels(58, 37).unwrap());
    let (small, large) = (small.as_chunks::<4>().0, large.as_chunks::<4>().0);
    assert_eq!(small.iter().filter(|&&pixel| pixel != BLACK).count(), 15 + 6);
    for (x, y) in (0..45).flat_map(|x| (0..30).map(move |y| (x, y))) {
        assert_eq!(large[(y + 3) * 58 + x + 6], small[y / 3 * 15 + x / 3], "({x}, {y})");
    }
    assert!(
        Viewport::of(game.world().camera(), vec2(9.0, 9.0)).scale > 0.5,
        "a window that is too small still shows it all"
    );
}
