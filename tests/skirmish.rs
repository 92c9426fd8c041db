//! Plays the skirmish by its script and by its mouse.

#[allow(dead_code, reason = "its `main` is not used here")]
#[path = "../examples/skirmish/main.rs"]
mod skirmish;

use std::cell::RefCell;
use std::collections::BTreeSet;

use actor_core::prelude::*;
use actor_core::strategy::*;
use skirmish::commander::Commander;
use skirmish::orders::Order;
use skirmish::sides::Referee;
use skirmish::units::{Platoon, keep_of};

const DT: f32 = 1.0 / 30.0;

thread_local!(static BLUE: RefCell<Commander> = RefCell::new(Commander::new(PlayerId(0))));

fn feed(game: &mut Game) {
    let mut input = game.world().input();
    BLUE.with_borrow_mut(|blue| blue.feed(game.world(), &mut input));
    *game.input_mut() = input;
}

fn run(game: &mut Game, steps: u32) {
    for _ in 0..steps {
        feed(game);
        game.step(DT).unwrap();
    }
}

#[test]
fn the_scripted_sides_use_everything_and_end_alike_from_a_replay_and_across_a_save() {
    let mut game = skirmish::build(1).unwrap();
    game.input_mut().press("autopilot");
    let (mut replay, mut seen, mut save) = (Replay::new(&game).unwrap(), BTreeSet::new(), None);
    while game.world().iter::<Referee>().all(|(_, referee)| referee.winner.is_none()) {
        feed(&mut game);
        replay.record(&mut game, DT).unwrap();
        let world = game.world();
        assert!(replay.frames() < 6000, "somebody wins");
        seen.extend(
            ["worker", "soldier.grenade", "tech.powder", "throwing", "burning"]
                .into_iter()
                .filter(|tag| !world.tagged(tag).is_empty()),
        );
        seen.extend(world.find::<Platoon>().map(|_| "a squad"));
        seen.extend(
            world
                .each::<Effects>()
                .find(|(_, effects)| effects.stacks("rank") > 0)
                .map(|_| "a veteran"),
        );
        if seen.len() == 7 && save.is_none() && !world.tagged("burning").is_empty() {
            save = Some((replay.frames(), game.save_to_string().unwrap()));
        }
    }
    let (mut replayed, mut loaded) =
        (skirmish::build(replay.seed()).unwrap(), Game::new(Level::new("menu")).unwrap());
    replay.verify(&mut replayed).unwrap();
    let (saved_at, save) = save.unwrap_or_else(|| panic!("only {seen:?} came up"));
    loaded.load_from_str(&save).unwrap();
    run(&mut loaded, (replay.frames() - saved_at) as u32);
    assert_eq!(
        [replayed, loaded].map(|other| other.checksum().unwrap()),
        [game.checksum().unwrap(); 2]
    );
}

fn drag(game: &mut Game, button: MouseButton, from: Vec2, to: Vec2) {
    game.input_mut().set_pointer(from);
    game.button_down(button);
    run(game, 1);
    game.input_mut().set_pointer(to);
    game.button_up(button);
}

fn click(game: &mut Game, button: MouseButton, at: Vec2) {
    game.input_mut().set_pointer(at);
    game.button_down(button);
    game.button_up(button);
    run(game, 1);
}

#[test]
fn the_mouse_selects_orders_builds_and_is_told_why_not() {
    let mut game = skirmish::build(0).unwrap();
    let selected = || BLUE.with_borrow(|blue| blue.selected.clone());
    drag(&mut game, MouseButton::Left, vec2(0.0, 0.0), vec2(960.0, 500.0));
    run(&mut game, 1);
    assert_eq!(selected().len(), 2);

    click(&mut game, MouseButton::Right, vec2(300.0, 400.0));
    run(&mut game, 80);
    let leader =
        game.world().iter::<Platoon>().next().unwrap().1.squad.leader(game.world()).unwrap();
    let at = Position::of(game.world(), leader).unwrap().to_vec2();
    assert!(at.x > 230.0, "{at}");
    click(&mut game, MouseButton::Left, at);
    assert_eq!(selected(), [leader]);

    click(&mut game, MouseButton::Left, vec2(280.0, 560.0));
    assert!(keep_of(game.world(), PlayerId(0)).unwrap().1.production.queue().eq(["Pikeman"]));
    click(&mut game, MouseButton::Left, vec2(660.0, 560.0));
    assert_eq!(
        game.events::<Refused<Order>>().next().unwrap().reason,
        Refusal::MissingPrerequisite("tech.powder".into())
    );
}
