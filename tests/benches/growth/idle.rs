//! What a frame pays for things that are idle, and what it and a snapshot pay for things that are gone.

use actor_core::prelude::*;

use crate::row::{Rows, frames, repeat};
use crate::scene::*;

type Add = fn(&mut World, usize);

const IDLE: [(&str, Add); 12] = [
    ("actors with no tick", |world, _| _ = world.spawn(Prop::default())),
    ("attachments with no tick", |world, _| _ = world.spawn(Prop::default().with(Badge))),
    ("still colliders", |world, index| _ = world.spawn(Tile::default().at(cell(index)))),
    ("still children", |world, _| {
        let parent = world.spawn(Prop::default());
        world.spawn(Prop::default().child_of(parent));
    }),
    ("timers that are not due", |world, _| {
        let prop = world.spawn(Prop::default());
        world.after(NEVER, prop, Ping);
    }),
    ("intervals that are not due", |world, _| {
        let spinner = world.spawn(Spinner::default());
        world.set_tick_interval(spinner, NEVER);
    }),
    ("inactive actors with a timer that is due", |world, _| {
        let prop = world.spawn(Prop::default());
        world.every(DT, prop, Ping);
        world.set_active(prop, false);
    }),
    ("inactive actors with ticks and colliders", |world, index| {
        let unit = world.spawn(Unit::default().at(cell(index)));
        world.set_active(unit, false);
    }),
    ("actors whose tick is off", |world, _| {
        let spinner = world.spawn(Spinner::default());
        world.set_tick_enabled(spinner, false);
    }),
    ("disabled attachments with a timer that is due", |world, _| {
        let prop = world.spawn(Prop::default());
        let counter = world.attach(prop, Counter(0)).unwrap();
        world.every(DT, counter, Ping);
        world.set_enabled(counter, false);
    }),
    ("paused actors", |world, _| {
        world.spawn(Spinner::default());
        world.set_paused(true);
    }),
    ("sublevels", |world, _| _ = world.stream_in(Level::new("room").actor(Prop::default()))),
];

/// Each leaves nothing behind by the end of its frame.
const GONE: [(&str, Add); 5] = [
    ("actors", |world, _| {
        let unit = world.spawn(Unit::default().with(Counter(0)));
        world.after(NEVER, unit, Ping);
        world.destroy(unit);
    }),
    ("emptied sublevels", |world, _| {
        world.stream_in(Level::new("wave").actor(Prop::default().with(Lifespan::new(0.0))));
    }),
    ("tags and channels", |world, index| {
        let name = format!("name{index}");
        let collider = Collider::circle(1.0).channel(name.as_str());
        let prop = world.spawn(Prop::default().tagged(&name).with(collider));
        world.destroy(prop);
    }),
    ("timers and attachments of one actor", |world, _| {
        let unit = world.find::<Unit>().unwrap();
        let timer = world.after(NEVER, unit, Ping);
        world.cancel(timer);
        let badge = world.attach(unit, Badge).unwrap();
        world.detach(badge).unwrap();
    }),
    ("watchers, followers and children of one actor", |world, _| {
        let unit = world.find::<Unit>().unwrap();
        let spinner = world.spawn(Spinner::default().child_of(unit));
        world.watch(unit, spinner);
        world.watch(spinner, unit);
        world.tick_after(spinner, unit).unwrap();
        world.destroy(spinner);
    }),
];

pub fn add(rows: &mut Rows) {
    rows.global("`step`", step);
    for (things, add) in IDLE {
        rows.flat(&format!("A frame beside N {things}"), move |count| {
            let mut game = game_of(count, add);
            game.world_mut().spawn(Unit::default().at(vec2(-100.0, -100.0)));
            frames(game)
        });
    }
    for (things, add) in GONE {
        rows.flat(&format!("A frame and a snapshot after N {things} have gone"), move |count| {
            let mut game = game_with(|world| _ = world.spawn(Unit::default()));
            for index in 0..count {
                add(game.world_mut(), index);
                step(&mut game);
            }
            repeat(game, |game| {
                step(game);
                game.snapshot().unwrap();
            })
        });
    }
    rows.flat("A frame and a search after N actors have gone at once", |count| {
        let mut game = game_of(count, |world, index| {
            _ = world.spawn(Unit::default().at(cell(index)).tagged("unit"))
        });
        step(&mut game);
        for &unit in &game.world().actors()[1..] {
            game.world_mut().destroy(unit);
        }
        repeat(game, |game| {
            step(game);
            let world = game.world();
            assert_eq!(
                [world.actors().len(), world.each::<Counter>().count(), world.tagged("unit").len()],
                [1; 3]
            );
        })
    });
}
