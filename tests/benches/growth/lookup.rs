//! Reaching actors and components, by id, by type and by tag.

use std::hint::black_box;

use actor_core::prelude::*;

use crate::row::{Rows, SIZE, repeat};
use crate::scene::*;

#[derive(Actor, Default)]
struct Guard {
    transform: Transform,
    #[find(tag = "post")]
    post: ActorId,
    #[find]
    prop: Handle<Prop>,
}

/// Actors with an attachment that ticks, but has no handler and is of a type that no row looks for.
pub fn mortals(count: usize) -> Game {
    let mut game =
        game_of(count, |world, _| _ = world.spawn(Prop::default().with(Lifespan::new(NEVER))));
    game.world_mut().spawn(Unit::default());
    game
}

pub fn add(rows: &mut Rows) {
    rows.read("`get`, `index` and `cast`", |world, it| {
        (world.get(it.unit).is_some(), world[it.counter].0, world.cast::<Unit>(it.unit.id()))
    });
    rows.read("`component`, `component_handle`, `components` and `component_ids`", |world, it| {
        black_box((
            world.component::<Counter>(it.unit),
            world.component_handle::<Collider>(it.child),
        ));
        world.components::<Collider>(it.child).count() + world.component_ids(it.unit).count()
    });
    rows.read("`is_alive`, `status`, `has_begun_play` and `type_name`", |world, it| {
        (
            world.is_alive(it.unit),
            world.status(it.unit),
            world.has_begun_play(it.unit),
            world.type_name(it.unit),
        )
    });
    rows.write(
        "`get_mut`, `index_mut`, `get_pair_mut`, `component_mut` and `live`",
        |world, it| {
            world.get_mut(it.child).unwrap().count = 0;
            world[it.unit].ticks = 0;
            black_box(world.get_pair_mut(it.unit, it.child));
            world.component_mut::<Counter>(it.unit).unwrap().0 = 0;
            world.live(it.unit).unwrap().ticks = 0;
        },
    );

    rows.whole("`actors`", |game| _ = black_box(game.world().actors()));
    rows.read("`find`", |world, _| world.find::<Unit>());
    rows.search("`find_all`", |world| world.find_all::<Unit>().len());
    rows.search("`iter`", |world| world.iter::<Unit>().map(black_box).count());
    rows.search("`iter_mut`", |world| world.iter_mut::<Unit>().map(black_box).count());
    rows.search("`each`", |world| world.each::<Counter>().map(black_box).count());
    rows.search("`each_mut`", |world| world.each_mut::<Counter>().map(black_box).count());
    rows.flat("`each`, beside N attachments of another type that ticks", |count| {
        repeat(mortals(count), |game| assert_eq!(game.world().each::<Counter>().count(), 1))
    });
    rows.flat("`each` and `each_mut`, of one attachment among N of another type", |count| {
        let mut game = mortals(count);
        game.world_mut().spawn(Prop::default().with(Badge));
        repeat(game, |game| {
            assert_eq!(game.world().each::<Badge>().count(), 1);
            assert_eq!(game.world_mut().each_mut::<Badge>().count(), 1);
        })
    });

    rows.search("`tagged`", |world| world.tagged("unit").len());
    rows.read("`has_tag` and `tags`", |world, it| {
        (world.has_tag(it.unit, "unit"), world.tags(it.unit).count())
    });
    rows.toggle(
        "`add_tag` and `remove_tag`",
        |world, it| world.add_tag(it.unit, "scenery"),
        |world, it| world.remove_tag(it.unit, "scenery"),
    );
    rows.toggle(
        "`grant_tag` and `revoke_tag`",
        |world, it| world.grant_tag(it.unit, "name.stunned"),
        |world, it| world.revoke_tag(it.unit, "name.stunned"),
    );
    rows.linear("Adding and removing N tags of one actor", SIZE / 5, |count| {
        let tags = Vec::from_iter((0..count).map(|index| format!("name.{index}")));
        repeat(game_with(|_| {}), move |game| {
            let world = game.world_mut();
            let prop = world.spawn(Prop::default());
            tags.iter().for_each(|tag| world.add_tag(prop, tag));
            tags.iter().for_each(|tag| world.remove_tag(prop, tag));
            world.destroy(prop);
            step(game);
        })
    });
    rows.linear(
        "A level of N actors that each find one of N, by tag and by type",
        SIZE / 2,
        |count| {
            Box::new(move || {
                let posts = (0..count).map(|_| Prop::default().tagged("post"));
                let guards = (0..count).map(|_| Guard::default());
                Game::new(Level::new("wall").actors(posts).actors(guards)).unwrap();
            })
        },
    );
}
