//! Plays the dungeon by its keys and by its script.

#[allow(dead_code, reason = "its `main` is not used here")]
#[path = "../examples/dungeon/main.rs"]
mod dungeon;

use actor_core::prelude::*;
use dungeon::enemies::{Archer, Ghost, Imp, Knight, Mimic, Ogre, Rat, Slime, Troll, Turret};
use dungeon::hero::Hero;
use dungeon::hud::Hud;
use dungeon::props::{Door, Lever};
use dungeon_parts::{Chase, Damage, Health, can_see};

const DT: f32 = 1.0 / 60.0;

fn wait(game: &mut Game, frames: u32) {
    for _ in 0..frames {
        game.step(DT).unwrap();
    }
}

fn hold(game: &mut Game, key: Key, frames: u32) {
    game.button_down(key);
    wait(game, frames);
    game.button_up(key);
}

fn autoplay(game: &mut Game, frames: u32) {
    for _ in 0..frames {
        let mut input = game.world().input();
        dungeon::autoplay(game.world(), &mut input);
        *game.input_mut() = input;
        game.step(DT).unwrap();
    }
}

fn first<A: Actor>(game: &Game) -> ActorId {
    game.world().find::<A>().unwrap().id()
}

fn position(game: &Game, actor: ActorId) -> Vec2 {
    game.world().transform(actor).unwrap().position
}

fn hp(game: &Game, actor: ActorId) -> u32 {
    game.world().component::<Health>(actor).unwrap().hp
}

fn status(game: &Game) -> String {
    game.world().iter::<Hud>().next().unwrap().1.status()
}

/// Sends damage from the hero.
fn hurt(game: &mut Game, actor: ActorId, amount: u32) {
    let by = first::<Hero>(game);
    game.world_mut().send(actor, Damage { amount, by });
}

/// Puts the hero just left of `actor`.
fn approach(game: &mut Game, actor: ActorId) {
    let (hero, place) = (first::<Hero>(game), position(game, actor) - vec2(30.0, 0.0));
    game.world_mut().transform_mut(hero).unwrap().position = place;
}

/// A game in which the hero stands beside the first `A`, and the other enemies are inactive.
fn beside<A: Actor>() -> (Game, ActorId) {
    let mut game = dungeon::build(0).unwrap();
    let actor = first::<A>(&game);
    for enemy in game.world().tagged("enemy").into_iter().filter(|&enemy| enemy != actor) {
        // Destroying a slime or an imp would leave something behind.
        game.world_mut().set_active(enemy, false);
    }
    approach(&mut game, actor);
    (game, actor)
}

#[test]
fn each_of_the_ten_enemies_takes_a_blow_through_the_bundle_less_its_armour() {
    fn loss<A: Actor>() -> u32 {
        let (mut game, enemy) = beside::<A>();
        let before = hp(&game, enemy);
        hold(&mut game, Key::Space, 1);
        before - game.world().component::<Health>(enemy).map_or(0, |health| health.hp)
    }
    let unarmoured = [
        loss::<Archer>,
        loss::<Ghost>,
        loss::<Imp>,
        loss::<Mimic>,
        loss::<Ogre>,
        loss::<Rat>,
        loss::<Slime>,
        loss::<Troll>,
        loss::<Turret>,
    ];
    assert_eq!(unarmoured.map(|loss| loss()), [4; 9]);
    assert_eq!(loss::<Knight>(), 2);
}

#[test]
fn a_faded_ghost_answers_damage_with_none() {
    let (mut game, ghost) = beside::<Ghost>();
    wait(&mut game, 90);
    hurt(&mut game, ghost, 3);
    assert_eq!(hp(&game, ghost), 8);
    wait(&mut game, 60);
    hurt(&mut game, ghost, 3);
    assert_eq!(hp(&game, ghost), 5);
}

#[test]
fn the_display_hears_of_a_blow_less_the_armour_and_of_healing() {
    let (mut game, knight) = beside::<Knight>();
    assert!(status(&game).starts_with("health 50/50,"));
    wait(&mut game, 1);
    assert!(status(&game).starts_with("health 47/50,"), "{}", status(&game));
    game.world_mut().destroy(knight);
    wait(&mut game, 70);
    assert!(status(&game).starts_with("health 48/50,"), "{}", status(&game));
}

#[test]
fn the_display_follows_the_halves_of_a_slime() {
    let mut game = dungeon::build(0).unwrap();
    assert_eq!(status(&game), "health 50/50, 0 slain, 11 left");
    for expected in ["1 slain, 12 left", "2 slain, 11 left", "3 slain, 10 left"] {
        let slime = first::<Slime>(&game);
        hurt(&mut game, slime, 8);
        wait(&mut game, 1);
        assert!(status(&game).ends_with(expected), "{}", status(&game));
    }
}

#[test]
fn a_door_blocks_the_hero_until_it_is_used() {
    let (mut game, door) = beside::<Door>();
    let hero = first::<Hero>(&game);
    hold(&mut game, Key::Right, 30);
    assert!(position(&game, hero).x < position(&game, door).x);
    hold(&mut game, Key::E, 1);
    hold(&mut game, Key::Right, 30);
    assert!(position(&game, hero).x > position(&game, door).x);
}

#[test]
fn the_same_key_leaves_the_gate_shut_and_pulls_the_lever_that_opens_it() {
    let (mut game, lever) = beside::<Lever>();
    let gate = game.world().tagged("gate")[0];
    let (middle, across) = (position(&game, gate), vec2(30.0, 0.0));
    for (thing, is_open) in [(gate, false), (lever, true)] {
        approach(&mut game, thing);
        hold(&mut game, Key::E, 1);
        assert_eq!(can_see(game.world(), middle - across, middle + across), is_open);
    }
}

#[test]
fn a_mimic_bites_only_once_it_is_opened() {
    let (mut game, _) = beside::<Mimic>();
    let hero = first::<Hero>(&game);
    wait(&mut game, 30);
    assert_eq!(hp(&game, hero), 50);
    hold(&mut game, Key::E, 5);
    assert_eq!(hp(&game, hero), 46);
}

#[test]
fn the_shots_of_a_dead_imp_still_hurt() {
    let (mut game, imp) = beside::<Imp>();
    let hero = first::<Hero>(&game);
    hurt(&mut game, imp, 4);
    wait(&mut game, 20);
    assert_eq!(hp(&game, hero), 48);
}

#[test]
fn an_ogre_turns_on_the_archer_who_hits_it_and_then_finds_the_hero_again() {
    let (mut game, ogre) = beside::<Ogre>();
    let (hero, place) = (first::<Hero>(&game), position(&game, ogre) + vec2(60.0, 0.0));
    let archer = game.world_mut().spawn(Archer::default().at(place)).id();
    let prey = |game: &Game| game.world().component::<Chase>(ogre).unwrap().prey;
    wait(&mut game, 75);
    assert_eq!(prey(&game), Some(archer));
    game.world_mut().destroy(archer);
    wait(&mut game, 1);
    assert_eq!(prey(&game), Some(hero));
}

#[test]
fn the_script_clears_the_dungeon_and_a_key_starts_it_again() {
    let mut game = dungeon::build(0).unwrap();
    autoplay(&mut game, 1500);
    assert!(status(&game).ends_with("13 slain, 0 left"), "{}", status(&game));
    hold(&mut game, Key::R, 1);
    assert_eq!(status(&game), "health 50/50, 0 slain, 11 left");
}

#[test]
fn the_future_is_the_same_after_a_restore_and_after_a_save_and_load() {
    let future = |game: &mut Game| {
        autoplay(game, 600);
        (status(game), game.checksum().unwrap())
    };
    let mut game = dungeon::build(0).unwrap();
    autoplay(&mut game, 300);
    let (snapshot, save) = (game.snapshot().unwrap(), game.save_to_string().unwrap());
    let before = status(&game);
    let expected = future(&mut game);
    assert_ne!(expected.0, before);

    game.restore(&snapshot);
    assert_eq!(future(&mut game), expected);

    let mut loaded = Game::new(Level::new("empty")).unwrap();
    loaded.load_from_str(&save).unwrap();
    assert_eq!(future(&mut loaded), expected);
}
