//! What a host builds on: frame clocks, interpolated draw lists, and input across a restore or a load.

use std::f32::consts::PI;

use actor_core::prelude::*;
use actor_core::{Button, DrawList, FrameClock};

#[derive(Actor, Default)]
struct Prop {
    transform: Transform,
}

#[test]
fn a_variable_clock_caps_a_long_frame() {
    let mut clock = FrameClock::variable(0.1);
    let steps: Vec<f32> =
        [0.02, 9.0, -1.0, f64::NAN].into_iter().flat_map(|s| clock.advance(s)).collect();
    assert_eq!((steps, clock.blend()), (vec![0.02, 0.1, 0.0, 0.0], None));
}

#[test]
fn a_fixed_clock_makes_the_same_steps_on_any_screen_and_drops_a_stall() {
    for screen in [24, 60, 144, 1000] {
        let mut clock = FrameClock::fixed(60);
        let steps: Vec<f32> =
            (0..screen * 10).flat_map(|_| clock.advance(1.000_001 / f64::from(screen))).collect();
        assert_eq!(steps, [1.0 / 60.0; 600]);
        assert_eq!(clock.advance(60.0).len(), 15);
    }
}

#[test]
fn a_blended_picture_follows_each_object_though_others_come_and_go() {
    let dot = |x| Prop::default().at(vec2(x, 0.0)).with(Shape::circle(1.0));
    let mut game = Game::new(Level::new("dots").actors([0.0, 100.0].map(dot))).unwrap();
    let [mut earlier, mut later, mut blended] = [(); 3].map(|()| DrawList::new());
    let world = game.world_mut();
    let [first, second] = world.find_all::<Prop>()[..] else { panic!() };
    world[second].transform.rotation = PI - 0.1;
    world.draw(&mut earlier).unwrap();

    world.destroy(first);
    world.spawn(dot(7.0));
    world[second].transform =
        Transform { position: vec2(140.0, 0.0), rotation: 0.3 - PI, scale: vec2(-1.0, 5.0) };
    world.camera_mut().position.x += 40.0;
    world.draw(&mut later).unwrap();

    blended.blend(&earlier, &later, 0.25);
    let [moved, new] = [0, 1].map(|index| blended.commands()[index].transform);
    assert_eq!((moved.position.x, moved.scale, new.position.x), (110.0, vec2(-1.0, 2.0), 7.0));
    assert!(moved.forward().distance(-Vec2::X) < 1e-4, "it turns the short way");
    assert_eq!(blended.camera().position.x, 410.0);
}

fn pad_and_keys() -> Game {
    let bindings = Bindings::new()
        .action("jump", Key::Space)
        .action("jump", PadButton::South)
        .axis("move", Key::A, Key::D)
        .stick("aim", Stick::RightX);
    Game::builder().bindings(bindings).build(Level::new("yard")).unwrap()
}

fn hold_everything(game: &mut Game) {
    game.button_down(Key::Space);
    game.button_down(Key::D);
    game.pad_stick(0, Stick::RightX, 0.5);
    game.step(0.1).unwrap();
}

fn let_go(game: &mut Game) {
    game.button_up(Key::Space);
    game.button_up(Key::D);
    game.pad_stick(0, Stick::RightX, 0.0);
    game.step(0.1).unwrap();
}

fn controls(game: &Game) -> (bool, f32, f32) {
    let input = game.world().input();
    (input.held("jump"), input.axis("move"), input.axis("aim"))
}

/// Calls `check` with a game after `before`, a save, `after` and a load, and then likewise with a snapshot.
fn after_going_back(before: fn(&mut Game), after: fn(&mut Game), check: impl Fn(&mut Game)) {
    for uses_save in [true, false] {
        let game = &mut pad_and_keys();
        before(game);
        let (snapshot, save) = (game.snapshot().unwrap(), game.save_to_string().unwrap());
        let checksum = game.checksum().unwrap();
        after(game);
        if uses_save {
            game.load_from_str(&save).unwrap();
        } else {
            game.restore(&snapshot);
        }
        assert_eq!(game.checksum().unwrap(), checksum);
        game.step(0.1).unwrap();
        check(game);
    }
}

#[test]
fn a_button_that_came_up_after_a_checkpoint_can_be_pressed_on_return() {
    for button in [Button::from(Key::Space), PadButton::South.into()] {
        after_going_back(hold_everything, let_go, |game| {
            game.button_down(button);
            assert!(game.world().input().pressed("jump"));
        });
    }
}

#[test]
fn a_button_that_stayed_down_repeats_with_no_edge_on_return() {
    after_going_back(hold_everything, hold_everything, |game| {
        game.button_down(Key::Space);
        assert!(!game.world().input().pressed("jump"));
    });
}

#[test]
fn what_went_down_after_a_checkpoint_does_not_change_the_future_on_return() {
    after_going_back(let_go, hold_everything, |game| {
        game.button_down(Key::A);
        game.pad_button_down(0, PadButton::South);
        game.pad_button_up(0, PadButton::South);
        assert_eq!(controls(game), (false, -1.0, 0.0));
        game.resync_input();
        assert_eq!(controls(game), (true, 0.0, 0.5));
    });
}

#[test]
fn resyncing_gives_what_is_held_now_and_no_press() {
    after_going_back(hold_everything, let_go, |game| {
        assert_eq!(controls(game), (true, 1.0, 0.5));
        game.resync_input();
        assert_eq!(controls(game), (false, 0.0, 0.0));
        assert!(game.world().input().released("jump"));
    });
    after_going_back(let_go, hold_everything, |game| {
        game.resync_input();
        assert_eq!(controls(game), (true, 1.0, 0.5));
        assert!(!game.world().input().pressed("jump"));
    });
}

#[test]
fn resyncing_leaves_what_was_fed_by_name_unless_a_save_brought_it() {
    let game = &mut pad_and_keys();
    game.input_mut().press("crouch");
    let (snapshot, save) = (game.snapshot().unwrap(), game.save_to_string().unwrap());
    game.restore(&snapshot);
    game.input_mut().press("jump");
    game.resync_input();
    assert!(game.world().input().held("crouch") && game.world().input().held("jump"));
    game.load_from_str(&save).unwrap();
    game.resync_input();
    assert!(!game.world().input().held("crouch"));
}

#[test]
fn a_replay_can_be_rewound_in_a_host_that_resyncs() {
    let recorded = &mut pad_and_keys();
    let mut replay = Replay::new(recorded).unwrap();
    recorded.button_down(Key::D);
    for _ in 0..4 {
        replay.record(recorded, 0.1).unwrap();
    }
    let game = &mut pad_and_keys();
    replay.step(game, 0).unwrap();
    let snapshot = game.snapshot().unwrap();
    game.restore(&snapshot);
    for index in 1..4 {
        replay.step(game, index).unwrap();
        game.resync_input();
    }
    assert_eq!(game.checksum().unwrap(), recorded.checksum().unwrap());
}
