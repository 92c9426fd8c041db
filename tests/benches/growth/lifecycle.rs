//! Spawning, attaching, switching, watching and destroying, and levels.

use actor_core::prelude::*;

use crate::row::{Routine, Rows, SIZE, repeat};
use crate::scene::*;

fn destroy_spawned(world: &mut World, it: &mut Subject) {
    world.destroy(it.spawned);
}

fn detach_attached(world: &mut World, it: &mut Subject) {
    world.detach(it.attached.unwrap()).unwrap();
}

/// Spawns a hub, ties `count` things to it with `tie`, and plays a frame. Then it unties each, oldest first, and
/// destroys the hub.
pub fn fan<T: 'static>(
    count: usize,
    tie: fn(&mut World, ActorId) -> T,
    untie: fn(&mut World, T),
) -> Routine {
    repeat(game_with(|_| {}), move |game| {
        let hub = game.world_mut().spawn(Unit::default()).id();
        let ties = Vec::from_iter((0..count).map(|_| tie(game.world_mut(), hub)));
        step(game);
        ties.into_iter().for_each(|it| untie(game.world_mut(), it));
        step(game);
        game.world_mut().destroy(hub);
        step(game);
    })
}

pub fn destroy(world: &mut World, actor: ActorId) {
    world.destroy(actor);
}

fn units(count: usize) -> Level {
    Level::new("field").actors((0..count).map(|index| Unit::default().at(cell(index))))
}

pub fn add(rows: &mut Rows) {
    rows.toggle(
        "`spawn` and `destroy`",
        |world, it| it.spawned = world.spawn(Prop::default()).id(),
        destroy_spawned,
    );
    rows.toggle(
        "`spawn` and `destroy`, with a collider, a tag, a parent and an attachment",
        |world, it| {
            let unit = Unit::default().tagged("scenery").child_of(it.unit).with(Counter(0));
            it.spawned = world.spawn(unit).id();
        },
        destroy_spawned,
    );
    rows.toggle(
        "`spawn_deferred` and `finish_spawning`",
        |world, it| {
            it.spawned = world.spawn_deferred(Prop::default()).id();
            world.finish_spawning(it.spawned);
        },
        destroy_spawned,
    );
    rows.linear("N deferred actors that are finished together", SIZE, |count| {
        repeat(game_with(|_| {}), move |game| {
            let world = game.world_mut();
            let props = Vec::from_iter((0..count).map(|_| world.spawn_deferred(Prop::default())));
            props.iter().for_each(|&prop| world.finish_spawning(prop));
            props.iter().for_each(|&prop| world.destroy(prop));
            step(game);
        })
    });
    rows.toggle(
        "`attach` and `detach`, of a component with no tick",
        |world, it| it.attached = Some(world.attach(it.unit, Badge).unwrap().into()),
        detach_attached,
    );
    rows.toggle(
        "`attach` and `detach`, of a component that ticks",
        |world, it| it.attached = Some(world.attach(it.child, Counter(0)).unwrap().into()),
        detach_attached,
    );
    rows.linear("Attaching and detaching N components of one actor", SIZE, |count| {
        fan(
            count,
            |world, hub| world.attach(hub, Counter(0)).unwrap(),
            |world, counter| world.detach(counter).unwrap(),
        )
    });

    rows.read("`is_active`, `is_active_self`, `is_enabled` and `is_persistent`", |world, it| {
        [
            world.is_active(it.child),
            world.is_active_self(it.child),
            world.is_enabled(it.counter),
            world.is_persistent(it.unit),
        ]
    });
    rows.toggle(
        "`set_active`",
        |world, it| world.set_active(it.unit, false),
        |world, it| world.set_active(it.unit, true),
    );
    rows.toggle(
        "`set_enabled`",
        |world, it| world.set_enabled(it.counter, false),
        |world, it| world.set_enabled(it.counter, true),
    );
    rows.toggle(
        "`set_persistent`",
        |world, it| world.set_persistent(it.unit, true),
        |world, it| world.set_persistent(it.unit, false),
    );

    rows.toggle(
        "`watch`",
        |world, it| {
            it.spawned = world.spawn(Prop::default()).id();
            world.watch(it.spawned, it.unit);
        },
        destroy_spawned,
    );
    rows.linear("N watchers of one actor, which also watches them", SIZE, |count| {
        let tie = |world: &mut World, hub| {
            let prop = world.spawn(Prop::default()).id();
            world.watch(hub, prop);
            world.watch(prop, hub);
            prop
        };
        fan(count, tie, destroy)
    });
    rows.read("`pawn_of` and `controller_of`", |world, it| {
        (world.pawn_of(it.pilot), world.controller_of(it.unit))
    });
    rows.toggle(
        "`possess` and `unpossess`",
        |world, it| world.possess(it.pilot, it.unit),
        |world, it| world.unpossess(it.pilot),
    );

    rows.linear("`new`, `quit` and `drop`, of N actors", SIZE, |count| {
        Box::new(move || {
            let mut game = Game::new(units(count)).unwrap();
            game.world_mut().quit();
            step(&mut game);
        })
    });
    rows.linear("`open`, of N actors, half of them persistent", SIZE, |count| {
        let mut game = Game::new(units(count)).unwrap();
        for unit in game.world().actors().into_iter().step_by(2) {
            game.world_mut().set_persistent(unit, true);
        }
        repeat(game, move |game| {
            game.world_mut().open(units(count));
            step(game);
        })
    });
    rows.toggle(
        "`stream_in` and `stream_out`",
        |world, it| it.sublevel = Some(world.stream_in(Level::new("room").actor(Prop::default()))),
        |world, it| world.stream_out(it.sublevel.unwrap()),
    );
    rows.linear("A sublevel of N actors that leave one by one", SIZE, |count| {
        repeat(game_with(|_| {}), move |game| {
            game.world_mut().stream_in(units(count));
            for unit in game.world().actors() {
                game.world_mut().destroy(unit);
            }
            step(game);
        })
    });
}
