//! The collision pass, queries and rigid bodies.

use actor_core::prelude::*;

use crate::row::{Rows, SIZE, frames, repeat};
use crate::scene::*;

/// Shots ignore each other.
#[derive(Actor)]
struct Shot {
    transform: Transform,
    #[component(Collider::circle(3.0).channel("shot").overlaps("unit"))]
    collider: Collider,
}

#[behavior]
impl Shot {
    fn tick(&mut self, dt: f32) {
        self.transform.position.x = (self.transform.position.x + dt).fract();
    }
}

/// Walkers ignore each other.
#[derive(Actor)]
struct Walker {
    transform: Transform,
    #[component(Collider::rect(12.0, 12.0).channel("walker").blocks("ground"))]
    collider: Collider,
    #[component]
    body: RigidBody,
    speed: f32,
}

#[behavior]
impl Walker {
    fn tick(&mut self) {
        self.speed = -self.speed;
        self.body.velocity.x = self.speed;
    }
}

/// `count` walkers on one tile, which pace to and fro at this speed.
fn heap(count: usize, speed: f32) -> Game {
    let mut game = game_of(count, |world, index| {
        world.spawn(Walker { speed, ..Walker::default() }.at(vec2((index % 5) as f32, -14.5)));
    });
    game.world_mut().spawn(Tile::default());
    game
}

fn probe() -> Collider {
    Collider::circle(2.0)
}

/// Where a cast to the right, 16 units long, meets the subject and nothing else.
fn left_of(subject: &Subject) -> Vec2 {
    subject.position - vec2(12.0, 0.0)
}

pub fn add(rows: &mut Rows) {
    rows.read("`raycast`", |world, it| world.raycast(left_of(it), Vec2::X, 16.0, "unit").unwrap());
    rows.read("`raycast_all`", |world, it| {
        world.raycast_all(left_of(it), Vec2::X, 16.0, Filter::all())
    });
    rows.read("`shape_cast`", |world, it| {
        world.shape_cast(&probe(), left_of(it), Vec2::X, 16.0, "unit").unwrap()
    });
    rows.read("`shape_cast_all`", |world, it| {
        world.shape_cast_all(&probe(), left_of(it), Vec2::X, 16.0, Filter::all())
    });
    rows.read("`raycast_iter`, `shape_cast_iter` and `query_iter`", |world, it| {
        let rays = world.raycast_iter(left_of(it), Vec2::X, 16.0, Filter::all());
        let from = left_of(it);
        let casts = world.shape_cast_iter(&probe(), from, Vec2::X, 16.0, Filter::all());
        rays.chain(casts).count() + world.query_iter(&probe(), from, Filter::all()).count()
    });
    rows.write("`record_queries` and `queries_unchanged`", |world, it| {
        let cast = |world: &World| world.raycast(left_of(it), Vec2::X, 16.0, "unit");
        let (_, record) = world.record_queries(it.unit, cast);
        assert!(world.queries_unchanged(record));
    });
    rows.read("`query`", |world, it| world.query(&probe(), it.position, Filter::all()));
    rows.read("`overlapping`", |world, it| world.overlapping(it.unit));
    rows.search("`contacts`", |world| world.contacts().count());
    rows.write("A move and then a ray", |world, it| {
        world[it.unit].transform.position.y = it.position.y + (world.time().frame % 2) as f32;
        world.raycast(left_of(it), Vec2::X, 16.0, "unit").unwrap();
    });
    rows.flat("The nearest hit of a ray and a shape, with N more behind it", |count| {
        let game = game_of(count, |world, index| {
            _ = world.spawn(Tile::default().at(vec2(32.0 * (index + 1) as f32, 0.0)))
        });
        repeat(game, |game| {
            game.world().raycast(Vec2::ZERO, Vec2::X, 1e6, "ground").unwrap();
            game.world().shape_cast(&probe(), Vec2::ZERO, Vec2::X, 1e6, "ground").unwrap();
        })
    });
    rows.flat("Queries through N colliders of another channel", |count| {
        let mut game = game_of(count, |world, _| _ = world.spawn(Tile::default()));
        let unit = game.world_mut().spawn(Unit::default());
        repeat(game, move |game| {
            let world = game.world();
            assert_eq!(world.raycast_all(vec2(-20.0, 0.0), Vec2::X, 40.0, "unit").len(), 1);
            assert_eq!(world.query(&probe(), Vec2::ZERO, "unit").len(), 1);
            assert!(world.overlapping(unit).is_empty());
        })
    });

    rows.flat("A frame of one moving collider beside N still ones", |count| {
        let mut game =
            game_of(count, |world, index| _ = world.spawn(Tile::default().at(cell(index))));
        game.world_mut().spawn(Shot::default());
        frames(game)
    });
    rows.flat("A frame beside N still overlaps that have begun", |count| {
        frames(game_of(count, |world, index| {
            world.spawn(Tile::default().at(cell(index)));
            world.spawn(Prop::default().at(cell(index)).with(probe().overlaps("ground")));
        }))
    });
    rows.linear("A frame of N colliders on one spot that ignore each other", SIZE / 5, |count| {
        frames(game_of(count, |world, _| _ = world.spawn(Shot::default())))
    });
    for (layout, spacing) in [("side by side", 1.0), ("on one spot", 0.0)] {
        rows.linear(
            &format!("A frame of one moving actor with N colliders {layout}"),
            SIZE / 5,
            move |count| {
                frames(game_with(|world| {
                    let actor = world.spawn(Spinner::default());
                    for index in 0..count {
                        world
                            .attach(actor, probe().blocks("default").offset(cell(index) * spacing))
                            .unwrap();
                    }
                }))
            },
        );
    }
    rows.linear("Beginning and ending N overlaps of one actor", SIZE, |count| {
        let mut game =
            game_of(count, |world, index| _ = world.spawn(Tile::default().at(cell(index))));
        let zone = game
            .world_mut()
            .spawn(Prop::default().with(Collider::rect(1e4, 1e4).overlaps("ground")));
        repeat(game, move |game| {
            for x in [0.0, -1e5] {
                game.world_mut()[zone].transform.position.x = x;
                step(game);
            }
        })
    });
    rows.linear("Destroying N actors that overlap one", SIZE, |count| {
        let game = game_with(|world| {
            _ = world.spawn(Prop::default().with(Collider::rect(1e4, 1e4).overlaps("ground")))
        });
        repeat(game, move |game| {
            let tiles = Vec::from_iter(
                (0..count).map(|index| game.world_mut().spawn(Tile::default().at(cell(index)))),
            );
            step(game);
            tiles.into_iter().for_each(|tile| game.world_mut().destroy(tile));
            step(game);
        })
    });
    for (state, speed) in [("resting", 0.0), ("walking", 30.0)] {
        let name = format!("A frame of N {state} bodies in a heap that ignore each other");
        rows.linear(&name, SIZE / 20, move |count| frames(heap(count, speed)));
    }
}
