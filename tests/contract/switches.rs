//! What each switch (tick, enabled, active, paused and stopped) turns off, and the messages that a change sends.

use WorldState::{Paused, Running, Stopped};

use crate::support::*;

const ALL: &str = "a a1 a2";
const SWITCHING: &str = "begin enabled disabled";

#[component(tick_off)]
struct Idle;

#[behavior]
impl Idle {
    fn tick(&mut self) {
        note("idle");
    }
}

#[derive(Actor)]
#[actor(tick_when_paused)]
struct Menu {
    transform: Transform,
    #[component(part("menu"))]
    part: Part,
    #[component(Idle)]
    idle: Idle,
}

#[derive(Actor)]
#[actor(always_run)]
struct Console {
    transform: Transform,
    #[component(part("console"))]
    part: Part,
}

#[derive(Actor)]
#[actor(tick_off)]
struct Statue {
    transform: Transform,
    #[component(part("statue"))]
    part: Part,
}

/// What an actor `a` with two components and a collider takes part in. This is one row of the table under "Switches" in
/// `docs/lifecycle.md`. Each string lists the names of the objects that take part.
#[derive(Debug, PartialEq)]
struct Activity<S> {
    ticks: S,
    fixed_ticks: S,
    draws: S,
    is_found_by_queries: bool,
    is_in_collision_pass: bool,
    receivers: S,
}

const NORMAL: Activity<&str> = Activity {
    ticks: ALL,
    fixed_ticks: ALL,
    draws: ALL,
    is_found_by_queries: true,
    is_in_collision_pass: true,
    receivers: ALL,
};
const INACTIVE: Activity<&str> = Activity {
    ticks: "",
    fixed_ticks: "",
    draws: "",
    is_found_by_queries: false,
    is_in_collision_pass: false,
    receivers: "",
};
const PAUSED: Activity<&str> =
    Activity { ticks: "", fixed_ticks: "", is_in_collision_pass: false, ..NORMAL };

/// The objects that a test may switch. `first` is the actor's component `a1`.
struct Subject {
    parent: ActorId,
    actor: ActorId,
    first: ComponentId,
    collider: ComponentId,
}

/// Checks that the activity is `expected` while the switch is applied, and `NORMAL` before and after. `switch` applies
/// the switch when its last argument is true, and reverts it otherwise.
fn assert_switch_effect(expected: Activity<&str>, switch: fn(&mut World, &Subject, bool)) {
    in_both_forms(|sim| {
        let (actor, [first, _]) = sim.add_trio("a");
        let parent = sim.spawn(Bare::default().with(Collider::circle(5.0).offset(vec2(8.0, 0.0))));
        let collider = sim.attach(actor, Collider::circle(5.0).blocks("default")).unwrap().id();
        sim.set_parent(actor, parent).unwrap();
        let subject = Subject { parent: parent.id(), actor, first, collider };
        for (applied, expected) in [(false, &NORMAL), (true, &expected), (false, &NORMAL)] {
            switch(sim, &subject, applied);
            let receivers = sim.during("ping", |world| world.send(actor, Ping));
            assert_eq!(sim.during("ping", |world| world.broadcast(Ping)), receivers);
            let actual = Activity {
                ticks: &*sim.frame("tick"),
                fixed_ticks: &*sim.frame("fixed"),
                draws: &*sim.drawn(),
                is_found_by_queries: sim.colliding() == [actor],
                is_in_collision_pass: !sim.frame("hit").is_empty(),
                receivers: &*receivers,
            };
            assert_eq!(&actual, expected);
        }
    });
}

fn state_if(applied: bool, state: WorldState) -> WorldState {
    if applied { state } else { Running }
}

#[test]
fn an_actor_with_its_tick_off_loses_only_its_ticks_and_those_of_its_components() {
    assert_switch_effect(
        Activity { ticks: "", fixed_ticks: "", ..NORMAL },
        |world, it, applied| {
            world.set_tick_enabled(it.actor, !applied);
            assert_eq!(world.is_tick_enabled(it.actor), !applied);
        },
    );
}

#[test]
fn a_disabled_component_does_not_tick_draw_collide_or_hear() {
    let rest = "a a2";
    let row = Activity { ticks: rest, fixed_ticks: rest, draws: rest, receivers: rest, ..INACTIVE };
    assert_switch_effect(row, |world, it, applied| {
        world.set_enabled(it.first, !applied);
        world.set_enabled(it.collider, !applied);
        assert_eq!(world.is_enabled(it.first), !applied);
    });
}

#[test]
fn an_inactive_actor_does_not_tick_draw_collide_or_hear() {
    assert_switch_effect(INACTIVE, |world, it, applied| world.set_active(it.actor, !applied));
}

#[test]
fn an_inactive_ancestor_makes_an_actor_inactive() {
    assert_switch_effect(INACTIVE, |world, it, applied| {
        world.set_active(it.parent, !applied);
        assert_eq!((world.is_active(it.actor), world.is_active_self(it.actor)), (!applied, true));
    });
}

#[test]
fn a_paused_world_draws_and_delivers_without_ticks_or_a_collision_pass() {
    assert_switch_effect(PAUSED, |world, _, applied| world.set_paused(applied));
}

#[test]
fn a_stopped_world_only_draws() {
    assert_switch_effect(Activity { receivers: "", ..PAUSED }, |world, _, applied| {
        world.set_state(state_if(applied, Stopped))
    });
}

#[test]
fn tick_when_paused_keeps_an_actor_and_its_components_ticking_in_a_pause() {
    assert_switch_effect(Activity { ticks: ALL, ..PAUSED }, |world, it, applied| {
        world.set_tick_when_paused(it.actor, true);
        world.set_paused(applied);
    });
}

#[test]
fn tick_when_paused_does_not_help_in_a_stopped_world() {
    assert_switch_effect(Activity { receivers: "", ..PAUSED }, |world, it, applied| {
        world.set_tick_when_paused(it.actor, true);
        world.set_state(state_if(applied, Stopped));
    });
}

#[test]
fn always_run_ticks_in_a_pause() {
    assert_switch_effect(Activity { ticks: ALL, ..PAUSED }, |world, it, applied| {
        world.set_always_run(it.actor, true);
        world.set_paused(applied);
    });
}

#[test]
fn always_run_ticks_and_hears_in_a_stopped_world() {
    assert_switch_effect(Activity { ticks: ALL, ..PAUSED }, |world, it, applied| {
        world.set_always_run(it.actor, true);
        world.set_state(state_if(applied, Stopped));
    });
}

#[test]
fn a_single_component_can_always_run() {
    assert_switch_effect(
        Activity { ticks: "a1", receivers: "a1", ..PAUSED },
        |world, it, applied| {
            world.set_always_run(it.first, true);
            world.set_state(state_if(applied, Stopped));
        },
    );
}

#[test]
fn inactive_beats_always_run() {
    assert_switch_effect(INACTIVE, |world, it, applied| {
        world.set_always_run(it.actor, true);
        world.set_active(it.actor, !applied);
    });
}

#[test]
fn types_can_declare_their_switches() {
    let start = level().actor(Menu::default()).actor(Console::default()).actor(Statue::default());
    let mut sim = Sim::with_level(start);
    for (state, ticks) in
        [(Running, "menu console"), (Paused, "menu console"), (Stopped, "console")]
    {
        sim.set_state(state);
        assert_eq!(sim.frame("tick"), ticks);
    }
    sim.set_state(Running);
    let (menu, statue) = (sim.find::<Menu>().unwrap(), sim.find::<Statue>().unwrap());
    sim.set_tick_enabled(menu.component(Menu::COMPONENTS.idle), true);
    sim.set_tick_enabled(statue, true);
    assert_eq!(sim.frame("tick"), "menu idle console statue");
}

#[test]
fn a_switch_set_by_an_earlier_tick_applies_in_the_same_frame() {
    in_both_forms(|sim| {
        sim.spawn(solo("first"));
        let ([a, b], (_, [c1, _])) = (sim.add_all(["a", "b"]), sim.add_trio("c"));
        once("first.tick", move |world, _| {
            world.set_tick_enabled(a, false);
            world.set_active(b, false);
            world.set_enabled(c1, false);
        });
        assert_eq!(sim.frame("tick"), "first c c2");
    });
}

#[test]
fn own_switches_outlast_an_inactive_ancestor() {
    in_both_forms(|sim| {
        let ([root, off], (a, [a1, _])) = (sim.add_all(["root", "off"]), sim.add_trio("a"));
        sim.set_parent(a, root).unwrap();
        sim.set_parent(off, a).unwrap();
        sim.set_active(off, false);
        sim.set_enabled(a1, false);
        assert_eq!(sim.during("disabled", |world| world.set_active(root, false)), "root a a2");
        assert_eq!(sim.during("enabled", |world| world.set_active(root, true)), "root a a2");
        assert_eq!(sim.frame("tick"), "root a a2");
    });
}

#[test]
fn reparenting_takes_on_the_activity_of_the_new_parent() {
    let mut sim = Sim::new();
    let [off, a] = sim.add_all(["off", "a"]);
    sim.set_active(off, false);
    assert_eq!(sim.during(SWITCHING, |world| world.set_parent(a, off)), "a.disabled");
    assert_eq!(sim.during(SWITCHING, |world| world.clear_parent(a)), "a.enabled");
}

#[test]
fn play_begins_when_an_actor_is_first_both_active_and_not_stopped() {
    for stop_lifts_first in [false, true] {
        let mut sim = Sim::new();
        let parent = sim.spawn(Bare::default());
        sim.set_active(parent, false);
        sim.set_state(Stopped);
        clear_trace();
        let a = sim.spawn(solo("a").child_of(parent).with(part("x")));
        assert_eq!(take_trace(STARTING), "a.created x.created a.initialized x.initialized");
        let [first, second] = [stop_lifts_first, !stop_lifts_first].map(|lifts_stop| {
            assert!(!sim.has_begun_play(a));
            sim.during(SWITCHING, |world| match lifts_stop {
                true => world.set_state(Running),
                false => world.set_active(parent, true),
            })
        });
        assert_eq!([first, second], ["", "a.begin x.begin a.enabled x.enabled"]);
    }
}

#[test]
fn a_pause_delays_no_begin_and_a_stop_delays_none_that_always_runs() {
    let mut sim = Sim::new();
    sim.set_paused(true);
    assert_eq!(sim.during(SWITCHING, |world| world.spawn(solo("a"))), "a.begin a.enabled");
    assert_eq!(sim.during(SWITCHING, |world| world.set_state(Stopped)), "a.disabled");
    let started = sim.during(SWITCHING, |world| world.spawn(Console::default()));
    assert_eq!(started, "console.begin console.enabled");
    assert_eq!(sim.during(SWITCHING, |world| world.set_state(Paused)), "a.enabled");
}

#[test]
fn enabled_and_disabled_come_inside_the_call_and_only_on_a_change() {
    in_both_forms(|sim| {
        let a = sim.spawn(Bare::default()).id();
        let x = sim.add_part(a, "x");
        let mut switches = [true; 3];
        for _ in 0..200 {
            let was_enabled = switches == [true; 3];
            let (which, on) = (sim.random(0..3), sim.rng().chance(0.7));
            switches[which] = on;
            let told = sim.during(SWITCHING, |world| match which {
                0 => world.set_enabled(x, on),
                1 => world.set_active(a, on),
                _ => world.set_state(state_if(!on, Stopped)),
            });
            let expected = match (was_enabled, switches == [true; 3]) {
                (true, false) => "x.disabled",
                (false, true) => "x.enabled",
                _ => "",
            };
            assert_eq!(told, expected);
        }
    });
}

#[test]
fn a_handler_that_reverts_the_switch_keeps_the_messages_alternating() {
    let mut sim = Sim::new();
    let (a, _) = sim.add_trio("a");
    once("a1.disabled", |world, me| world.set_active(me, true));
    let told = sim.during(SWITCHING, |world| world.set_active(a, false));
    assert_eq!(told, "a.disabled a1.disabled a.enabled a1.enabled");
}

#[test]
fn an_actor_that_deactivates_itself_in_begin_play_is_not_told_enabled() {
    let mut sim = Sim::new();
    once("a.begin", |world, me| world.set_active(me, false));
    let (a, _) = sim.add_trio("a");
    assert_eq!(take_trace(SWITCHING), "a.begin");
    let told = sim.during(SWITCHING, |world| world.set_active(a, true));
    assert_eq!(told, "a1.begin a2.begin a.enabled a1.enabled a2.enabled");
}

#[test]
fn ending_runs_in_full_whatever_is_switched_off() {
    in_both_forms(|sim| {
        let [a, inactive] = sim.add_all(["a", "inactive"]);
        sim.set_active(inactive, false);
        sim.set_state(Stopped);
        let unbegun = sim.add("unbegun");
        [a, inactive, unbegun].into_iter().for_each(|id| sim.destroy(id));
        assert_eq!(
            sim.frame(ENDING),
            "unbegun.destroyed inactive.end inactive.destroyed a.end a.destroyed"
        );
    });
}

#[test]
fn a_pause_holds_time_fixed_steps_and_timers_but_gives_the_real_dt() {
    let mut sim = Sim::with_level(level().mode(rules("mode")).actor(pilot("idle")));
    let (pilot, [a, late]) = (sim.spawn(pilot("p")).id(), sim.add_all(["a", "late"]));
    sim.set_tick_group(late, TickGroup::PostUpdateWork);
    for id in [pilot, a, late, sim.game_mode()] {
        sim.set_tick_when_paused(id, true);
    }
    sim.after(0.0, a, Ping);
    sim.set_paused(true);
    sim.step(0.5);
    assert_eq!((values::<f32>("a.tick"), sim.time().elapsed), (vec![0.5], 0.0));
    assert_eq!(take_trace("tick fixed ping"), "p.tick a.tick late.tick mode.tick");
    sim.set_paused(false);
    assert_eq!(sim.frame("fixed"), "idle p a late mode");
}

#[test]
fn overlaps_are_kept_across_a_pause() {
    let mut sim = Sim::with_level(level().actors(["a", "b"].map(|name| solo(name).with(sensor()))));
    let [a, b] = sim.actors()[..] else { panic!("two actors") };
    assert_eq!(sim.frame("overlap"), "a b");
    for paused in [true, false] {
        sim.set_paused(paused);
        assert_eq!(sim.frame("overlap parted"), "");
        assert_eq!(sim.overlapping(a), [b]);
    }
}

#[test]
fn a_pause_asked_for_in_a_frame_starts_with_the_next() {
    let mut sim = Sim::with_level(level().actors(["a", "b"].map(solo)));
    once("a.tick", |world, me| {
        world.set_paused(true);
        world.set_tick_when_paused(me, true);
        world.after(0.0, me, Ping);
        assert!(world.is_paused());
    });
    once("a.tick", |world, _| {
        world.set_paused(false);
        assert!(!world.is_paused());
    });
    let frames = [(); 3].map(|()| sim.frame("tick ping"));
    assert_eq!(frames, ["a.tick b.tick a.ping", "a.tick", "a.tick b.tick"]);
}

#[test]
fn a_stop_asked_for_in_a_frame_applies_at_the_start_of_the_next_step() {
    let mut sim = Sim::with_level(level().actors(["a", "b"].map(solo)));
    once("a.tick", |world, me| {
        world.set_state(Stopped);
        assert_eq!(world.state(), Stopped);
        world.send(me, Ping);
    });
    let frames = [(); 2].map(|()| sim.frame("tick ping disabled"));
    assert_eq!(frames, ["a.tick a.ping b.tick", "a.disabled b.disabled"]);
}

#[test]
fn in_a_pause_each_tick_phase_runs_only_for_actors_that_opted_in() {
    use TickGroup::{DuringPhysics, PostPhysics, PostUpdateWork, PrePhysics};

    let mut sim = Sim::with_level(level().mode(rules("mode")));
    let mut ids = vec![sim.spawn(pilot("p")).id(), sim.game_mode()];
    for (name, group) in
        [("a", PrePhysics), ("b", DuringPhysics), ("c", PostPhysics), ("d", PostUpdateWork)]
    {
        let id = sim.add(name);
        sim.set_tick_group(id, group);
        ids.push(id);
    }
    sim.set_paused(true);
    assert_eq!(sim.frame("tick"), "");
    ids.into_iter().for_each(|id| sim.set_tick_when_paused(id, true));
    assert_eq!(sim.frame("tick"), "p a b c d mode");
}

#[test]
fn a_pause_holds_back_neither_transform_changes_nor_endings_nor_the_camera() {
    let mut sim = Sim::new();
    let [a, doomed] = sim.add_all(["a", "d"]);
    sim.set_paused(true);
    sim.camera_mut().target = Some(a.into());
    sim.transform_mut(a).unwrap().position = vec2(7.0, 8.0);
    sim.destroy(doomed);
    assert_eq!(sim.frame("moved end"), "a.moved d.end");
    assert_near(sim.camera().position, 7.0, 8.0);
}

#[test]
fn what_always_runs_stays_enabled_through_a_stop() {
    let mut sim = Sim::with_level(level().actor(Console::default()).actor(solo("a")));
    assert_eq!(sim.during(SWITCHING, |world| world.set_state(Stopped)), "a.disabled");
    assert_eq!(sim.during(SWITCHING, |world| world.set_state(Running)), "a.enabled");
}

#[test]
fn a_disabled_component_is_told_of_a_level_change() {
    in_both_forms(|sim| {
        let (a, [a1, _]) = sim.add_trio("a");
        sim.set_persistent(a, true);
        sim.set_enabled(a1, false);
        sim.open(level());
        assert_eq!(sim.frame("level"), ALL);
    });
}
