//! Hooks that fail or panic.

use std::error::Error as _;

use crate::support::*;

#[derive(Actor)]
struct Engine {
    transform: Transform,
    #[component(Valve)]
    valve: Valve,
}

/// Both hooks fail: the tick returns an error, and a component field cannot be detached.
#[component]
struct Valve;

#[behavior]
impl Valve {
    fn tick(&mut self) -> Result<(), &'static str> {
        Err("stuck")
    }

    fn on_ping(this: &mut Live<Self>, _: Ping) -> Result<(), Error> {
        this.detach()
    }
}

/// Every hook returns an error, except `tick`, which returns `None`.
#[derive(Actor, Default)]
struct Dud {
    transform: Transform,
}

#[behavior]
impl Dud {
    fn begin_play(&self) -> Result<(), String> {
        Err("no spark".into())
    }

    fn tick(this: &mut Live<Self>) -> Option<()> {
        this.world.get(Handle::<Bare>::default())?;
        note("resolved");
        Some(())
    }

    fn fixed_tick(this: &mut Live<Self>) -> Result<(), String> {
        this.destroy();
        Err("no fuel".into())
    }

    fn end_play(&mut self) -> Result<(), String> {
        Err("no brakes".into())
    }
}

/// Steps one frame, and checks that a panic in the given hook unwinds out of the step.
#[track_caller]
fn step_with_panic_in(sim: &mut Sim, hook_key: &str) {
    panic_in(hook_key);
    assert_eq!(panic_message(|| sim.game.step(FRAME)), "trapped");
}

/// Empties the trace, and returns for each of `names` the sequence of `hooks` that ran on it.
fn histories<const N: usize>(names: [&str; N], hooks: &str) -> [String; N] {
    let trace = take_trace(hooks);
    names.map(|name| {
        let own = trace.split(' ').filter_map(|call| call.strip_prefix(name)?.strip_prefix('.'));
        own.collect::<Vec<_>>().join(" ")
    })
}

#[test]
fn an_error_names_actor_component_and_hook_once_the_frame_has_finished() {
    let mut sim = Sim::with_level(level().actor(Engine::default()).actor(solo("after")));
    let error = sim.step_error();
    assert_error(&error, ErrorKind::Hook, &["Engine", "Valve", "`tick`", "stuck"]);
    assert_eq!((error.actor(), error.all().len()), (Some(sim.actors()[0]), 1));
    assert_eq!(error.source().unwrap().to_string(), "stuck");
    assert_eq!(format!("{error:?}"), error.to_string());
    assert_eq!(take_trace("tick"), "after");
}

#[test]
fn a_step_reports_all_its_errors_in_order_and_only_once() {
    let mut sim = Sim::new();
    let engine = sim.spawn(Engine::default());
    sim.spawn(Dud::default());
    sim.send(engine, Ping);
    let error = sim.step_error();
    let hooks = ["`begin_play`", "`on_ping`", "`fixed_tick`", "`tick`", "`end_play`"];
    assert_eq!(error.all().len(), hooks.len());
    error
        .all()
        .iter()
        .zip(hooks)
        .for_each(|(one, hook)| assert_error(one, ErrorKind::Hook, &[hook]));
    sim.destroy(engine);
    sim.step(FRAME);
}

#[test]
fn a_hook_that_returns_none_has_not_failed() {
    let mut sim = Sim::new();
    sim.spawn(Dud::default());
    assert_error(&sim.game.step(0.0).unwrap_err(), ErrorKind::Hook, &["Dud", "no spark"]);
    sim.step(0.0);
    assert_eq!(take_trace(""), "");
}

#[test]
fn a_step_works_after_a_panic_in_any_hook_of_a_frame() {
    for hook in ["tick", "fixed", "ping", "moved", "overlap"] {
        for name in ["b", "b1"] {
            in_both_forms(|sim| {
                let (a, (b, _), c) = (sim.add("a"), sim.add_trio("b"), sim.add("c"));
                sim.after(0.0, b, Ping);
                sim.transform_mut(b).unwrap().position.x = 1.0;
                [a, b].into_iter().for_each(|id| _ = sim.attach(id, sensor()).unwrap());
                step_with_panic_in(sim, &format!("{name}.{hook}"));
                assert_eq!(sim.actors(), [a, b, c]);
                assert_eq!(sim.frame("tick begin"), "a.tick b.tick b1.tick b2.tick c.tick");
                assert_eq!(sim.frame("fixed"), "a b b1 b2 c");
            });
        }
    }
}

#[test]
fn a_panic_in_the_middle_of_a_run_of_one_type_loses_no_actor() {
    in_both_forms(|sim| {
        let actors = sim.add_all(["a", "b", "c"]);
        step_with_panic_in(sim, "b.tick");
        assert_eq!((sim.actors(), sim.frame("tick").as_str()), (actors.to_vec(), "a b c"));
    });
}

#[test]
fn a_timer_whose_handler_panics_does_not_fire_again_and_loses_no_other() {
    let mut sim = Sim::new();
    for id in sim.add_all(["a", "b"]) {
        sim.after(0.0, id, Ping);
    }
    step_with_panic_in(&mut sim, "a.ping");
    assert_eq!([sim.frame("ping"), sim.frame("ping")], ["b", ""]);
}

#[test]
fn a_spawn_that_panics_is_finished_without_repeating_a_stage() {
    for stage in STARTING.split(' ') {
        for name in ["b", "b1"] {
            clear_trace();
            let mut sim = Sim::with_level(level().actor(solo("a")));
            once("a.tick", |world, _| _ = world.spawn(trio("b")));
            step_with_panic_in(&mut sim, &format!("{name}.{stage}"));
            sim.step(FRAME);
            assert_eq!(histories(["b", "b1", "b2"], STARTING), [STARTING; 3], "{name}.{stage}");
            assert_eq!(sim.frame("tick"), "a b b1 b2");
        }
    }
}

#[test]
fn a_panic_between_steps_leaves_a_game_that_steps() {
    in_both_forms(|sim| {
        panic_in("a1.begin");
        assert_eq!(panic_message(|| sim.add_trio("a")), "trapped");
        let a = sim.actors()[0];
        panic_in("x.initialized");
        assert_eq!(panic_message(|| sim.add_part(a, "x")), "trapped");
        sim.step(FRAME);
        assert_eq!(histories(["a", "a1", "a2", "x"], STARTING), [STARTING; 4]);
        assert_eq!(sim.frame("tick"), "a a1 a2 x");
    });
}

#[test]
fn a_flush_that_panics_is_finished_without_repeating_a_stage() {
    for stage in ENDING.split(' ') {
        for name in ["b", "b1"] {
            in_both_forms(|sim| {
                let doomed = [sim.add("a"), sim.add_trio("b").0, sim.add("c")];
                doomed.into_iter().for_each(|id| sim.destroy(id));
                step_with_panic_in(sim, &format!("{name}.{stage}"));
                sim.step(FRAME);
                assert_eq!(histories(["a", "b", "b1", "b2", "c"], ENDING), [ENDING; 5]);
                assert_eq!(doomed.map(|id| sim.status(id)), [Status::Gone; 3]);
            });
        }
    }
}

#[test]
fn each_notice_of_a_death_is_sent_once_though_one_panics() {
    let notices = ["a.unpossessed", "v.ended", "w.ended", "mode.died"];
    for hook_key in notices {
        let mut sim = Sim::with_level(level().mode(rules("mode")));
        let (p, [a, v, w]) = (sim.spawn(pilot("p")), sim.add_all(["a", "v", "w"]));
        sim.possess(p, a);
        [v, w].into_iter().for_each(|watcher| sim.watch(a, watcher));
        sim.destroy(a);
        clear_trace();
        step_with_panic_in(&mut sim, hook_key);
        sim.step(FRAME);
        assert_eq!(take_trace("unpossessed ended died"), notices.join(" "));
    }
}

#[test]
fn a_detach_that_panics_is_finished_without_repeating_a_stage() {
    for stage in ENDING.split(' ') {
        let mut sim = Sim::new();
        let a = sim.add("a");
        let x = sim.add_part(a, "x");
        once("a.tick", move |world, _| world.detach(x).unwrap());
        step_with_panic_in(&mut sim, &format!("x.{stage}"));
        sim.step(FRAME);
        assert_eq!(histories(["x"], ENDING), [ENDING]);
    }
}

#[test]
fn a_level_change_that_panics_is_finished_without_repeating_a_stage() {
    for hook_key in ["b.end", "mode.destroyed", "c.created", "c.begin", "d.enabled"] {
        let mut sim = Sim::with_level(level().mode(rules("mode")).actors(["a", "b"].map(solo)));
        sim.open(Level::new("next").actors(["c", "d"].map(solo)));
        clear_trace();
        step_with_panic_in(&mut sim, hook_key);
        sim.step(FRAME);
        let lives = histories(["a", "b", "mode", "c", "d"], &format!("{STARTING} {ENDING}"));
        assert_eq!(lives, [ENDING, ENDING, ENDING, STARTING, STARTING], "{hook_key}");
        assert_eq!(sim.frame("tick"), "c d");
    }
}

#[test]
fn a_survivor_crosses_in_full_though_the_new_level_panics_as_it_starts() {
    let mut sim = Sim::new();
    let hero = sim.add("hero");
    sim.set_persistent(hero, true);
    sim.open(level().actor(solo("new")));
    step_with_panic_in(&mut sim, "new.begin");
    sim.step(FRAME);
    assert_eq!(take_trace("level"), "hero");
}

#[test]
fn a_panic_in_draw_leaves_a_game_that_steps_and_draws() {
    let mut sim = Sim::with_level(level().actor(trio("a")));
    panic_in("a1.draw");
    assert_eq!(panic_message(|| sim.drawn()), "trapped");
    assert_eq!([sim.frame("tick"), sim.drawn()], ["a a1 a2"; 2]);
}

#[test]
fn panics_do_not_use_up_the_depth_limit() {
    let mut sim = Sim::new();
    let a = sim.add("a");
    on("a.tick", |world, me| world.send(me, Ping));
    (0..300).for_each(|_| step_with_panic_in(&mut sim, "a.ping"));
    assert_eq!(sim.during("ping", |world| world.send(a, Ping)), "a");
}

#[test]
fn a_switch_that_panics_still_tells_each_object_once() {
    in_both_forms(|sim| {
        let (a, _) = sim.add_trio("a");
        for (active, hook) in [(false, "disabled"), (true, "enabled")] {
            clear_trace();
            panic_in(&format!("a1.{hook}"));
            assert_eq!(panic_message(|| sim.set_active(a, active)), "trapped");
            sim.step(FRAME);
            assert_eq!(take_trace(hook), "a a1 a2");
        }
    });
}
