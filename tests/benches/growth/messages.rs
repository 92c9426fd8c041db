//! Messages, timers and events.

use crate::lifecycle::fan;
use crate::lookup::mortals;
use crate::row::{Rows, SIZE, frames, repeat};
use crate::scene::*;

pub fn add(rows: &mut Rows) {
    rows.write("`send`", |world, it| world.send(it.unit, Ping));
    rows.global("`broadcast`", |game| game.world_mut().broadcast(Ping));
    rows.linear("`broadcast`, to N handlers", SIZE, |count| {
        repeat(subjects(count).0, |game| game.world_mut().broadcast(Ping))
    });
    rows.flat("`broadcast`, beside N ticking attachments that have no handler", |count| {
        repeat(mortals(count), |game| game.world_mut().broadcast(Ping))
    });

    rows.read("`time_left`", |world, it| world.time_left(it.timer));
    rows.write("`after`, and its firing", |world, it| _ = world.after(0.0, it.unit, Ping));
    rows.toggle(
        "`every` and `cancel`",
        |world, it| it.timer = world.every(DT, it.unit, Ping),
        |world, it| _ = world.cancel(it.timer),
    );
    rows.linear("Making and cancelling N timers of one actor", SIZE, |count| {
        fan(
            count,
            |world, hub| world.after(NEVER, hub, Ping),
            |world, timer| _ = world.cancel(timer),
        )
    });
    rows.linear("Firing N one-shot timers of one actor", SIZE, |count| {
        fan(count, |world, hub| world.after(0.0, hub, Ping), |_, _| {})
    });
    rows.linear("A frame of N repeating timers of one actor", SIZE, |count| {
        let (mut game, subjects) = subjects(1);
        for _ in 0..count {
            game.world_mut().every(DT, subjects[0].unit, Ping);
        }
        frames(game)
    });

    rows.linear("`emit` and `events`, of N events", SIZE, |count| {
        repeat(game_with(|_| {}), move |game| {
            (0..count).for_each(|index| game.world_mut().emit(index));
            step(game);
            assert_eq!(game.events::<usize>().count(), count);
        })
    });
    rows.flat("`events`, beside N of another type", |count| {
        let mut game = game_of(count, |world, index| world.emit(index));
        game.world_mut().emit(Ping);
        step(&mut game);
        repeat(game, |game| assert_eq!(game.events::<Ping>().count(), 1))
    });
}
