//! Events, chords, the wheel, touch, dead zones, rebinding and capturing.

use actor_core::prelude::*;
use actor_core::{Button, InputEvent};
use serde::{Deserialize, Serialize};

use crate::support::{FRAME, only, step, tap};

fn game(bindings: Bindings) -> Game {
    Game::builder().setting(bindings).build(Level::new("test")).unwrap()
}

#[test]
fn events_keep_their_order_and_last_one_frame() {
    let game = &mut game(Bindings::new());
    game.button_down(Key::A);
    game.input_mut().type_text("é\n語");
    game.button_down(Key::A);
    game.input_mut().push_event(InputEvent::Edit(Key::Backspace));
    game.pad_button_down(1, PadButton::South);
    game.button_up(Key::A);
    let (input, a) = (game.world().input(), Key::A.into());
    let text = ['é', '語'].map(InputEvent::Text);
    let expected = [
        InputEvent::Down(a),
        text[0],
        text[1],
        InputEvent::Edit(Key::Backspace),
        InputEvent::Up(a),
    ];
    assert_eq!(input.events(), expected);
    assert_eq!(input.player(1).events(), [InputEvent::Down(PadButton::South.into())]);
    step(game);
    assert_eq!(game.world().input().events(), []);
}

#[test]
fn labels_follow_the_layout() {
    let game = &mut game(Bindings::new());
    let buttons: [Button; 8] = [
        Key::W.into(),
        Key::Key7.into(),
        Key::Minus.into(),
        Key::PageUp.into(),
        Key::KpEnter.into(),
        MouseButton::WheelUp.into(),
        MouseButton::Right.into(),
        PadButton::LeftBumper.into(),
    ];
    let labels = |game: &Game| buttons.map(|it| game.world().input().label(it)).join(", ");
    assert_eq!(
        labels(game),
        "W, 7, -, Page Up, Keypad Enter, Wheel Up, Right Click, Pad Left Bumper"
    );
    for (key, character) in [(Key::W, 'ц'), (Key::Minus, 'ß'), (Key::W, 'z'), (Key::PageUp, 'x')]
    {
        game.input_mut().set_label(key, character);
    }
    assert!(labels(game).starts_with("Z, 7, ß, Page Up"), "{}", labels(game));
}

#[test]
fn a_chord_needs_its_modifiers_first_and_hides_plainer_bindings() {
    let (control, shift) = (Key::LeftControl, Key::LeftShift);
    let bindings = Bindings::new().action("down", Key::S).chord("save", [control], Key::S);
    let game = &mut game(bindings.chord("save as", [control, shift], Key::S));
    let mut after = |key: Key, is_down: bool| {
        if is_down {
            game.button_down(key)
        } else {
            game.button_up(key)
        }
        ["down", "save", "save as"]
            .into_iter()
            .filter(|it| game.world().input().held(it))
            .collect::<String>()
    };
    assert_eq!([after(Key::S, true), after(control, true), after(Key::S, true)], ["down"; 3]);
    assert_eq!([after(Key::S, false), after(Key::S, true)], ["", "save"]);
    // The key repeats after the modifier has come up.
    assert_eq!([after(control, false), after(Key::S, true), after(Key::S, false)], [""; 3]);
    assert_eq!(
        [after(shift, true), after(Key::RightControl, true), after(Key::S, true)],
        ["", "", "save as"]
    );
}

#[test]
fn a_whole_notch_of_the_wheel_is_a_tap() {
    let game = &mut game(Bindings::new().action("out", MouseButton::WheelDown));
    let seen = [0.75, f32::NAN, 0.5, -1.5].map(|notches| {
        game.scroll(vec2(0.0, notches));
        let input = game.world().input();
        step(game);
        (input.wheel().y, input.pressed("out"), input.held("out"))
    });
    assert_eq!(
        seen,
        [(0.75, false, false), (0.0, false, false), (0.5, true, false), (-1.5, false, false)]
    );
}

#[test]
fn a_tap_within_one_frame_is_a_touch_with_both_edges() {
    let game = &mut game(Bindings::new());
    let touches = |game: &Game| {
        Vec::from_iter(
            game.world()
                .input()
                .touches()
                .iter()
                .map(|it| (it.id, it.position.x, it.pressed, it.released)),
        )
    };
    for (id, position) in
        [(4, Some(Vec2::ONE)), (9, Some(Vec2::ZERO)), (4, None), (9, Some(Vec2::NEG_X))]
    {
        game.input_mut().set_touch(id, position);
    }
    assert_eq!(touches(game), [(4, 1.0, true, true), (9, -1.0, true, false)]);
    step(game);
    assert_eq!(touches(game), [(9, -1.0, false, false)]);
}

#[test]
fn the_dead_zone_is_round_and_can_change_during_play() {
    let game = &mut game(Bindings::new().stick("x", Stick::LeftX).stick("y", Stick::LeftY));
    let push = |game: &mut Game, x, y| {
        game.pad_stick(0, Stick::LeftX, x);
        game.pad_stick(0, Stick::LeftY, y);
        game.world().input().axis2("x", "y")
    };
    assert_eq!(push(game, 0.3, 0.3), vec2(0.3, 0.3));
    game.world_mut().resource_mut::<Bindings>().set_dead_zone(0.5);
    assert_eq!([push(game, 0.3, 0.3), push(game, -0.75, 0.0)], [Vec2::ZERO, vec2(-0.5, 0.0)]);
    assert!(push(game, 0.45, 0.45).min_element() > 0.1);
}

#[test]
fn rebinding_releases_what_the_old_button_held() {
    let game =
        &mut game(Bindings::new().action("jump", Key::Space).player(1).action("jump", Key::J));
    game.button_down(Key::Space);
    let bindings = game.world_mut().resource_mut::<Bindings>();
    assert!(bindings.rebind(0, "jump", 0, Key::K) && !bindings.rebind(0, "jump", 1, Key::L));
    game.button_down(Key::J);
    let held = |game: &Game| [0, 1].map(|it| game.world().input().player(it).held("jump"));
    assert_eq!(held(game), [false, true]);
    game.button_down(Key::K);
    assert_eq!(held(game), [true, true]);
}

/// It writes down all that it can read.
#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Scribe {
    transform: Transform,
    notes: Vec<String>,
}

#[behavior]
impl Scribe {
    fn tick(&mut self, input: &Input, bindings: &Bindings) {
        let raw = (
            input.events(),
            input.touches(),
            input.screen_pointer(),
            input.label(Key::W),
            input.focus_lost(),
        );
        self.notes.push(format!("{raw:?} {:?}", bindings.buttons(0, "jump")));
    }
}

#[test]
fn a_replay_holds_all_that_a_hook_can_read() {
    let build = |key| {
        let level = Level::new("study").actor(Scribe::default());
        Game::builder().setting(Bindings::new().action("jump", key)).build(level).unwrap()
    };
    let mut game = build(Key::J);
    let mut replay = Replay::new(&game).unwrap();
    let feeds: [fn(&mut Game); 8] = [
        |game| game.button_down(Key::Q),
        |game| game.input_mut().type_text("ñ\"\\"),
        |game| game.scroll(Vec2::ONE),
        |game| game.input_mut().set_touch(3, Some(Vec2::ONE)),
        |game| game.input_mut().set_screen_pointer(Vec2::X),
        |game| game.input_mut().set_label(Key::W, 'z'),
        |game| game.input_mut().push_event(InputEvent::Focus(false)),
        |game| _ = game.world_mut().resource_mut::<Bindings>().rebind(0, "jump", 0, Key::K),
    ];
    for feed in feeds {
        feed(&mut game);
        replay.record(&mut game, FRAME).unwrap();
        replay.record(&mut game, FRAME).unwrap();
    }
    let mut elsewhere = build(Key::Space);
    Replay::load_from_str(&replay.save_to_string().unwrap())
        .unwrap()
        .verify(&mut elsewhere)
        .unwrap();
    assert_eq!(only::<Scribe>(&elsewhere).notes, only::<Scribe>(&game).notes);
}

#[test]
fn devices_and_settings_are_in_no_checksum() {
    let (mut game, plain) = (game(Bindings::new()), Game::new(Level::new("test")).unwrap());
    game.button_down(Key::A);
    game.input_mut().set_screen_pointer(Vec2::ONE);
    assert_eq!(game.save_to_string().unwrap(), plain.save_to_string().unwrap());
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Gun {
    transform: Transform,
    /// What each frame and each fixed step has seen of the trigger.
    seen: u32,
}

#[behavior]
impl Gun {
    fn tick(&mut self, input: &Input) {
        self.seen +=
            u32::from(input.held("fire") || input.pressed("fire") || input.released("fire"));
    }

    fn fixed_tick(&mut self, input: &Input) {
        self.seen += u32::from(input.pressed("fire") || input.released("fire"));
    }
}

#[test]
fn a_press_during_a_capture_stays_hidden_until_it_is_over_even_across_a_save() {
    let build = || {
        Game::builder()
            .bindings(Bindings::new().action("fire", Key::Space))
            .build(Level::new("range").actor(Gun::default()))
            .unwrap()
    };
    let mut first = build();
    let owner = first.world().game_mode();
    first.world_mut().capture_input(owner, 0);
    first.button_down(Key::Space);
    let game = &mut build();
    game.load_from_str(&first.save_to_string().unwrap()).unwrap();
    game.step(FRAME / 4.0).unwrap();
    step(game);
    game.input_mut().release("fire");
    step(game);
    assert_eq!(only::<Gun>(game).seen, 0);
    tap(game, &[Key::Space]);
    assert_eq!(only::<Gun>(game).seen, 2);
}

#[test]
fn what_is_held_as_a_capture_begins_is_released_once() {
    let mut game = Game::new(Level::new("range").actor(Gun::default())).unwrap();
    game.input_mut().press("fire");
    step(&mut game);
    let (before, owner) = (only::<Gun>(&game).seen, game.world().game_mode());
    for is_captured in [true, true, false, false] {
        if is_captured {
            game.world_mut().capture_input(owner, 0);
        }
        step(&mut game);
    }
    assert_eq!(only::<Gun>(&game).seen, before + 1);
}
