//! A file of each format at each version. None of them is ever written again.

use actor_core::prelude::*;

use crate::cast::*;

fn checksum_after_playing(mut game: Game) -> u64 {
    for frame in 0..60 {
        feed(&mut game, frame);
        game.step(DT).unwrap();
    }
    game.checksum().unwrap()
}

#[test]
fn a_save_of_version_1_opens_whole_and_plays_on() {
    let (made, mut loaded) = (busy_game(), empty());
    loaded.load(fixture("save-1.ron")).unwrap();
    assert_eq!(made.world().diff(loaded.world()).unwrap(), None);
    assert_eq!(checksum_after_playing(loaded), checksum_after_playing(made));
}

/// This also pins the checksum, which a replay holds for each frame.
#[test]
fn a_replay_of_version_1_verifies() {
    let replay = Replay::load(fixture("replay-1.ron")).unwrap();
    assert_eq!((replay.seed(), replay.frames()), (3, 40));
    replay.verify(&mut busy_game()).unwrap();
}

#[test]
fn a_level_of_version_1_opens_whole() {
    let game = Game::new(Level::load(fixture("level-1.ron")).unwrap()).unwrap();
    let world = game.world();
    let grunt = Orc { health: Health { hp: 12.5, ..Orc::default().health }, ..Orc::default() };
    let mut chief =
        Orc { transform: vec2(14.0, 20.0).into(), name: "Groß".into(), ..grunt.clone() };
    chief.health.armor = Some(Armor { front: 9, back: 1 });
    chief.mood = Mood::Angry { at: "you".into(), for_seconds: 2.0 };
    let body = Collider::rect(4.0, 6.0).channel("orc").blocks("wall");
    let third = Orc {
        transform: Transform { rotation: 1.5, ..Transform::IDENTITY },
        body,
        ..Orc::default()
    };
    assert_eq!(
        all::<Orc>(&game),
        [&Orc { transform: vec2(10.0, 20.0).into(), loot: vec![1, 2], ..grunt }, &chief, &third]
    );

    let (chief, cave) = (world.find_all::<Orc>()[1], world.find::<Höhle>().unwrap());
    assert_eq!(world.component::<Poison>(chief), Some(&Poison(0.5)));
    assert_eq!(world.children(chief), world.tagged("crown"));
    assert_eq!(world.world_transform(world.children(chief)[0]).unwrap().position, vec2(14.0, 12.0));
    assert_eq!((world.tagged("army").len(), world.tagged("monster").len()), (2, 3));
    assert_eq!(
        (world[cave].größe, &world[cave].tags, world.has_tag(cave, "dark")),
        (4, &vec![7], true)
    );
    assert_eq!(all::<Chest<String>>(&game)[0].contents, "a letter");
    assert_eq!(
        (world.level_name(), all::<Siege>(&game)[0].waves, all::<Warlord>(&game).len()),
        ("Überfall", 3, 1)
    );
    assert_eq!(world.archetype("Chief").unwrap().data(), Some(&Price { gold: 99, wood: 2 }));
}

#[test]
fn archetypes_of_version_1_open_whole() {
    let archetypes = Archetypes::load(fixture("archetypes-1.ron")).unwrap();
    let [grunt, tactics] = ["Grunt", "Tactics"].map(|name| archetypes.get(name).unwrap());
    assert_eq!(
        (grunt.actor::<Orc>().unwrap().health.hp, grunt.data()),
        (12.5, Some(&Price { gold: 10, wood: 2 }))
    );
    assert_eq!((tactics.has_actor(), tactics.data()), (false, Some(&Price { gold: 200, wood: 0 })));
}

#[test]
fn the_ron_crate_reads_what_we_write() {
    let game = busy_game();
    let levels = ["level-1.ron", "archetypes-1.ron", "replay-1.ron"]
        .map(|name| std::fs::read_to_string(fixture(name)).unwrap());
    for text in levels.into_iter().chain([game.save_to_string().unwrap()]) {
        ron::from_str::<ron::Value>(&text).unwrap();
    }
}
