//! What it costs to build a frame of 50,000 sprites: `cargo bench -p benches --bench sprites`.

use std::hint::black_box;

use actor_core::prelude::*;
use actor_core::{__private::Batcher, DrawList};
use benches::{Case, Harness};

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
    let mut list = DrawList::new();
    let mut batcher = Batcher::new();
    move || {
        game.world().draw(&mut list).unwrap();
        batcher.build(&list, WINDOW);
        assert_eq!((batcher.triangles(), batcher.draw_calls()), (2 * SPRITES as usize, 5));
    }
}

/// The baseline: the minimum work of an indexed sprite batch, which is to cull each sprite and write four vertices.
fn by_hand() -> impl FnMut() {
    let bees = bees();
    let mut vertices = Vec::new();
    move || {
        vertices.clear();
        for Bee { transform, sprite } in black_box(&bees) {
            let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
            let cell = vec2((sprite.frame % 8) as f32, (sprite.frame / 8) as f32);
            let color = sprite.color.to_rgba8();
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
    let mut harness = Harness::from_args();
    harness.benchmark("sprites").run(|| {
        [
            Case::new("draw list and batches", through_the_framework()),
            Case::new("bare vertex loop", by_hand()),
        ]
    });
    harness.print_table();
}
