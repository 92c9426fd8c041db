//! What it costs to build a frame of 50,000 sprites: `cargo bench -p benches --bench sprites`.

mod ratio;

use std::hint::black_box;

use actor_core::prelude::*;
use actor_core::{__private::Batcher, DrawList};
use criterion::Criterion;

const SPRITES: u32 = 50_000;
const WINDOW: Vec2 = vec2(800.0, 600.0);

#[derive(Actor)]
struct Bee {
    transform: Transform,
    #[component]
    sprite: Sprite,
}

fn bees() -> Vec<Bee> {
    let sheet = Image::from_rgba("bees", 64, 64, &[255; 64 * 64 * 4]).unwrap();
    let bee = |n: u32| Bee {
        transform: vec2((n % 250) as f32 * 3.2, (n / 250) as f32 * 3.0).into(),
        sprite: Sprite::sheet(sheet, 8, 8).frame(n % 64),
    };
    (0..SPRITES).map(bee).collect()
}

/// Runs the `draw` hooks, sorts, culls and writes the vertices.
fn through_the_framework() -> impl FnMut() {
    let game = Game::new(Level::new("swarm").actors(bees())).unwrap();
    let (mut list, mut batcher) = (DrawList::new(), Batcher::new());
    move || {
        game.world().draw(&mut list).unwrap();
        batcher.build(&list, WINDOW);
        assert_eq!((batcher.triangles(), batcher.draw_calls()), (2 * SPRITES as usize, 5));
    }
}

/// The least that an indexed sprite batch does: cull, and write four corners.
fn by_hand() -> impl FnMut() {
    let (bees, mut vertices) = (bees(), Vec::new());
    move || {
        vertices.clear();
        for Bee { transform, sprite } in black_box(&bees) {
            let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
            let (cell, color) = (
                vec2((sprite.frame % 8) as f32, (sprite.frame / 8) as f32),
                sprite.color.to_rgba8(),
            );
            if Rect::new(Vec2::ZERO, WINDOW)
                .grown(sprite.size.max_element())
                .contains(transform.position)
            {
                let place = |corner: Vec2| {
                    transform.transform_point((corner - sprite.anchor) * sprite.size)
                };
                vertices
                    .extend(corners.map(|corner| (place(corner), (cell + corner) / 8.0, color)));
            }
        }
        assert_eq!(black_box(&vertices).len(), 4 * SPRITES as usize);
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut table = ratio::Table::new(&mut criterion);
    table.compare(
        "sprites",
        ("draw list and batches", through_the_framework()),
        ("bare vertex loop", by_hand()),
    );
    table.print();
}
