//! Tick groups, prerequisites and intervals.

use TickGroup::{DuringPhysics, PostPhysics, PostUpdateWork, PrePhysics};

use crate::support::*;

#[component(tick_group = DuringPhysics)]
struct Midway;

#[behavior]
impl Midway {
    fn tick(&mut self) {
        note("midway");
    }
}

#[derive(Actor)]
#[actor(tick_group = PostPhysics)]
struct Late {
    transform: Transform,
    #[component(part("along"))]
    along: Part,
    #[component(Midway)]
    midway: Midway,
}

#[derive(Actor)]
#[actor(tick_interval = 0.5)]
struct Slow {
    transform: Transform,
    #[component(Slower)]
    slower: Slower,
}

#[behavior]
impl Slow {
    fn tick(&mut self, dt: f32) {
        record("slow", "tick", dt);
    }
}

#[component(tick_interval = 1.0)]
struct Slower;

#[behavior]
impl Slower {
    fn tick(&mut self, dt: f32) {
        record("slower", "tick", dt);
    }
}

#[test]
fn a_component_is_in_its_actors_group_unless_it_names_one() {
    let mut sim = Sim::with_level(level().actor(Late::default()).actor(solo("a")));
    assert_eq!(sim.frame("tick"), "a midway along");
    let late = sim.find::<Late>().unwrap();
    assert_eq!(sim.tick_group(late.component(Late::COMPONENTS.along)), Some(PostPhysics));
    sim.set_tick_group(late, PrePhysics);
    assert_eq!(sim.frame("tick"), "along a midway");
}

#[test]
fn an_actor_or_a_single_component_can_change_group() {
    in_both_forms(|sim| {
        let ((a, [a1, _]), (_, [_, b2])) = (sim.add_trio("a"), sim.add_trio("b"));
        assert_eq!(sim.tick_group(a), Some(PrePhysics));
        sim.set_tick_group(a, PostPhysics);
        assert_eq!(sim.frame("tick"), "b b1 b2 a a1 a2");
        sim.set_tick_group(a1, PrePhysics);
        sim.set_tick_group(b2, PostUpdateWork);
        assert_eq!([sim.frame("tick"), sim.frame("fixed")], ["a1 b b1 a a2 b2"; 2]);
    });
}

#[test]
fn a_group_change_in_a_frame_counts_from_the_next() {
    let mut sim = Sim::new();
    let [_, b, c] = sim.add_all(["a", "b", "c"]);
    sim.set_tick_group(c, DuringPhysics);
    once("a.tick", move |world, me| {
        world.set_tick_group(me, PostUpdateWork);
        world.set_tick_group(b, PostPhysics);
        world.set_tick_group(c, PrePhysics);
    });
    assert_eq!([sim.frame("tick"), sim.frame("tick")], ["a b c", "c b a"]);
}

#[test]
fn tick_after_delays_the_follower_with_its_components_and_nothing_else() {
    in_both_forms(|sim| {
        let ((a, _), _, (c, _), _) =
            (sim.add_trio("a"), sim.add("b"), sim.add_trio("c"), sim.add("d"));
        sim.tick_after(a, c).unwrap();
        assert_eq!([sim.frame("tick"), sim.frame("fixed")], ["b c c1 c2 a a1 a2 d"; 2]);
        sim.clear_tick_after(a, c);
        assert_eq!(sim.frame("tick"), "a a1 a2 b c c1 c2 d");
    });
}

#[test]
fn a_prerequisite_that_is_already_met_moves_nothing() {
    in_both_forms(|sim| {
        let [a, _, c, _] = sim.add_all(["a", "b", "c", "d"]);
        sim.tick_after(c, a).unwrap();
        assert_eq!(sim.frame("tick"), "a b c d");
    });
}

#[test]
fn tick_after_delays_into_a_later_group() {
    in_both_forms(|sim| {
        let [a, b, c, _] = sim.add_all(["a", "b", "c", "d"]);
        sim.set_tick_group(b, PostPhysics);
        sim.set_tick_group(c, PostPhysics);
        sim.tick_after(a, b).unwrap();
        sim.after(0.0, a, Ping);
        assert_eq!(sim.frame("tick ping"), "d.tick a.ping b.tick a.tick c.tick");
    });
}

#[test]
fn single_components_can_follow_and_lead() {
    in_both_forms(|sim| {
        let ((_, [a1, _]), (_, [_, b2])) = (sim.add_trio("a"), sim.add_trio("b"));
        sim.tick_after(a1, b2).unwrap();
        assert_eq!(sim.frame("tick"), "a a2 b b1 b2 a1");
    });
}

#[test]
fn a_follower_waits_for_all_its_leaders_and_for_theirs() {
    in_both_forms(|sim| {
        let [a, b, c, d, _] = sim.add_all(["a", "b", "c", "d", "e"]);
        for (follower, leader) in [(a, b), (a, c), (b, d)] {
            sim.tick_after(follower, leader).unwrap();
        }
        assert_eq!(sim.frame("tick"), "c d b a e");
    });
}

#[test]
fn a_dead_or_idle_leader_blocks_nothing() {
    let idlers: [fn(&mut World, ActorId); 4] = [
        |world, id| world.destroy(id),
        |world, id| world.set_tick_enabled(id, false),
        |world, id| world.set_active(id, false),
        |world, id| world.set_tick_interval(id, 100.0),
    ];
    for idle in idlers {
        in_both_forms(|sim| {
            let [a, _, c] = sim.add_all(["a", "b", "c"]);
            sim.tick_after(a, c).unwrap();
            idle(sim, c);
            assert_eq!([sim.frame("tick"), sim.frame("tick")], ["a b"; 2]);
        });
    }
}

#[test]
fn a_follower_still_ticks_when_its_leader_dies_while_it_waits() {
    let mut sim = Sim::new();
    let [a, _, c] = sim.add_all(["a", "b", "c"]);
    sim.tick_after(a, c).unwrap();
    once("b.tick", move |world, _| world.destroy(c));
    assert_eq!([sim.frame("tick"), sim.frame("tick")], ["b a", "a b"]);
}

#[test]
fn a_prerequisite_changed_in_a_frame_counts_from_the_next() {
    let mut sim = Sim::new();
    let [_, b, c] = sim.add_all(["a", "b", "c"]);
    once("a.tick", move |world, _| world.tick_after(b, c).unwrap());
    once("a.tick", move |world, _| world.clear_tick_after(b, c));
    assert_eq!([(); 3].map(|()| sim.frame("tick")), ["a b c", "a c b", "a b c"]);
}

#[test]
fn a_cycle_of_prerequisites_is_refused_and_shown() {
    let mut sim = Sim::new();
    let (a, b, c) = (sim.add("a"), sim.add_trio("b").0, sim.spawn(Bare::default()));
    sim.tick_after(a, b).unwrap();
    sim.tick_after(b, c).unwrap();
    assert_error(&sim.tick_after(c, a).unwrap_err(), ErrorKind::Cycle, &["Solo", "Trio", "Bare"]);
    assert_eq!(sim.tick_after(a, a).unwrap_err().kind(), ErrorKind::Cycle);
    assert_eq!(sim.frame("tick"), "b b1 b2 a");
}

#[test]
fn an_interval_tick_runs_at_most_once_a_frame_with_the_time_since_the_last() {
    in_both_forms(|sim| {
        let a = sim.add("a");
        sim.set_tick_interval(a, 0.5);
        for dt in [0.25, 0.25, 0.375, 0.375, 3.0, 0.25] {
            sim.step(dt);
        }
        assert_eq!(values::<f32>("a.tick"), [0.5, 0.75, 3.0]);
    });
}

#[test]
fn an_interval_leaves_out_the_time_in_which_the_tick_could_not_run() {
    let switches: [fn(&mut World, ActorId, bool); 3] = [
        |world, id, on| world.set_tick_enabled(id, on),
        |world, id, on| world.set_active(id, on),
        |world, _, on| world.set_paused(!on),
    ];
    for switch in switches {
        in_both_forms(|sim| {
            let a = sim.add("a");
            sim.set_tick_interval(a, 0.5);
            for (on, dt) in [(true, 0.25), (false, 10.0), (true, 0.125), (true, 0.125)] {
                switch(sim, a, on);
                sim.step(dt);
            }
            assert_eq!(values::<f32>("a.tick"), [0.5]);
        });
    }
}

#[test]
fn an_interval_belongs_to_one_object_and_not_to_fixed_ticks() {
    in_both_forms(|sim| {
        let (a, [a1, _]) = sim.add_trio("a");
        sim.set_tick_interval(a, 3.0 * FRAME);
        sim.set_tick_interval(a1, 2.0 * FRAME);
        assert_eq!([(); 3].map(|()| sim.frame("tick")), ["a2", "a1 a2", "a a2"]);
        assert_eq!(sim.frame("fixed"), "a a1 a2");
    });
}

#[test]
fn a_type_can_declare_its_interval() {
    let mut sim = Sim::with_level(level().actor(Slow::default()));
    (0..4).for_each(|_| sim.step(0.25));
    assert_eq!((values::<f32>("slow.tick"), values("slower.tick")), (vec![0.5; 2], vec![1.0_f32]));
}

#[test]
fn a_bad_interval_is_refused_and_zero_ticks_every_frame() {
    let mut sim = Sim::new();
    let a = sim.add("a");
    sim.set_tick_interval(a, 2.0);
    for seconds in BAD_DURATIONS {
        sim.set_tick_interval(a, seconds);
        assert_eq!(sim.step_error().kind(), ErrorKind::InvalidArgument);
        assert_eq!(sim.tick_interval(a), Some(2.0));
    }
    sim.set_tick_interval(a, 0.0);
    assert_eq!([sim.frame("tick"), sim.frame("tick")], ["a"; 2]);
}

#[test]
fn under_any_accepted_prerequisites_all_tick_once_and_after_their_leaders() {
    for seed in 0..150 {
        let mut sim = Sim::with_builder(Game::builder().seed(seed), level().mode(rules("mode")));
        let roles = [("mode", sim.game_mode()), ("p", sim.spawn(pilot("p")).id())];
        let mut objects: Vec<(String, actor_core::Target)> =
            roles.map(|(name, id)| (name.to_owned(), id.into())).to_vec();
        for name in ["a", "b", "c"] {
            let (actor, [first, second]) = sim.add_trio(name);
            for (suffix, target) in [("", actor.into()), ("1", first.into()), ("2", second.into())]
            {
                objects.push((format!("{name}{suffix}"), target));
            }
        }
        let mut links = Vec::new();
        for group in [DuringPhysics, PostPhysics, PrePhysics, PostUpdateWork].repeat(2) {
            let [follower, leader] = [(); 2].map(|()| &objects[sim.random(0..objects.len())]);
            links.extend(sim.tick_after(follower.1, leader.1).map(|()| (&follower.0, &leader.0)));
            let moved = objects[sim.random(2..objects.len())].1;
            if sim.rng().chance(0.3) {
                sim.set_tick_group(moved, group);
            }
            let trace = sim.frame("tick");
            let turn = |name: &str| trace.split(' ').position(|ticked| ticked == name);
            assert_eq!(trace.split(' ').count(), objects.len(), "{trace} under {links:?}");
            assert!(objects.iter().all(|(name, _)| turn(name).is_some()), "{trace}");
            assert!(links.iter().all(|(a, b)| turn(a) > turn(b)), "{trace} under {links:?}");
            assert_eq!(sim.frame("fixed"), trace);
            assert_eq!(sim.during("ping", |world| world.broadcast(Ping)), trace, "{links:?}");
        }
    }
}
