//! Changing when and in what order things tick.

use actor_core::prelude::*;

use crate::lifecycle::{destroy, fan};
use crate::row::{Rows, SIZE, frames};
use crate::scene::*;

type Link = fn(&mut World, [ActorId; 3]) -> Result<(), Error>;

/// `count` spinners, each of which but the first is passed to `link` with the first and the one before it.
fn linked(count: usize, link: Link) -> Game {
    let mut game = game_of(count, |world, _| _ = world.spawn(Spinner::default()));
    let spinners = game.world().actors();
    for pair in spinners.windows(2) {
        link(game.world_mut(), [spinners[0], pair[0], pair[1]]).unwrap();
    }
    game
}

pub fn add(rows: &mut Rows) {
    rows.linear("A frame of N ticking actors", SIZE, |count| frames(subjects(count).0));
    rows.read(
        "`is_tick_enabled`, `tick_group`, `tick_interval`, `ticks_when_paused` and `always_runs`",
        |world, it| {
            let switches = [
                world.is_tick_enabled(it.unit),
                world.ticks_when_paused(it.unit),
                world.always_runs(it.unit),
            ];
            (switches, world.tick_group(it.unit), world.tick_interval(it.unit))
        },
    );
    rows.toggle(
        "`set_tick_enabled`",
        |world, it| world.set_tick_enabled(it.unit, false),
        |world, it| world.set_tick_enabled(it.unit, true),
    );
    rows.toggle(
        "`set_tick_group`",
        |world, it| world.set_tick_group(it.unit, TickGroup::PostPhysics),
        |world, it| world.set_tick_group(it.unit, TickGroup::PrePhysics),
    );
    rows.toggle(
        "`set_tick_interval`",
        |world, it| world.set_tick_interval(it.unit, 1.0),
        |world, it| world.set_tick_interval(it.unit, 0.0),
    );
    rows.toggle(
        "`set_tick_when_paused`",
        |world, it| world.set_tick_when_paused(it.unit, true),
        |world, it| world.set_tick_when_paused(it.unit, false),
    );
    rows.toggle(
        "`set_always_run`",
        |world, it| world.set_always_run(it.unit, true),
        |world, it| world.set_always_run(it.unit, false),
    );
    rows.toggle(
        "`tick_after` and `clear_tick_after`",
        |world, it| world.tick_after(it.unit, it.partner).unwrap(),
        |world, it| world.clear_tick_after(it.unit, it.partner),
    );

    let shapes: [(&str, Link); 4] = [
        ("one actor that ticks after N", |world, [first, _, next]| world.tick_after(first, next)),
        ("N actors that tick after one", |world, [first, _, next]| world.tick_after(next, first)),
        ("N actors that each tick after the last", |world, [_, last, next]| {
            world.tick_after(next, last)
        }),
        ("N actors that each tick after the next", |world, [_, last, next]| {
            world.tick_after(last, next)
        }),
    ];
    for (shape, link) in shapes {
        rows.linear(&format!("A frame of {shape}"), SIZE / 5, move |count| {
            frames(linked(count, link))
        });
        rows.linear(&format!("Linking {shape}"), SIZE / 5, move |count| {
            Box::new(move || drop(linked(count, link)))
        });
    }
    rows.linear("Destroying N actors that one ticks after", SIZE / 5, |count| {
        let tie = |world: &mut World, hub| {
            let leader = world.spawn(Spinner::default()).id();
            world.tick_after(hub, leader).unwrap();
            leader
        };
        fan(count, tie, destroy)
    });
}
