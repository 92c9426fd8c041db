//! The boss example.

#[allow(dead_code, reason = "its `main` is not used here")]
#[path = "../../examples/boss.rs"]
mod example;

use actor_core::prelude::*;

fn autoplay(game: &mut Game) {
    let mut input = game.world().input();
    example::autoplay(game.world(), &mut input);
    *game.input_mut() = input;
}

/// The banners of the fight, in order. `step` plays one frame.
fn banners(mut game: Game, mut step: impl FnMut(&mut Game)) -> Vec<String> {
    let mut banners = Vec::new();
    for _ in 0..1800 {
        autoplay(&mut game);
        step(&mut game);
        banners.push(example::banner(game.world()));
    }
    banners.dedup();
    banners
}

const WHOLE_FIGHT: [&str; 5] =
    ["The Warden wakes", "Volleys", "Spiral", "Last stand", "The Warden falls"];

#[test]
#[cfg(feature = "rollback")]
fn the_whole_fight_passes_the_sync_test() {
    let game = example::build(0).unwrap();
    let mut session =
        actor_core::Session::builder().local_player().input_delay(0).sync_test(&game, 2).unwrap();
    assert_eq!(banners(game, |game| assert!(session.advance(game).unwrap())), WHOLE_FIGHT);
}

#[test]
fn saving_and_loading_changes_nothing_in_the_fight() {
    let (mut plain, mut frame) = (example::build(0).unwrap(), 0);
    let step = |game: &mut Game| {
        frame += 1;
        if frame % 23 == 0 {
            game.load_from_str(&game.save_to_string().unwrap()).unwrap();
            assert_eq!(game.world().actors(), plain.world().actors());
        }
        autoplay(&mut plain);
        plain.step(1.0 / 60.0).unwrap();
        game.step(1.0 / 60.0).unwrap();
        assert!(frame % 23 != 22 || game.checksum().unwrap() == plain.checksum().unwrap());
    };
    assert_eq!(banners(example::build(0).unwrap(), step), WHOLE_FIGHT);
}
