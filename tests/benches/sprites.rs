//! What it costs to build a frame of 50,000 sprites, and what sprites out of view add to a frame:
//! `cargo bench -p benches --bench sprites`.

use std::hint::black_box;

use actor_core::prelude::*;
use actor_core::{__private::Batcher, DrawList};
use benches::{Case, Harness};

const SPRITES: u32 = 50_000;
const IN_VIEW: u32 = 1_000;
const OUT_OF_VIEW: u32 = 100_000;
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
            let cell = vec2((sprite.frame % 8) as f32, (sprite.frame / 8) as f32);
            let color = sprite.color.to_rgba8();
            if Rect::new(Vec2::ZERO, WINDOW)
                .grown(sprite.size.max_element())
                .contains(transform.position)
            {
                let vertex = |corner: Vec2| {
                    let position =
                        transform.transform_point((corner - sprite.anchor) * sprite.size);
                    (position, (cell + corner) / 8.0, color)
                };
                // Written out, because whether `array::map` is inlined varies from build to build.
                vertices.extend([
                    vertex(Vec2::ZERO),
                    vertex(Vec2::X),
                    vertex(Vec2::ONE),
                    vertex(Vec2::Y),
                ]);
            }
        }
        assert_eq!(black_box(&vertices).len(), 4 * SPRITES as usize);
    }
}

/// A sprite that ticks, and so may have changed in every frame.
#[derive(Actor)]
struct Wasp {
    transform: Transform,
    #[component]
    sprite: Sprite,
}

#[behavior]
impl Wasp {
    fn tick(&mut self, dt: f32) {
        self.transform.position.y += dt;
    }
}

/// A frame as the window makes it: a step, the draw list, blending if the clock is fixed, and the batches. There are
/// `IN_VIEW` bees in view, and `still` more and `ticking` wasps out of it.
fn frame_of_a_window(still: u32, ticking: u32, is_blended: bool) -> impl FnMut() {
    let mut bees = bees();
    bees.truncate(IN_VIEW as usize);
    let sprite = bees[0].sprite.clone();
    let far = |n: u32| vec2(1000.0 + (n % 400) as f32 * 16.0, (n / 400) as f32 * 16.0).into();
    bees.extend((0..still).map(|n| Bee { transform: far(n), sprite: sprite.clone() }));
    let wasps = (0..ticking).map(|n| Wasp { transform: far(n), sprite: sprite.clone() });
    let mut game = Game::new(Level::new("meadow").actors(bees).actors(wasps)).unwrap();
    let [mut earlier, mut later, mut between] = [(); 3].map(|()| DrawList::new());
    let mut batcher = Batcher::new();
    let mut frame = move || {
        game.step(1.0 / 60.0).unwrap();
        if is_blended {
            std::mem::swap(&mut earlier, &mut later);
            game.world().draw_visible(&mut later, Some(&mut earlier)).unwrap();
            between.blend(&earlier, &later, 0.5);
        } else {
            game.world().draw_visible(&mut between, None).unwrap();
        }
        batcher.build(&between, WINDOW);
        assert_eq!(batcher.triangles(), 2 * IN_VIEW as usize);
    };
    // The spatial index takes in a large level over its first second.
    if still > 0 {
        (0..60).for_each(|_| frame());
    }
    frame
}

fn main() {
    let mut harness = Harness::from_args();
    harness.benchmark("sprites").run(|| {
        [
            Case::new("draw list and batches", through_the_framework()),
            Case::new("bare vertex loop", by_hand()),
        ]
    });
    for (name, is_blended) in [("off screen", false), ("off screen, blended", true)] {
        harness.benchmark(name).run(|| {
            [
                Case::new("100,000 still", frame_of_a_window(OUT_OF_VIEW, 0, is_blended)),
                Case::new("100,000 ticking", frame_of_a_window(0, OUT_OF_VIEW, is_blended)),
                Case::new("none", frame_of_a_window(0, 0, is_blended)),
            ]
        });
    }
    harness.print_table();
}
