//! Interfaces, questions, subscriptions, refreshing finds, and the smaller calls that go with them.

use std::hint::black_box;

use actor_core::IfBlocked;
use actor_core::prelude::*;

use crate::lifecycle::fan;
use crate::row::{Rows, SIZE, frames, repeat};
use crate::scene::*;

#[derive(Actor, Default)]
struct Watchman {
    transform: Transform,
    #[find(refresh)]
    #[listen(Ping)]
    unit: Option<Handle<Unit>>,
}

#[behavior]
impl Watchman {
    fn on_ping(&mut self, _: Ping) {}
}

#[derive(Actor, Default)]
struct Census {
    transform: Transform,
    #[find(refresh)]
    props: Vec<Handle<Prop>>,
}

/// A unit, and `count` actors that have found it and listen to it.
fn watched(count: usize) -> (Game, Handle<Unit>) {
    let mut game = game_with(|_| {});
    let unit = game.world_mut().spawn(Unit::default());
    for _ in 0..count {
        game.world_mut().spawn(Watchman::default());
    }
    (game, unit)
}

pub fn add(rows: &mut Rows) {
    rows.write("`interface`, `interface_mut` and `implementor`", |world, it| {
        black_box(world.interface::<dyn Resets>(it.unit).is_some());
        world.interface_mut::<dyn Resets>(it.unit).unwrap().reset();
        world.implementor::<dyn Resets>(it.unit).unwrap().reset(world);
    });
    rows.search("`implementors`", |world| world.implementors::<dyn Resets>().len());
    rows.search("`each_pair`", |world| world.each_pair::<Counter, Collider>().count());
    rows.search("`each_pair_mut`", |world| world.each_pair_mut::<Counter, Collider>().count());
    rows.write("`ask`", |world, it| _ = world.ask(it.unit, Ping));

    rows.toggle(
        "`subscribe` and `unsubscribe`",
        |world, it| world.subscribe::<Ping>(it.unit, it.counter).unwrap(),
        |world, it| world.unsubscribe::<Ping>(it.unit, it.counter),
    );
    rows.linear("`publish`, to N listeners", SIZE, |count| {
        let (game, unit) = watched(count);
        repeat(game, move |game| game.world_mut().publish(unit, Ping))
    });
    rows.flat("`publish`, beside N listeners to another source", |count| {
        let mut game = watched(count).0;
        let unit = game.world_mut().spawn(Unit::default());
        game.world_mut().subscribe::<Ping>(unit, unit).unwrap();
        repeat(game, move |game| game.world_mut().publish(unit, Ping))
    });
    rows.linear("N listeners to one source, which come and go", SIZE, |count| {
        repeat(watched(0).0, move |game| {
            let world = game.world_mut();
            for watchman in Vec::from_iter((0..count).map(|_| world.spawn(Watchman::default()))) {
                world.destroy(watchman);
            }
            step(game);
        })
    });

    rows.flat("A frame beside N refreshing fields", |count| frames(watched(count).0));
    rows.flat("A frame beside a refreshing list of N", |count| {
        let mut game = game_of(count, |world, _| _ = world.spawn(Prop::default()));
        game.world_mut().spawn(Census::default());
        frames(game)
    });
    rows.linear("Replacing what N refreshing fields have found", SIZE, |count| {
        let (game, mut unit) = watched(count);
        repeat(game, move |game| {
            game.world_mut().destroy(unit);
            unit = game.world_mut().spawn(Unit::default());
            step(game);
        })
    });

    rows.read("`instigator`, `is_enabled_in_world` and `component_offset`", |world, it| {
        black_box(world.component_offset(it.counter));
        (world.instigator(it.unit), world.is_enabled_in_world(it.counter))
    });
    rows.write("`try_spawn`, `destroy_later` and `detach_later`", |world, it| {
        let tile = Tile::default().at(it.position + vec2(16.0, 16.0)).instigated_by(it.unit);
        let tile = world.try_spawn(tile, IfBlocked::Adjust).unwrap();
        world.destroy_later(tile);
        let badge = world.attach(it.unit, Badge).unwrap();
        world.detach_later(badge);
    });
    rows.linear("`cancel_timers`, of N timers", SIZE, |count| {
        let add_timer = |world: &mut World, hub| {
            world.after(NEVER, hub, Ping);
            hub
        };
        fan(count, add_timer, |world, hub| world.cancel_timers(hub))
    });
    rows.write("`field` and `set_field`", |world, it| {
        let count = world.field(it.child, "count").unwrap();
        world.set_field(it.child, "count", &count).unwrap();
    });
}
