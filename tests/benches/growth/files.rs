//! Snapshots, saves, level files and archetypes.

use std::f32::consts::TAU;
use std::hint::black_box;

use actor_core::prelude::*;

use crate::row::{Rows, SIZE, repeat};
use crate::scene::*;

fn level_text(archetypes: &str, entry: &str, entries: usize) -> String {
    format!("Level(version: 1, archetypes: {{{archetypes}}}, actors: [{}])", entry.repeat(entries))
}

/// `count` archetypes called `Prop0`, `Prop1` and so on.
fn archetypes(count: usize) -> Archetypes {
    let entries = String::from_iter(
        (0..count).map(|index| format!("\"Prop{index}\": Prop(count: {index}),")),
    );
    Archetypes::load_from_str(
        "props",
        &format!("Archetypes(version: 1, archetypes: {{{entries}}})"),
    )
    .unwrap()
}

/// The archetype `Star`, whose collider is a concave polygon of 1,000 corners.
fn star() -> String {
    let corner = |index: usize| {
        let radius = if index.is_multiple_of(2) { 900.0 } else { 300.0 };
        let point = Vec2::from_angle(index as f32 * TAU / 1000.0) * radius;
        format!("({:.1}, {:.1}),", point.x, point.y)
    };
    format!(
        "\"Star\": Tile(collider: (shape: Polygon([{}])))",
        String::from_iter((0..1000).map(corner))
    )
}

pub fn add(rows: &mut Rows) {
    rows.whole("`snapshot`, `snapshot_reusing` and `restore`", |game| {
        let snapshot = game.snapshot_reusing(game.snapshot().unwrap()).unwrap();
        game.restore(&snapshot);
        step(game);
    });
    rows.whole("`checksum`", |game| _ = black_box(game.checksum().unwrap()));
    rows.whole("`diff`", |game| assert!(game.world().diff(game.world()).unwrap().is_none()));
    rows.whole("`save_to_string` and `load_from_str`", |game| {
        let save = game.save_to_string().unwrap();
        game.load_from_str(&save).unwrap();
    });
    rows.linear(
        "Saving and loading N actors with overlaps, timers and children",
        SIZE / 10,
        |count| {
            repeat(subjects(count).0, |game| {
                let save = game.save_to_string().unwrap();
                game.load_from_str(&save).unwrap();
            })
        },
    );

    rows.linear("`reload_level`, of N actors", SIZE / 2, |count| {
        let path = format!("{}/growth-{count}.ron", env!("CARGO_TARGET_TMPDIR"));
        std::fs::write(&path, level_text("", "Unit(tags: [\"unit\"], with: [Badge]),", count))
            .unwrap();
        repeat(Game::new(Level::load(path).unwrap()).unwrap(), |game| {
            game.world_mut().reload_level().unwrap();
            step(game);
        })
    });
    // Cutting the polygon into convex parts takes far longer than copying it, and is needed only once.
    rows.flat("Reading N / 300 entries of an archetype with a large polygon", |count| {
        let text = level_text(&star(), "Star,", count / 300);
        Box::new(move || drop(Level::load_from_str("stars", &text).unwrap()))
    });
    rows.linear("Reading N archetypes, and `add_archetypes`", SIZE / 2, |count| {
        Box::new(move || drop(game_with(|world| world.add_archetypes(archetypes(count)))))
    });
    rows.flat("`archetype` and `archetypes`, beside N others", |count| {
        repeat(game_with(|world| world.add_archetypes(archetypes(count))), |game| {
            _ = black_box((
                game.world().archetype("Prop7").unwrap(),
                game.world().archetypes().get("Prop8"),
            ));
        })
    });
    rows.toggle(
        "`spawn_archetype`",
        |world, it| {
            it.spawned =
                world.spawn_archetype(&Archetype::new(Prop::default()).with(Badge)).unwrap()
        },
        |world, it| world.destroy(it.spawned),
    );
}
