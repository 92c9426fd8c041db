//! The draw list, and the pixels that the software renderer produces from it.

use std::f32::consts::FRAC_PI_2;

use actor_core::prelude::*;
use actor_core::{DrawList, Primitive};

use crate::support::*;

#[test]
fn drawing_goes_by_layer_then_spawn_order_then_attachment_order() {
    let label = |text: &str, layer| Text::new(text).layer(layer);
    let level = Level::new("order")
        .actor(prop(0.0, 0.0).with(label("d", 1)).with(label("b", 0)))
        .actor(prop(0.0, 0.0).with(label("c", 0)).with(label("a", -1)).with(label("e", 1)))
        .actor(
            prop(0.0, 0.0)
                .with(label("hidden", 0).visible(false))
                .with(label("clear", 0).opacity(0.0)),
        );
    let list = drawn(&small_game(level));
    let texts = list.commands().iter().map(|command| match &command.primitive {
        Primitive::Text(block) => block.text.as_str(),
        other => panic!("{other:?}"),
    });
    assert_eq!(texts.collect::<String>(), "abcde");
}

#[test]
fn a_component_draws_at_its_world_transform_and_bounds_says_so() {
    let mut game = small_game(Level::new("nested"));
    let world = game.world_mut();
    let parent = world
        .spawn(Prop { transform: Transform { rotation: FRAC_PI_2, ..vec2(50.0, 0.0).into() } });
    let child = world.spawn(prop(10.0, 0.0).child_of(parent));
    let bar = world.attach(child, Shape::rect(8.0, 2.0).offset(vec2(5.0, 0.0))).unwrap();
    world.attach(child, Shape::circle(3.0).stroke(2.0)).unwrap();

    let rounded = |rect: Option<Rect>| rect.map(|rect| (rect.min.round(), rect.max.round()));
    assert_eq!(rounded(world.bounds(bar)), Some((vec2(49.0, 11.0), vec2(51.0, 19.0))));
    assert_eq!(rounded(world.bounds(child)), Some((vec2(46.0, 6.0), vec2(54.0, 19.0))));
    assert_eq!(world.bounds(parent), None);
    assert_eq!(Some(drawn(&game).commands()[0].transform), game.world().world_transform(bar));
}

#[test]
fn a_draw_hook_may_read_the_world_measure_itself_and_fail() {
    #[derive(Actor)]
    struct Framed {
        transform: Transform,
        #[component(Shape::circle(4.0))]
        look: Shape,
    }
    #[behavior]
    impl Framed {
        fn draw(&self, canvas: &mut Canvas, world: &World) -> Result<(), &'static str> {
            if let Some(bounds) = world.bounds(world.actors()[0]) {
                canvas.rect(Vec2::ZERO, bounds.size(), Color::RED);
            }
            Err("out of ink")
        }
    }
    let (game, mut list) =
        (small_game(Level::new("frame").actor(Framed::default())), DrawList::new());
    let error = game.world().draw(&mut list).unwrap_err();
    assert_eq!(error.to_string(), "`draw` of `Framed` #0.1 failed: out of ink");
    assert_eq!(list.commands()[0].primitive, Primitive::Fill(Geometry::rect(8.0, 8.0)));
    assert_eq!(list.commands().len(), 2);
}

#[test]
fn the_camera_moves_the_world_but_not_the_screen() {
    let square = |color| Shape::rect(10.0, 10.0).color(color);
    let mut game =
        small_game(Level::new("hud").actor(
            prop(20.0, 20.0).with(square(Color::RED)).with(square(Color::GREEN).on_screen()),
        ));
    let camera = game.world_mut().camera_mut();
    (camera.position, camera.zoom, camera.background) = (vec2(10.0, 20.0), 2.0, Color::BLUE);
    let at = |x, y| pixel(&game, [100, 50], x, y);
    assert_eq!(
        [at(20, 20), at(61, 16), at(59, 25)],
        [[0, 255, 0, 255], [255, 0, 0, 255], [0, 0, 255, 255]]
    );
}

#[test]
fn a_wider_window_has_black_bars_that_nothing_draws_on() {
    let game = small_game(Level::new("bars").actor(prop(50.0, 25.0).with(Shape::circle(900.0))));
    let reds = [0, 49, 50, 249, 250].map(|x| pixel(&game, [300, 100], x, 50)[0]);
    assert_eq!(reds, [0, 0, 255, 255, 0]);
}

#[test]
fn a_translucent_concave_shape_is_even_and_an_outline_is_hollow() {
    let corner = [(0.0, 0.0), (20.0, 0.0), (20.0, 20.0), (40.0, 20.0), (40.0, 40.0), (0.0, 40.0)]
        .map(Vec2::from);
    let level = Level::new("shapes")
        .actor(prop(0.5, 0.5).with(Shape::polygon(corner).opacity(0.5)))
        .actor(prop(75.0, 25.0).with(Shape::capsule(10.0, 40.0).stroke(4.0)));
    let game = small_game(level);
    let red = |x, y| pixel(&game, [100, 50], x, y)[0];
    assert!(
        (2..38).all(|step| red(10, step).abs_diff(128) <= 1 && red(step, 30).abs_diff(128) <= 1)
    );
    assert_eq!([red(30, 10), red(75, 25), red(65, 25), red(75, 5)], [0, 0, 255, 255]);
}

#[test]
fn a_screenshot_is_a_png_of_the_design_size_and_failures_name_their_cause() {
    let game = small_game(Level::new("empty"));
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR"));
    game.screenshot(folder.join("empty.png")).unwrap();
    let file = std::fs::read(folder.join("empty.png")).unwrap();
    assert_eq!((&file[1..4], &file[16..24]), (&b"PNG"[..], &[0, 0, 0, 100, 0, 0, 0, 50][..]));

    let error = game.screenshot(folder.join("no/such/folder.png")).unwrap_err();
    assert!(error.kind() == ErrorKind::Io && error.to_string().contains("folder.png"));
    assert_eq!(game.pixels(0, 5).unwrap_err().kind(), ErrorKind::InvalidArgument);
    assert_eq!(game.pixels(u32::MAX, 5).unwrap_err().kind(), ErrorKind::InvalidArgument);
}
