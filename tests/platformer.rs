//! Plays the platformer by its keys.

#[allow(dead_code, reason = "its `main` is not used here")]
#[path = "../examples/platformer/main.rs"]
mod platformer;

use actor_core::prelude::*;

fn hero(game: &Game) -> Option<Vec2> {
    let world = game.world();
    Some(world.transform(*world.tagged("hero").first()?)?.position)
}

/// Where the hero is after each frame that it is alive.
fn play(game: &mut Game, frames: usize) -> Vec<Vec2> {
    let frame = |_| {
        game.step(1.0 / 60.0).unwrap();
        hero(game)
    };
    (0..frames).filter_map(frame).collect()
}

#[test]
fn holding_the_key_jumps_higher_than_tapping_it_and_a_jump_makes_a_sound() {
    let [tap, hold] = [2, 30].map(|frames| {
        let mut game = platformer::build(0).unwrap();
        let ground = play(&mut game, 5)[4].y;
        game.button_down(Key::Space);
        play(&mut game, 1);
        assert_eq!(game.events::<Cue>().count(), 1);
        let mut way = play(&mut game, frames);
        game.button_up(Key::Space);
        way.extend(play(&mut game, 40));
        way.iter().map(|at| ground - at.y).fold(0.0, f32::max)
    });
    assert!(tap > 16.0 && hold > 2.0 * tap, "{tap} and {hold}");
}

#[test]
fn a_hero_who_falls_comes_back_at_the_checkpoint_under_control() {
    let mut game = platformer::build(0).unwrap();
    let checkpoint = vec2(46.5, 10.0) * 16.0;
    while hero(&game).unwrap().x < checkpoint.x {
        let mut input = game.world().input();
        platformer::autoplay(game.world(), &mut input);
        *game.input_mut() = input;
        play(&mut game, 1);
    }
    let doomed = game.world().tagged("hero")[0];
    game.world_mut().transform_mut(doomed).unwrap().position = vec2(23.5 * 16.0, 200.0);
    game.release_all();
    assert!(
        play(&mut game, 90).last().unwrap().distance(checkpoint) < 0.1
            && !game.world().is_alive(doomed)
    );

    game.button_down(Key::Left);
    assert!(play(&mut game, 20)[19].x < checkpoint.x - 20.0);
}
