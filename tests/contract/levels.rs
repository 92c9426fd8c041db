//! Changing levels, persistent actors, streaming and quitting.

use crate::support::*;

#[derive(Actor, Default)]
#[actor(persistent)]
struct Hero {
    transform: Transform,
    #[find]
    door: Handle<Bare>,
    #[find]
    friend: Option<Handle<Solo>>,
}

/// A level with a game mode, the controllers `p` and `q`, and the actors `a` and `b`.
fn populated_level() -> Level {
    let start = level().mode(rules("mode")).actor(pilot("p")).actor(solo("a"));
    start.actor(pilot("q")).actor(solo("b"))
}

/// Returns the reason of each `end_play` call on `name`.
fn reasons(name: &str) -> Vec<EndReason> {
    values(&format!("{name}.end"))
}

fn change_to(sim: &mut Sim, next: Level) {
    sim.open(next);
    sim.step(FRAME);
}

#[test]
fn a_level_closes_controllers_then_actors_in_reverse_then_the_game_mode() {
    let mut sim = Sim::with_level(populated_level());
    sim.add("c");
    change_to(&mut sim, level());
    assert_eq!(["p", "a", "mode"].map(reasons), [[EndReason::LevelClosed]; 3]);
    assert_eq!(take_trace("end"), "q p c b a mode");
}

#[test]
fn an_actor_destroyed_in_the_frame_of_a_level_change_ends_as_destroyed() {
    let mut sim = Sim::new();
    let (a, _) = sim.add_trio("a");
    sim.destroy(a);
    change_to(&mut sim, level());
    assert_eq!(["a", "a1"].map(reasons), [[EndReason::Destroyed]; 2]);
}

#[test]
fn a_spawn_while_a_level_closes_runs_no_hook_and_gives_a_dead_handle() {
    let mut sim = Sim::with_level(level().actor(solo("a")));
    once("a.end", |world, _| {
        for ghost in [world.spawn(solo("ghost")), world.spawn_deferred(solo("ghost"))] {
            assert_eq!(world.status(ghost), Status::Gone);
        }
        world.stream_in(level().actor(solo("ghost")));
    });
    change_to(&mut sim, level());
    assert_eq!((call_count("ghost.created"), sim.actors().len()), (0, 0));
}

#[test]
fn open_is_ignored_while_a_level_closes() {
    let mut sim = Sim::with_level(level().actor(solo("a")));
    once("a.end", |world, _| world.open(Level::new("ignored")));
    change_to(&mut sim, Level::new("next"));
    sim.step(FRAME);
    assert_eq!(sim.level_name(), "next");
}

#[test]
fn no_pawn_death_is_reported_when_a_level_closes() {
    for controller_survives in [false, true] {
        let mut sim = Sim::with_level(level().mode(rules("mode")));
        let (pilot, pawn) = (sim.spawn(pilot("p")), sim.add("a"));
        sim.possess(pilot, pawn);
        sim.set_persistent(pilot, controller_survives);
        sim.open(level().mode(rules("mode")));
        assert_eq!(sim.frame("unpossessed died"), "a.unpossessed");
    }
}

#[test]
fn the_last_open_of_a_frame_wins_once_the_frame_is_over() {
    let mut sim = Sim::with_level(level().actors(["a", "b"].map(solo)));
    once("a.tick", |world, _| world.open(level().actor(solo("first"))));
    once("b.tick", |world, _| world.open(level().actor(solo("second"))));
    assert_eq!(sim.frame("tick created"), "a.tick b.tick second.created");
    assert_eq!(sim.frame("tick created"), "second.tick");
}

#[test]
fn a_level_opens_running_with_time_at_zero() {
    for state in [WorldState::Running, WorldState::Paused, WorldState::Stopped] {
        let mut sim = Sim::new();
        sim.step(3.0);
        sim.set_state(state);
        once("a.begin", |world, _| {
            assert_eq!((world.time().elapsed, world.time().frame), (0.0, 0))
        });
        change_to(&mut sim, level().actor(solo("a")));
        assert_eq!((sim.state(), sim.time().elapsed), (WorldState::Running, 0.0));
        assert_eq!(sim.frame("tick"), "a");
    }
}

#[test]
fn a_persistent_actor_and_its_descendants_cross_without_ending_or_beginning() {
    in_both_forms(|sim| {
        let ((a, _), [child, _]) = (sim.add_trio("a"), sim.add_all(["child", "other"]));
        sim.set_parent(child, a).unwrap();
        sim.set_persistent(a, true);
        sim.open(level().actor(solo("new")));
        assert_eq!(
            sim.frame("begin disabled end level"),
            "other.disabled other.end new.begin a.level a1.level a2.level child.level"
        );
        assert_eq!(sim.children(a), [child]);
        assert_eq!(sim.frame("tick"), "a a1 a2 child new");
    });
}

#[test]
fn the_timers_of_a_survivor_keep_their_remaining_time() {
    let mut sim = Sim::new();
    let a = sim.add("a");
    sim.set_persistent(a, true);
    sim.after(1.0, a, Ping);
    sim.open(level());
    let so_far = [0.5, 0.25, 0.25].map(|dt| {
        sim.step(dt);
        call_count("a.ping")
    });
    assert_eq!(so_far, [0, 0, 1]);
}

#[test]
fn only_the_stale_find_fields_of_a_survivor_are_refilled() {
    let mut sim = Sim::with_level(level().actor(Bare::default()).actor(solo("first")));
    let friend = sim.spawn(solo("friend"));
    let hero = sim.spawn(Hero { friend: Some(friend), ..Hero::default() });
    sim.find_all::<Solo>().into_iter().for_each(|solo| sim.set_persistent(solo, true));
    change_to(&mut sim, Level::new("next").actor(Bare::default()));
    assert_eq!((Some(sim[hero].door), sim[hero].friend), (sim.find::<Bare>(), Some(friend)));
}

#[test]
fn a_link_crosses_a_level_change_only_if_both_its_ends_do() {
    for both in [false, true] {
        let mut sim = Sim::new();
        let (pilot, [child, parent]) = (sim.spawn(pilot("p")).id(), sim.add_all(["c", "parent"]));
        sim.set_parent(child, parent).unwrap();
        sim.transform_mut(parent).unwrap().position.x = 9.0;
        sim.possess(pilot, child);
        sim.tick_after(child, parent).unwrap();
        for (id, persistent) in [(child, true), (parent, both), (pilot, both)] {
            sim.set_persistent(id, persistent);
        }
        change_to(&mut sim, level());
        assert_eq!(sim.parent(child), both.then_some(parent));
        assert_eq!(sim.controller_of(child), both.then_some(pilot));
        assert_near(sim.position(child), 9.0, 0.0);
        assert_eq!(sim.frame("tick"), if both { "p parent c" } else { "c" });
    }
}

#[test]
fn reopening_a_level_does_not_duplicate_its_survivor() {
    let home = || Level::new("home").actor(Hero::default()).actor(Bare::default());
    let mut sim = Sim::with_level(home());
    let hero = sim.find::<Hero>().unwrap();
    for next in [home(), Level::new("away").actor(Bare::default()), home()] {
        change_to(&mut sim, next);
        assert_eq!((sim.find_all::<Hero>(), sim.actors().len()), (vec![hero], 2));
    }
    sim.destroy(hero);
    change_to(&mut sim, home());
    assert!(matches!(sim.find_all::<Hero>()[..], [new] if new != hero));
}

#[test]
fn a_sublevel_starts_stage_by_stage_inside_stream_in() {
    let mut sim = Sim::new();
    sim.stream_in(level().actors(["a", "b"].map(solo)));
    assert_eq!(take_trace("created begin"), "a.created b.created a.begin b.begin");
}

#[test]
fn streaming_out_removes_only_that_sublevel_and_its_descendants() {
    let mut sim = Sim::with_level(level().actor(solo("main")));
    let cave = sim.stream_in(level().actor(trio("a")));
    sim.stream_in(level().actor(solo("other")));
    let a = sim.find::<Trio>().unwrap();
    sim.spawn(solo("child").child_of(a));
    sim.stream_out(cave);
    sim.stream_out(cave);
    sim.step(FRAME);
    assert_eq!(["a", "a1", "child"].map(reasons), [[EndReason::RemovedFromWorld]; 3]);
    assert_eq!(take_trace("tick"), "main other");
}

#[test]
fn quit_finishes_the_frame_and_then_ends_everything_once() {
    let mut sim = Sim::with_level(populated_level());
    let hero = sim.add("hero");
    sim.set_persistent(hero, true);
    once("p.tick", |world, _| world.quit());
    sim.step(FRAME);
    assert!(sim.game.has_quit() && call_count("mode.tick") == 1);
    assert_eq!(["p", "hero", "mode"].map(reasons), [[EndReason::Quit]; 3]);
    assert_eq!(take_trace("end"), "q p hero b a mode");
    sim.step(FRAME);
    drop(sim);
    assert_eq!(take_trace("tick end"), "");
}

#[test]
fn dropping_the_game_ends_everything_as_a_quit() {
    let mut sim = Sim::with_level(populated_level());
    sim.open(level().actor(solo("never")));
    drop(sim);
    assert_eq!(["p", "a", "mode"].map(reasons), [[EndReason::Quit]; 3]);
    assert_eq!((call_count("never.created"), take_trace("end").as_str()), (0, "q p b a mode"));
}

#[test]
fn a_game_dropped_by_a_panic_runs_no_hook() {
    panic_in("a.tick");
    assert_eq!(panic_message(|| Game::new(populated_level())?.step(FRAME)), "trapped");
    assert_eq!(take_trace(ENDING), "");
}

#[test]
fn an_inactive_survivor_is_told_of_the_change_and_stays_inactive() {
    let mut sim = Sim::new();
    let a = sim.add("a");
    sim.set_persistent(a, true);
    sim.set_active(a, false);
    sim.open(level());
    assert_eq!([sim.frame("level enabled"), sim.frame("tick")], ["a.level", ""]);
}

#[test]
fn a_surviving_watcher_learns_that_the_level_closed() {
    let mut sim = Sim::new();
    let [a, watcher] = sim.add_all(["a", "w"]);
    sim.set_persistent(watcher, true);
    sim.watch(a, watcher);
    change_to(&mut sim, level());
    assert_eq!(values::<Ended>("w.ended")[0].reason, EndReason::LevelClosed);
}

#[test]
fn a_surviving_controller_has_no_pawn_once_that_has_ended_with_its_level() {
    let mut sim = Sim::new();
    let (pilot, pawn) = (sim.spawn(pilot("p")), sim.add("a"));
    sim.possess(pilot, pawn);
    sim.set_persistent(pilot, true);
    change_to(&mut sim, level().actor(solo("new")));
    assert_eq!((sim.is_alive(pilot), sim.pawn_of(pilot)), (true, None));
}

#[test]
fn a_watch_crosses_a_level_change_only_if_the_watcher_does_too() {
    for both in [false, true] {
        let mut sim = Sim::new();
        let [a, watcher] = sim.add_all(["a", "w"]);
        sim.watch(a, watcher);
        sim.set_persistent(a, true);
        sim.set_persistent(watcher, both);
        change_to(&mut sim, level().actors(["new"; 2].map(solo)));
        sim.destroy(a);
        assert_eq!(sim.frame("ended"), if both { "w" } else { "" });
    }
}
