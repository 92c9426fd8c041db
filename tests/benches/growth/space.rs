//! Transforms, parents and drawing.

use std::hint::black_box;

use actor_core::DrawList;
use actor_core::prelude::*;

use crate::lifecycle::{destroy, fan};
use crate::row::{Routine, Rows, SIZE, frames, repeat};
use crate::scene::*;

/// A child that changes a field of its parent, though not its transform, and then asks where it is itself.
#[derive(Actor, Default)]
struct Reporter {
    transform: Transform,
    parent: Handle<Prop>,
}

#[behavior]
impl Reporter {
    fn tick(this: &mut Live<Self>) {
        let parent = this.parent;
        this.world[parent].count ^= 1;
        black_box(this.world.world_transform(this.id()));
    }
}

#[derive(Actor, Default)]
struct Listener {
    transform: Transform,
}

#[behavior]
impl Listener {
    fn on_moved(&mut self, _: TransformChanged) {}
}

/// A chain of `count` actors, each the child of the one before.
fn chain(count: usize) -> (Game, Vec<ActorId>) {
    let mut links = Vec::new();
    let game = game_of(count, |world, _| {
        let link = match links.last() {
            Some(&parent) => world.spawn(Prop::default().child_of(parent)),
            None => world.spawn(Prop::default()),
        };
        links.push(link.id());
    });
    (game, links)
}

fn drawing(game: Game) -> Routine {
    let mut list = DrawList::new();
    repeat(game, move |game| game.world().draw(&mut list).unwrap())
}

pub fn add(rows: &mut Rows) {
    rows.read("`transform`, `world_transform` and `bounds`", |world, it| {
        (world.transform(it.unit).copied(), world.world_transform(it.child), world.bounds(it.unit))
    });
    rows.read("`parent` and `children`", |world, it| {
        (world.parent(it.child), world.children(it.unit))
    });
    rows.toggle(
        "`transform_mut`",
        |world, it| world.transform_mut(it.unit).unwrap().position.x += 8.0,
        |world, it| world.transform_mut(it.unit).unwrap().position.x -= 8.0,
    );
    rows.toggle(
        "`clear_parent` and `set_parent`",
        |world, it| world.clear_parent(it.child),
        |world, it| world.set_parent(it.child, it.unit).unwrap(),
    );
    rows.linear("Spawning and destroying N children of one actor", SIZE, |count| {
        fan(count, |world, hub| world.spawn(Prop::default().child_of(hub)).id(), destroy)
    });
    rows.linear("A frame of N children that write to their parent", SIZE / 5, |count| {
        frames(game_with(|world| {
            let parent = world.spawn(Prop::default());
            for _ in 0..count {
                world.spawn(Reporter { parent, ..Reporter::default() }.child_of(parent));
            }
        }))
    });
    rows.flat(
        "A frame of a still actor that ticks, with N children that have colliders",
        |count| {
            frames(game_with(|world| {
                let parent = world.spawn(Unit::default());
                for index in 0..count {
                    world.spawn(Tile::default().at(cell(index)).child_of(parent));
                }
            }))
        },
    );
    rows.flat("A frame beside N still actors that handle `TransformChanged`", |count| {
        frames(game_of(count, |world, _| _ = world.spawn(Listener::default())))
    });
    rows.linear("Moving the root of a chain N deep, and reading each link", SIZE, |count| {
        let (game, links) = chain(count);
        repeat(game, move |game| {
            game.world_mut().transform_mut(links[0]).unwrap().position.x += 1.0;
            for &link in links.iter().rev() {
                black_box((game.world().world_transform(link), game.world().is_active(link)));
            }
        })
    });
    rows.linear("Building and dropping a chain N deep", SIZE, |count| {
        Box::new(move || drop(chain(count)))
    });

    rows.flat("`draw`, beside N actors that draw nothing", |count| drawing(crowd(count).0));
    rows.linear("`draw`, of N shapes", SIZE, |count| drawing(subjects(count).0));
    rows.write("`reset_interpolation`", |world, it| world.reset_interpolation(it.unit));
}
