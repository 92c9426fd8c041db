//! Plays the adventure.

#[allow(dead_code, reason = "its `main` is not used here")]
#[path = "../examples/adventure/main.rs"]
mod adventure;

use actor_core::prelude::*;
use actor_core::{Button, Slots, Storage, Terrain, Volumes};
use adventure::autoplay::{Move, next_move};
use adventure::hero::Hero;

fn step(game: &mut Game, frames: usize) {
    (0..frames).for_each(|_| game.step(1.0 / 60.0).unwrap());
}

fn tap<B: Into<Button> + Copy>(game: &mut Game, buttons: &[B]) {
    for &button in buttons {
        game.button_down(button);
        step(game, 1);
        game.button_up(button);
        step(game, 2);
    }
}

fn hero(game: &Game) -> &Hero {
    game.world().iter::<Hero>().next().unwrap().1
}

/// Plays the script on the keyboard, until the outcome starts with `goal`.
fn play_until(game: &mut Game, goal: &str) {
    for _ in 0..5000 {
        if adventure::outcome(game.world()).starts_with(goal) && !game.world().is_paused() {
            return game.release_all();
        }
        let Move { way, attacks, types, presses_enter } = next_move(game.world());
        let keys = [
            (Key::Left, way.x < 0.0),
            (Key::Right, way.x > 0.0),
            (Key::Up, way.y < 0.0),
            (Key::Down, way.y > 0.0),
        ];
        game.input_mut().type_text(types);
        game.button_up(Key::Enter);
        for (key, is_down) in
            keys.into_iter().chain([(Key::Space, attacks), (Key::Enter, presses_enter)])
        {
            if is_down { game.button_down(key) } else { game.button_up(key) }
        }
        step(game, 1);
    }
    panic!("it is stuck {}", adventure::outcome(game.world()));
}

#[test]
fn keys_lead_from_the_title_to_the_ending_by_way_of_a_small_save() {
    let folder = concat!(env!("CARGO_TARGET_TMPDIR"), "/adventure");
    _ = std::fs::remove_dir_all(folder);
    let start = || adventure::build_with(Storage::folder(folder), 0).unwrap();
    let game = &mut start();
    play_until(game, "in Guardian's Rest");
    tap(game, &[Key::Escape, Key::Down, Key::Enter, Key::Enter]);
    let size = std::fs::metadata(format!("{folder}/slot-1.save")).unwrap().len();
    assert!(size < 50_000, "{size}");

    // The first choice on the title is now to continue.
    let game = &mut start();
    play_until(game, "in Guardian's Rest");
    assert!(hero(game).has_key && game.world().time().elapsed > 30.0);
    play_until(game, "Zoë has brought the relic home");
    tap(game, &[Key::Enter]);
    assert_eq!(adventure::outcome(game.world()), "at the title");
}

#[test]
fn a_gamepad_alone_gets_through_every_menu() {
    use PadButton::{Down, East, Left, North, Right, South, Start, Up};
    let game = &mut adventure::build(0).unwrap();
    step(game, 2);
    // Quieter music, and the sword on another button.
    tap(game, &[Down, South, Left, Left, Down, Down, Down, Down, South, North, East]);
    assert_eq!(game.world().resource::<Volumes>().get("music"), 0.8);
    // A name from the letters: g, h, and then u below that.
    tap(game, &[Up, South, Down, South, Right, South, Down, South, Down, Down, Right, South]);
    assert_eq!(hero(game).name, "Ghu");

    // The elder is heard out with the new button.
    let id = game.world().find::<Hero>().unwrap();
    game.world_mut()[id].transform.position = vec2(296.0, 1196.0);
    tap(game, &[Up, South]);
    assert!(!game.world().is_paused());
    tap(game, &[North]);
    assert!(game.world().is_paused() && hero(game).has_spoken);
    tap(game, &[South; 4]);
    assert!(!game.world().is_paused());

    // Gems from the bag mend the hearts.
    game.world_mut()[id].gems = 7;
    game.world_mut()[id].hearts = 1;
    tap(game, &[Start, Right, Right, Right, South, East]);
    assert_eq!((hero(game).gems, hero(game).hearts), (2, 4));

    // A save in the second slot, which is written over only when that is confirmed, and then loaded.
    tap(game, &[Start, Down, South, Down, South]);
    game.world_mut()[id].gems = 3;
    tap(game, &[South]);
    assert_eq!(game.world().resource::<Slots>().get("2").unwrap().field("gems"), Some("2"));
    tap(game, &[South, East]);
    game.world_mut()[id].gems = 4;
    tap(game, &[Down, South, South]);
    assert_eq!((hero(game).gems, game.world().is_paused()), (3, false));

    tap(game, &[Start, Up, South]);
    assert_eq!(adventure::outcome(game.world()), "at the title");
    tap(game, &[Up, South]);
    assert!(game.has_quit() && game.world().resource::<Slots>().get("Auto").is_some());
}

#[test]
fn the_sword_cuts_a_bush_out_of_the_way() {
    let mut game = adventure::build(0).unwrap();
    play_until(&mut game, "in Bramblewick");
    let terrain = game.world().find::<Terrain>().unwrap();
    let map = game.world()[terrain].map.clone();
    let is_free = |cell| map.path_cost(cell, &["wall", "water"]).is_some();
    let bushes = map
        .tiles(map.find_layer("props").unwrap())
        .into_iter()
        .filter(|&(_, tile)| map.tile_class(tile) == "bush");
    let (bush, _) = bushes
        .rev()
        .find(|(cell, _)| is_free(actor_core::MapCell { y: cell.y - 1, ..*cell }))
        .unwrap();
    let hero = game.world().find::<Hero>().unwrap();
    game.world_mut()[hero].transform.position = map.cell_bounds(bush).center() - vec2(0.0, 9.0);
    step(&mut game, 60);
    tap(&mut game, &[Key::Space]);
    let map = &game.world()[terrain].map;
    assert!(map.get(bush) == map.find_tile("stump") && map.path_cost(bush, &["wall"]).is_some());
}

#[test]
fn fingers_walk_and_open_the_bag() {
    let game = &mut adventure::build(0).unwrap();
    play_until(game, "in Bramblewick");
    let start = hero(game).transform.position;
    game.input_mut().set_touch(0, Some(vec2(300.0, 90.0)));
    step(game, 30);
    assert!(hero(game).transform.position.x > start.x + 30.0);
    game.input_mut().set_touch(1, Some(vec2(270.0, 170.0)));
    step(game, 1);
    assert!(game.world().is_paused());
}
