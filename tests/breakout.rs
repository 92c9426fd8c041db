//! Plays Breakout, seeing only what a player sees.

#[allow(dead_code, reason = "its `main` is not used here")]
#[path = "../examples/breakout.rs"]
mod breakout;

use actor_core::prelude::*;
use actor_core::{DrawList, Primitive};

fn words_on_screen(game: &Game) -> String {
    let mut list = DrawList::new();
    game.world().draw(&mut list).unwrap();
    let texts = list.commands().iter().filter_map(|command| match &command.primitive {
        Primitive::Text(block) => Some(block.text.as_str()),
        _ => None,
    });
    texts.collect()
}

fn tap(game: &mut Game, key: Key) {
    game.button_down(key);
    game.button_up(key);
    game.step(1.0 / 60.0).unwrap();
}

fn paddle(game: &Game) -> Option<Transform> {
    let world = game.world();
    let pawn = world.actors().into_iter().find(|&actor| world.controller_of(actor).is_some());
    world.transform(pawn?).copied()
}

#[test]
fn good_play_catches_a_power_up_and_wins_both_levels() {
    let (mut game, mut widest, mut saw_level_two) = (breakout::build(0).unwrap(), 0.0_f32, false);
    for frame in 0..40_000 {
        let mut input = game.world().input();
        breakout::autoplay(game.world(), &mut input);
        *game.input_mut() = input;
        game.step(1.0 / 60.0).unwrap();
        if frame % 100 == 0 {
            let words = words_on_screen(&game);
            widest = widest.max(paddle(&game).unwrap().scale.x);
            saw_level_two |= words.contains("LEVEL 2");
            if words.contains("YOU WIN") {
                return assert!(widest > 1.0 && saw_level_two && words.contains("SCORE 0820"));
            }
        }
    }
    panic!("not won: {}", words_on_screen(&game));
}

#[test]
fn three_lost_balls_end_the_game_and_a_serve_starts_another() {
    let mut game = breakout::build(0).unwrap();
    game.button_down(Key::Left);
    let is_over = |_| {
        tap(&mut game, Key::Space);
        words_on_screen(&game).contains("GAME OVER")
    };
    assert!((0..3000).any(is_over));
    tap(&mut game, Key::Space);
    tap(&mut game, Key::Up);
    assert!(
        words_on_screen(&game).contains("SCORE 0000") && words_on_screen(&game).contains("♥♥♥")
    );
}

#[test]
fn the_pause_menu_works_while_the_game_stands_still() {
    let mut game = breakout::build(0).unwrap();
    tap(&mut game, Key::Escape);
    let before = paddle(&game);
    game.button_down(Key::Right);
    tap(&mut game, Key::Up);
    assert!(words_on_screen(&game).contains("PAUSED") && paddle(&game) == before);
    tap(&mut game, Key::Space);
    assert!(game.has_quit());
}
