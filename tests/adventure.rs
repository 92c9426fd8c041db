//! Plays the adventure.

#[allow(dead_code, reason = "its `main` is not used here")]
#[path = "../examples/adventure/main.rs"]
mod adventure;

use actor_core::Terrain;
use actor_core::prelude::*;

fn autoplay(game: &mut Game, frames: usize) {
    for _ in 0..frames {
        let mut input = game.world().input();
        adventure::autoplay(game.world(), &mut input);
        *game.input_mut() = input;
        game.step(1.0 / 60.0).unwrap();
    }
}

#[test]
fn the_script_wins_and_a_save_from_the_middle_of_the_fight_goes_on_the_same() {
    let mut game = adventure::build(0).unwrap();
    for _ in 0..100 {
        if game.save_to_string().unwrap().contains("name: \"slam\"") {
            break;
        }
        autoplay(&mut game, 50);
    }
    assert!(adventure::outcome(game.world()).starts_with("in Guardian's Rest"));
    let mut loaded = adventure::build(1).unwrap();
    loaded.load_from_str(&game.save_to_string().unwrap()).unwrap();
    autoplay(&mut game, 1000);
    autoplay(&mut loaded, 1000);
    assert!(
        adventure::outcome(game.world()).starts_with("has the relic"),
        "{}",
        adventure::outcome(game.world())
    );
    assert_eq!(loaded.checksum().unwrap(), game.checksum().unwrap());
}

#[test]
fn the_sword_cuts_a_bush_out_of_the_way() {
    let mut game = adventure::build(0).unwrap();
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
    let hero = game.world().each::<CameraTarget>().next().unwrap().0;
    game.world_mut().transform_mut(hero).unwrap().position =
        map.cell_bounds(bush).center() - vec2(0.0, 9.0);
    game.button_down(Key::Space);
    game.step(1.0 / 60.0).unwrap();
    let map = &game.world()[terrain].map;
    assert!(map.get(bush) == map.find_tile("stump") && map.path_cost(bush, &["wall"]).is_some());
}
