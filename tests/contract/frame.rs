//! The order of a frame, time and fixed steps.

use crate::support::*;

#[test]
fn a_frame_runs_its_parts_in_the_written_order() {
    in_both_forms(|sim| {
        sim.open(level().mode(rules("mode")));
        sim.step(FRAME);
        let [last, post, during, pre, doomed] = sim.add_all(["last", "post", "during", "pre", "d"]);
        sim.set_tick_group(last, TickGroup::PostUpdateWork);
        sim.set_tick_group(post, TickGroup::PostPhysics);
        sim.set_tick_group(during, TickGroup::DuringPhysics);
        sim.spawn(pilot("pilot"));
        sim.attach(pre, sensor()).unwrap();
        sim.spawn(Bare::default().with(sensor()));
        sim.after(0.0, pre, Ping);
        sim.transform_mut(last).unwrap().position.x = 1.0;
        sim.destroy(doomed);
        sim.open(level().actor(solo("next")));
        assert_eq!(
            sim.frame("fixed tick ping overlap moved end begin"),
            "pilot.tick pilot.fixed pre.fixed during.fixed post.fixed last.fixed mode.fixed \
             pre.tick during.tick pre.ping pre.overlap post.tick last.tick mode.tick last.moved \
             d.end pilot.end pre.end during.end post.end last.end mode.end next.begin"
        );
    });
}

#[test]
fn time_advances_before_the_first_tick() {
    let mut sim = Sim::with_level(level().actor(pilot("p")));
    assert_eq!((sim.time().elapsed, sim.time().frame), (0.0, 0));
    on("p.tick", |world, _| note(format!("{}@{}", world.time().frame, world.time().elapsed)));
    sim.step(0.25);
    sim.step(0.5);
    assert_eq!(take_trace(""), "1@0.25 2@0.75");
}

#[test]
fn controllers_tick_first_in_the_order_added() {
    let mut sim = Sim::with_level(level().actor(solo("a")).actor(pilot("p")));
    sim.spawn(pilot("q").with(part("q1")));
    sim.spawn(pilot("r"));
    assert_eq!(sim.frame("tick"), "p q q1 r a");
}

#[test]
fn each_actor_is_followed_by_its_components_in_ticks_and_fixed_ticks() {
    in_both_forms(|sim| {
        sim.add_trio("a");
        sim.add("b");
        sim.add_trio("c");
        sim.add_trio("d");
        assert_eq!([sim.frame("tick"), sim.frame("fixed")], ["a a1 a2 b c c1 c2 d d1 d2"; 2]);
    });
}

#[test]
fn ticks_get_the_frame_time_and_fixed_ticks_the_constant_step() {
    in_both_forms(|sim| {
        sim.add_trio("a");
        sim.step(1.0 / 30.0);
        assert_eq!([values::<f32>("a.tick"), values("a1.tick")], [[1.0 / 30.0]; 2]);
        assert_eq!([values::<f32>("a.fixed"), values("a1.fixed")], [[FRAME; 2]; 2]);
    });
}

#[test]
fn common_frame_rates_have_the_same_number_of_fixed_steps_in_every_frame() {
    for (dt, steps) in [(1.0 / 60.0, 1), (1.0 / 30.0, 2)] {
        let mut sim = Sim::with_level(level().actor(solo("a")));
        for _ in 0..600 {
            clear_trace();
            sim.step(dt);
            assert_eq!(call_count("a.fixed"), steps);
        }
    }
}

#[test]
fn short_frames_save_up_for_a_fixed_step() {
    let mut sim = Sim::with_builder(Game::builder().fixed_step(0.25), level().actor(solo("a")));
    let so_far = [0.125, 0.0625, 0.125, 0.1875].map(|dt| {
        sim.step(dt);
        call_count("a.fixed")
    });
    assert_eq!(so_far, [0, 0, 1, 2]);
}

#[test]
fn fixed_steps_are_capped_and_the_excess_is_dropped() {
    for (builder, cap) in [(Game::builder(), 16), (Game::builder().max_fixed_steps(3), 3)] {
        let mut sim = Sim::with_builder(builder, level().actor(solo("a")));
        clear_trace();
        sim.step(10.0);
        assert_eq!(call_count("a.fixed"), cap);
        assert_eq!(sim.frame("fixed"), "a");
    }
}

#[test]
fn the_collision_pass_runs_once_however_many_fixed_steps_there_are() {
    let mut sim = Sim::new();
    for name in ["a", "b"] {
        sim.spawn(solo(name).with(Collider::circle(5.0).blocks("default")));
    }
    for dt in [0.0, 4.0 * FRAME] {
        sim.step(dt);
        assert_eq!(take_trace("hit"), "a b");
    }
}

#[test]
fn transform_changed_goes_once_to_those_whose_world_transform_changed() {
    in_both_forms(|sim| {
        let ((a, _), [child, still]) = (sim.add_trio("a"), sim.add_all(["child", "still"]));
        sim.set_parent(child, a).unwrap();
        assert_eq!(sim.frame("moved"), "");
        for x in [1.0, 0.0] {
            sim.transform_mut(a).unwrap().rotation += 1.0;
            sim.transform_mut(still).unwrap().position.x = x;
        }
        assert_eq!([sim.frame("moved"), sim.frame("moved")], ["a a1 a2 child", ""]);
    });
}

#[test]
fn order_stays_spawn_order_when_slots_are_reused() {
    in_both_forms(|sim| {
        let mut alive: Vec<(ActorId, String)> = Vec::new();
        for round in 0..40 {
            for n in 0..sim.random(1..12) {
                let name = format!("{round}_{n}");
                let id = if sim.rng().chance(0.7) {
                    sim.add(&name)
                } else {
                    sim.spawn(solo(&name)).id()
                };
                sim.add_tag(id, "all");
                alive.push((id, name));
            }
            for _ in 0..sim.random(0..alive.len()) {
                let (id, _) = alive.remove(sim.random(0..alive.len()));
                sim.destroy(id);
            }
            let (ids, names): (Vec<_>, Vec<_>) = alive.iter().cloned().unzip();
            let pinged = sim.during("ping", |world| world.broadcast(Ping));
            assert_eq!([sim.frame("tick"), sim.drawn(), pinged], [names.join(" ").as_str(); 3]);
            assert_eq!([sim.actors(), sim.tagged("all")], [ids.as_slice(); 2]);
            let solos = ids.iter().filter_map(|&id| sim.cast::<Solo>(id));
            assert_eq!(sim.find_all::<Solo>(), solos.collect::<Vec<_>>());
        }
    });
}

#[test]
fn calls_between_steps_belong_to_the_next_step() {
    let mut sim = Sim::new();
    let old = sim.add("old");
    sim.step(FRAME);
    sim.destroy(old);
    sim.add("new");
    sim.emit(7_u8);
    sim.after(-1.0, old, Ping);
    assert_eq!((sim.game.events::<u8>().count(), take_trace("end")), (0, String::new()));
    assert_eq!(sim.step_error().kind(), ErrorKind::InvalidArgument);
    assert_eq!(take_trace("tick end"), "new.tick old.end");
    assert!(sim.game.events::<u8>().eq(&[7]));
}

#[test]
fn a_bad_dt_is_refused_and_changes_nothing() {
    let mut sim = Sim::new();
    let [_, doomed] = sim.add_all(["a", "d"]);
    sim.destroy(doomed);
    sim.game.input_mut().press("jump");
    for dt in BAD_DURATIONS {
        assert_eq!(sim.game.step(dt).unwrap_err().kind(), ErrorKind::InvalidArgument);
    }
    assert_eq!(take_trace("tick fixed end"), "");
    assert_eq!((sim.time().frame, sim.time().elapsed), (0, 0.0));
    assert!(sim.input().pressed("jump"));
}

#[test]
fn a_frame_of_no_time_ticks_without_a_fixed_step() {
    in_both_forms(|sim| {
        sim.add("a");
        sim.step(0.0);
        assert_eq!((values::<f32>("a.tick"), call_count("a.fixed")), (vec![0.0], 0));
    });
}

#[test]
fn a_fixed_step_that_is_not_positive_does_not_build() {
    for seconds in BAD_DURATIONS.into_iter().chain([0.0]) {
        let error = Game::builder().fixed_step(seconds).build(level()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidArgument);
    }
}
