//! Sizes, positions and cameras that are huge, tiny or not finite.

use actor_core::__private::Batcher;
use actor_core::Rng;
use actor_core::prelude::*;

use crate::support::*;

const HUGE: [f32; 5] = [1e4, 1e7, 1e10, 1e30, f32::MAX];

fn white() -> Image {
    Image::from_rgba("white", 2, 2, &[255; 16]).unwrap()
}

fn picture_of(actor: Spawn<Prop>) -> Vec<[u8; 4]> {
    picture(&small_game(Level::new("extreme").actor(actor)))
}

fn turned(rotation: f32) -> Spawn<Prop> {
    Prop { transform: Transform { rotation, ..vec2(50.0, 25.0).into() } }.into_spawn()
}

#[test]
fn a_huge_thing_that_covers_the_view_is_drawn() {
    for size in HUGE {
        let triangle = |size: f32| [vec2(-size, -size), vec2(size, -size), vec2(0.0, size)];
        let shapes = [
            Shape::circle(size),
            Shape::rect(size, size),
            Shape::capsule(size / 4.0, size),
            Shape::polygon(triangle(size)),
            Shape::rect(9.0, 9.0).stroke(size),
            Shape::circle(9.0).stroke(size),
            Shape::polygon(triangle(9.0)).stroke(size),
        ];
        let mut actors = Vec::from_iter(shapes.map(|shape| turned(0.7).with(shape)));
        actors.push(turned(0.7).with(Sprite::new(white()).size(size, size)));
        actors.push(turned(0.7).with(Text::new("█").size(size.min(1e38))));
        for (index, actor) in actors.into_iter().enumerate() {
            assert!(
                picture_of(actor).iter().all(|&pixel| pixel == WHITE),
                "thing {index} of size {size}"
            );
        }
    }
}

#[test]
fn a_huge_zoom_or_a_far_camera_still_shows_what_is_under_it() {
    for number in HUGE {
        for (position, zoom) in [(vec2(3.0, 7.0), number), (Vec2::splat(number), 20.0)] {
            let actor = || Prop::default().at(position);
            for actor in [
                actor().with(Shape::circle(9.0)),
                actor().with(Sprite::new(white()).size(9.0, 9.0)),
            ] {
                let mut game = small_game(Level::new("far").actor(actor));
                let camera = game.world_mut().camera_mut();
                camera.position = position;
                camera.zoom = zoom;
                assert!(
                    picture(&game).iter().all(|&pixel| pixel == WHITE),
                    "{position} at zoom {zoom}"
                );
            }
        }
    }
}

#[test]
fn the_visible_edges_of_a_huge_thing_are_in_their_place() {
    let beams = |length| {
        let sprite = Sprite::new(white()).size(length, 10.0);
        [
            Shape::rect(length, 10.0),
            Shape::rect(length, 10.0).stroke(2.0),
            Shape::capsule(5.0, length),
        ]
        .map(|shape| picture_of(turned(0.3).with(shape)))
        .into_iter()
        .chain([picture_of(turned(0.3).with(sprite))])
    };
    for length in HUGE {
        for (index, (huge, plain)) in beams(length).zip(beams(300.0)).enumerate() {
            let wrong = huge.iter().zip(&plain).filter(|(a, b)| a[0].abs_diff(b[0]) > 20).count();
            assert!(wrong <= 2, "{wrong} pixels of beam {index} of length {length}");
        }
        let mut sprite = Sprite::new(white().nearest()).size(length, length);
        sprite.anchor = vec2(1.0, 0.5);
        let row = &picture_of(prop(30.0, 25.0).with(sprite))[..100];
        assert_eq!([row[0], row[29], row[30]], [WHITE, WHITE, BLACK], "{length}");
    }

    // The horizon of this planet runs through the middle of the view, between two of its even steps.
    let (radius, down) = (1e6, Vec2::from_angle(1.0));
    let horizon = picture_of(
        Prop::default().at(vec2(50.0, 25.0) + down * radius).with(Shape::circle(radius)),
    );
    for (index, pixel) in horizon.into_iter().enumerate() {
        let depth = (vec2((index % 100) as f32, (index / 100) as f32) - vec2(49.5, 24.5)).dot(down);
        assert!(
            depth.abs() < 1.0 || pixel == if depth > 0.0 { WHITE } else { BLACK },
            "pixel {index}"
        );
    }
}

#[test]
fn no_number_breaks_either_renderer_or_what_is_drawn_after_it() {
    let odd = [0.0, 1e-45, 1e-30, 1e-6, 1e6, 1e19, 1e30, f32::MAX, f32::INFINITY, f32::NAN];
    let mut batcher = Batcher::new();
    for seed in 0..600 {
        let mut rng = Rng::new(seed);
        let mut number = || {
            let size =
                if rng.chance(0.2) { *rng.pick(&odd).unwrap() } else { rng.range(0.5..12.0) };
            if rng.chance(0.1) { -size } else { size }
        };
        let mut game = Game::builder().design_size(16.0, 12.0).build(Level::new("odd")).unwrap();
        let camera = game.world_mut().camera_mut();
        camera.position = vec2(number(), number());
        camera.zoom = number();
        camera.rotation = number();
        let mut list = drawn(&game);
        list.overlay(|canvas| {
            let mut pair = || vec2(number(), number());
            let at = Transform { position: pair(), rotation: pair().x, scale: pair() };
            let [a, b, c, d] = [(); 4].map(|()| pair());
            let shapes = [
                Geometry::circle(a.x),
                Geometry::rect(a.x, a.y),
                Geometry::capsule(a.x, a.y),
                Geometry::polygon([a, b, c]),
            ];
            canvas.set_space(if seed % 2 == 0 { Space::World } else { Space::Screen });
            for shape in shapes {
                canvas.fill(at, &shape, Color::RED);
                canvas.stroke(at, &shape, d.x, Color::RED);
            }
            canvas.image(at, Rect { min: a, max: b }, white(), Rect { min: c, max: d }, Color::RED);
            if seed % 8 < 2 {
                canvas.text(at, ".", d.y, Align::Center, Color::RED);
            }
            canvas.set_space(Space::Screen);
            canvas.rect(vec2(1.0, 1.0), vec2(2.0, 2.0), Color::BLUE);
        });
        batcher.build(&list, vec2(16.0, 12.0));
        assert!((2..10_000).contains(&batcher.triangles()), "seed {seed}");
        let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/odd-numbers.png");
        list.screenshot(path).unwrap();
        let shown = Image::from_png(&format!("odd {seed}"), &std::fs::read(path).unwrap()).unwrap();
        assert_eq!(shown.rgba()[..4], [0, 0, 255, 255], "seed {seed}");
    }
}
