//! Input edges, axes and bindings.

use crate::support::*;

/// Records the state of the action `jump` in each tick and fixed tick.
#[derive(Actor, Default)]
#[actor(tick_when_paused)]
struct Reader {
    transform: Transform,
}

#[behavior]
impl Reader {
    fn tick(&mut self, input: &Input) {
        record(&jump_state(input), "tick", ());
    }

    fn fixed_tick(&mut self, input: &Input) {
        record(&jump_state(input), "fixed", ());
    }
}

/// Formats the action `jump` as three characters: `v` if pressed, `h` if held and `^` if released, each `-` otherwise.
fn jump_state(input: &Input) -> String {
    let signs =
        [(input.pressed("jump"), 'v'), (input.held("jump"), 'h'), (input.released("jump"), '^')];
    signs.into_iter().map(|(is_so, sign)| if is_so { sign } else { '-' }).collect()
}

fn reader() -> Sim {
    let bindings = Bindings::new().action("jump", Key::Space).action("jump", MouseButton::Left);
    let bindings = bindings.axis("x", Key::A, Key::D).player(1).action("jump", Key::Enter);
    let builder = Game::builder().fixed_step(0.25).bindings(bindings);
    Sim::with_builder(builder, level().actor(Reader::default()))
}

/// Steps once for each `dt` in `steps`, and returns the trace of `hook`.
fn trace_of_steps(sim: &mut Sim, hook: &str, steps: &[f32]) -> String {
    clear_trace();
    for &dt in steps {
        sim.step(dt);
    }
    take_trace(hook)
}

#[test]
fn an_edge_shows_in_exactly_one_frame_paused_or_not() {
    for paused in [false, true] {
        let mut sim = reader();
        sim.set_paused(paused);
        sim.game.input_mut().press("jump");
        assert_eq!(trace_of_steps(&mut sim, "tick", &[FRAME; 2]), "vh- -h-");
        sim.game.input_mut().release("jump");
        assert_eq!(trace_of_steps(&mut sim, "tick", &[FRAME; 2]), "--^ ---");
    }
}

#[test]
fn an_edge_shows_in_exactly_one_fixed_step_whatever_the_frames() {
    for steps in [&[0.0625; 12][..], &[0.75]] {
        let mut sim = reader();
        sim.game.input_mut().press("jump");
        assert_eq!(trace_of_steps(&mut sim, "fixed", steps), "vh- -h- -h-");
        sim.game.input_mut().release("jump");
        assert_eq!(trace_of_steps(&mut sim, "fixed", steps), "--^ --- ---");
    }
}

#[test]
fn hooks_that_take_the_world_see_the_same_edges_until_the_frame_closes() {
    let mut sim = Sim::new();
    let a = sim.add("a");
    for hook_key in ["a.fixed", "a.tick", "a.end"] {
        on(hook_key, |world, _| note(jump_state(&world.input())));
    }
    once("a.tick", move |world, _| world.destroy(a));
    sim.game.input_mut().press("jump");
    assert_eq!(trace_of_steps(&mut sim, "", &[2.0 * FRAME]), "vh- -h- vh- vh-");
}

#[test]
fn an_edge_in_a_pause_shows_in_no_fixed_step() {
    let mut sim = reader();
    sim.set_paused(true);
    sim.game.input_mut().press("jump");
    sim.step(0.25);
    sim.set_paused(false);
    assert_eq!(trace_of_steps(&mut sim, "fixed", &[0.25]), "-h-");
}

#[test]
fn an_edge_from_before_a_pause_still_gets_its_fixed_step() {
    let mut sim = reader();
    sim.game.input_mut().press("jump");
    sim.step(0.125);
    sim.set_paused(true);
    sim.step(1.0);
    sim.set_paused(false);
    assert_eq!(trace_of_steps(&mut sim, "fixed", &[0.375]), "vh- -h-");
}

#[test]
fn a_tap_between_two_frames_shows_both_edges() {
    let mut sim = reader();
    sim.game.button_down(Key::Space);
    sim.game.button_up(Key::Space);
    assert_eq!(
        trace_of_steps(&mut sim, "fixed tick", &[0.25; 2]),
        "v-^.fixed v-^.tick ---.fixed ---.tick"
    );
}

#[test]
fn key_repeat_is_not_a_new_press() {
    let mut sim = reader();
    for expected in ["vh-", "-h-"] {
        sim.game.button_down(Key::Space);
        assert_eq!(sim.frame("tick"), expected);
    }
}

#[test]
fn an_action_is_held_while_any_of_its_buttons_is() {
    let mut sim = reader();
    sim.game.button_down(Key::Space);
    sim.step(FRAME);
    sim.game.button_down(MouseButton::Left);
    sim.game.button_up(Key::Space);
    assert_eq!(sim.frame("tick"), "-h-");
    sim.game.button_up(MouseButton::Left);
    assert_eq!(sim.frame("tick"), "--^");
}

#[test]
fn losing_focus_releases_what_was_held() {
    let mut sim = reader();
    [Key::Space, Key::D, Key::Enter].into_iter().for_each(|key| sim.game.button_down(key));
    sim.step(FRAME);
    sim.game.release_all();
    assert_eq!((sim.input().axis("x"), jump_state(&sim.input().player(1)).as_str()), (0.0, "--^"));
    assert_eq!(sim.frame("tick"), "--^");
    sim.game.button_down(Key::Space);
    assert_eq!(sim.frame("tick"), "vh-");
}

#[test]
fn opposite_keys_of_an_axis_cancel() {
    let mut sim = reader();
    for (key, expected) in [(Key::Q, 0.0), (Key::A, -1.0), (Key::D, 0.0)] {
        sim.game.button_down(key);
        assert_eq!(sim.input().axis("x"), expected);
    }
    sim.game.button_up(Key::A);
    assert_eq!(sim.input().axis("x"), 1.0);
}

#[test]
fn axes_and_the_pointer_keep_their_values_across_frames() {
    let mut sim = Sim::new();
    sim.game.input_mut().set_axis("x", 0.5);
    sim.game.input_mut().set_pointer(vec2(3.0, 4.0));
    sim.step(FRAME);
    assert_eq!(sim.input().axis2("x", "unfed"), vec2(0.5, 0.0));
    assert_eq!(sim.input().pointer(), vec2(3.0, 4.0));
}

#[test]
fn each_player_has_input_of_their_own() {
    let mut sim = reader();
    sim.game.button_down(Key::Enter);
    let before = sim.input();
    sim.game.input_mut().player_mut(2).press("jump");
    let views = |input: Input| [0, 1, 2].map(|player| jump_state(&input.player(player)));
    assert_eq!(views(sim.input()), ["---", "vh-", "vh-"]);
    assert_eq!(views(before), ["---", "vh-", "---"]);
}
