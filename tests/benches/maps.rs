//! What the size of a tile map adds to a frame, and what particles cost: `cargo bench -p benches --bench maps`.

use std::hint::black_box;

use actor_core::prelude::*;
use actor_core::{
    __private::Batcher, DrawList, Map, MapCell, Particles, Pathfinder, Rng, Terrain, Tile,
};
use benches::{Case, Harness};

const FRAME: f32 = 1.0 / 60.0;
const WINDOW: Vec2 = vec2(800.0, 600.0);
const WALKERS: u32 = 100;
const PARTICLES: usize = 100_000;

/// Writes and loads a square map of two layers. Every eighth row is a floor, and the walls on those are 32 cells apart.
fn map(side: usize) -> Map {
    let cells = |tile: fn(usize, usize) -> bool, id: &'static str| {
        Vec::from_iter((0..side * side).map(|at| if tile(at % side, at / side) { id } else { "0" }))
            .join(",")
    };
    let size = format!(r#"width="{side}" height="{side}" tilewidth="16" tileheight="16""#);
    let layer = |cells| format!(r#"<layer {size}><data encoding="csv">{cells}</data></layer>"#);
    let layers =
        [cells(|_, _| true, "23"), cells(|x, y| y % 8 == 7 || x % 32 == 0 && y % 8 > 4, "17")]
            .map(layer)
            .concat();
    let tileset =
        concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/platformer/assets/sheet.tsx");
    let path = format!("{}/{side}.tmx", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(
        &path,
        format!(r#"<map {size}><tileset firstgid="1" source="{tileset}"/>{layers}</map>"#),
    )
    .unwrap();
    Map::load(path).unwrap()
}

#[derive(Actor, Clone)]
struct Walker {
    transform: Transform,
    #[component(Collider::rect(10.0, 14.0).blocks("ground"))]
    shape: Collider,
    #[component]
    body: RigidBody,
    #[init(90.0)]
    speed: f32,
}

#[behavior]
impl Walker {
    fn tick(this: &mut Live<Self>) {
        if this
            .world
            .raycast(this.transform.position, Vec2::X * this.speed, 12.0, "ground")
            .is_some()
        {
            this.speed = -this.speed;
        }
        this.body.velocity.x = this.speed;
    }
}

/// A game on a map, with walkers in the first 96 cells on each axis.
fn game(side: usize) -> Game {
    let walker = |n: u32| {
        Walker::default().at(vec2(40.0 + (n % 10) as f32 * 45.0, 100.0 + (n / 10) as f32 * 128.0))
    };
    let mut game = Game::new(map(side).level().unwrap().actors((0..WALKERS).map(walker))).unwrap();
    game.world_mut().camera_mut().position = vec2(800.0, 800.0);
    game
}

/// Changes one cell of the backdrop, as a game that digs in every frame would.
fn dig(game: &mut Game) {
    let terrain = game.world().find::<Terrain>().unwrap();
    let (map, cell) = (&mut game.world_mut()[terrain].map, MapCell::new(0, 50, 50));
    map.set(cell, map.get(cell).map_or(Some(Tile::new(23)), |_| None)).unwrap();
}

fn stepping(side: usize) -> impl FnMut() {
    let mut game = game(side);
    move || {
        dig(&mut game);
        game.step(FRAME).unwrap();
    }
}

fn drawing(side: usize) -> impl FnMut() {
    let (game, mut list, mut batcher) = (game(side), DrawList::new(), Batcher::new());
    move || {
        game.world().draw_visible(&mut list, None).unwrap();
        batcher.build(&list, WINDOW);
        assert!(batcher.triangles() > 2 * 50 * 37);
    }
}

fn snapshotting(side: usize) -> impl FnMut() {
    let mut game = game(side);
    move || {
        let snapshot = game.snapshot().unwrap();
        dig(&mut game);
        game.restore(&snapshot);
    }
}

fn finding_a_path(side: usize) -> impl FnMut() {
    let map = map(side).tile_maps().remove(0);
    move || {
        let path =
            map.find_path(Pathfinder::new(), 0, vec2(40.0, 100.0), vec2(1500.0, 100.0), |cell| {
                map.path_cost(cell, &["ground"])
            });
        assert!(black_box(path).is_some());
    }
}

#[derive(Actor, Default)]
struct Fountain {
    transform: Transform,
}

/// A step, the draw list and the batches.
fn fountain() -> impl FnMut() {
    let drops = Particles::new()
        .rate(PARTICLES as f32 / 1.5)
        .lifetime(1.0..2.0)
        .speed(20.0..100.0)
        .acceleration(vec2(0.0, 40.0))
        .sizes(4.0, 1.0);
    let mut game =
        Game::new(Level::new("park").actor(Fountain::default().at(WINDOW / 2.0).with(drops)))
            .unwrap();
    (0..150).for_each(|_| game.step(FRAME).unwrap());
    let (mut list, mut batcher) = (DrawList::new(), Batcher::new());
    move || {
        game.step(FRAME).unwrap();
        game.world().draw_visible(&mut list, None).unwrap();
        batcher.build(&list, WINDOW);
        assert!((batcher.triangles() / 2).abs_diff(PARTICLES) < PARTICLES / 50);
    }
}

/// The baseline: a pool of particles that are integrated, reborn in place, and written as four vertices each.
fn bare_fountain() -> impl FnMut() {
    struct Drop {
        position: Vec2,
        velocity: Vec2,
        age: f32,
        lifetime: f32,
    }
    let mut rng = Rng::new(1);
    let mut born = move || {
        let velocity =
            Vec2::from_angle(rng.range(0.0..std::f32::consts::TAU)) * rng.range(20.0..100.0);
        Drop { position: WINDOW / 2.0, velocity, age: 0.0, lifetime: rng.range(1.0..2.0) }
    };
    let (mut drops, mut vertices) = (Vec::from_iter((0..PARTICLES).map(|_| born())), Vec::new());
    move || {
        vertices.clear();
        for drop in &mut drops {
            drop.age += FRAME;
            drop.velocity.y += 40.0 * FRAME;
            drop.position += drop.velocity * FRAME;
            if drop.age >= drop.lifetime {
                *drop = born();
            }
            let share = drop.age / drop.lifetime;
            let (size, color) =
                (4.0 - 3.0 * share, Color::WHITE.with_alpha(1.0 - share).to_rgba8());
            let vertex = |corner: Vec2| (drop.position + (corner - 0.5) * size, corner, color);
            vertices.extend([
                vertex(Vec2::ZERO),
                vertex(Vec2::X),
                vertex(Vec2::ONE),
                vertex(Vec2::Y),
            ]);
        }
        assert_eq!(black_box(&vertices).len(), 4 * PARTICLES);
    }
}

fn by_size<F: FnMut() + 'static>(harness: &mut Harness, name: &str, routine: fn(usize) -> F) {
    harness.benchmark(name).run(|| {
        [Case::new("1,000 by 1,000", routine(1000)), Case::new("100 by 100", routine(100))]
    });
}

fn main() {
    let mut harness = Harness::from_args();
    by_size(&mut harness, "step", stepping);
    by_size(&mut harness, "draw", drawing);
    by_size(&mut harness, "snapshot and restore", snapshotting);
    by_size(&mut harness, "path", finding_a_path);
    harness
        .benchmark("particles")
        .per_item(PARTICLES)
        .run(|| [Case::new("emitter", fountain()), Case::new("bare loop", bare_fountain())]);
    harness.print_table();
}
