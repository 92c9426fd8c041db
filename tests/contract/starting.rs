//! Spawning, opening a level, deferring and `#[find]`.

use crate::support::*;

#[derive(Actor, Default)]
struct Seeker {
    transform: Transform,
    #[find]
    prey: Handle<Solo>,
}

#[behavior]
impl Seeker {
    fn on_created(this: &mut Live<Self>, _: Created) {
        note(format!("created:{}", this.world.is_alive(this.prey)));
    }

    fn on_initialized(this: &mut Live<Self>, _: Initialized) {
        note(format!("initialized:{}", this.world.is_alive(this.prey)));
    }

    fn begin_play(this: &mut Live<Self>) {
        note(format!("begin:{}", this.world.get(this.prey).is_some()));
    }
}

#[derive(Actor, Default)]
#[actor(tags("goal"))]
struct Scout {
    transform: Transform,
    #[find]
    peer: Option<Handle<Scout>>,
    #[find]
    peers: Vec<Handle<Scout>>,
    #[find(tag = "goal")]
    goal: ActorId,
    #[find(tag = "goal")]
    goals: Vec<ActorId>,
    #[find(tag = "absent")]
    absent: Option<ActorId>,
}

#[derive(Actor)]
struct Dormant {
    transform: Transform,
    #[component(part("off"))]
    #[disabled]
    off: Part,
}

#[test]
fn spawn_runs_every_stage_in_order_before_it_returns() {
    in_both_forms(|sim| {
        sim.add_trio("a");
        assert_eq!(
            take_trace(STARTING),
            "a.created a1.created a2.created a.initialized a1.initialized a2.initialized \
             a.begin a1.begin a2.begin a.enabled a1.enabled a2.enabled"
        );
    });
}

#[test]
fn the_spec_is_applied_before_the_first_hook() {
    let mut sim = Sim::new();
    let parent = sim.spawn(Bare::default().at(Vec2::X));
    once("a.created", move |world, me| {
        assert_eq!(world.world_transform(me).unwrap().position, vec2(1.0, 1.0));
        assert_eq!(world.children(parent), [me]);
        assert_eq!(world.tagged("new"), [me]);
        assert!(world.component::<Part>(me).is_some() && !world.has_begun_play(me));
    });
    sim.spawn(solo("a").at(Vec2::Y).tagged("new").child_of(parent).with(part("x")));
}

#[test]
fn find_fields_are_filled_between_created_and_initialized() {
    let _sim = Sim::with_level(level().actor(Seeker::default()).actor(solo("prey")));
    assert_eq!(take_trace(""), "created:false initialized:true begin:true");
}

#[test]
fn a_disabled_component_begins_play_but_is_not_told_enabled() {
    let mut sim = Sim::new();
    let actor = sim.spawn(Dormant::default());
    assert_eq!(take_trace("begin enabled disabled"), "off.begin");
    let off = actor.component(Dormant::COMPONENTS.off);
    assert!(sim.has_begun_play(off) && !sim.is_enabled(off));
}

#[test]
fn a_level_finishes_each_stage_for_all_before_the_next() {
    let _sim = Sim::with_level(level().actor(solo("a")).actor(solo("b")));
    assert_eq!(
        take_trace(STARTING),
        "a.created b.created a.initialized b.initialized a.begin b.begin a.enabled b.enabled"
    );
}

#[test]
fn components_begin_after_their_actor_and_the_game_mode_begins_last() {
    let _sim = Sim::with_level(
        level().mode(rules("mode")).actor(trio("a")).actor(solo("b").with(part("b1"))),
    );
    assert_eq!(take_trace("begin"), "a a1 a2 b b1 mode");
}

#[test]
fn each_declared_peer_sees_all_the_others_in_begin_play() {
    on("peer.begin", |world, _| note(world.find_all::<Solo>().len()));
    let _sim = Sim::with_level(level().actors(["peer"; 3].map(solo)));
    assert_eq!(take_trace(""), "3 3 3");
}

#[test]
fn actors_spawned_by_begin_play_or_a_timer_begin_once_inside_spawn() {
    once("a.begin", |world, me| {
        world.spawn(solo("b"));
        note("returned");
        world.after(FRAME, me, Ping);
    });
    once("a.ping", |world, _| {
        world.spawn(solo("c"));
        note("returned");
    });
    let mut sim = Sim::with_level(level().actor(solo("a")).actor(solo("z")));
    sim.step(FRAME);
    sim.step(FRAME);
    assert_eq!(take_trace("begin"), "a b returned z c returned");
}

#[test]
fn a_spawned_actor_can_read_write_and_message_its_spawner() {
    let mut sim = Sim::new();
    let a = sim.spawn(solo("a").at(Vec2::X));
    once("b.begin", move |world, _| {
        world[a].transform.position.y = world[a].transform.position.x + 1.0;
        world.send(a, Ping);
    });
    once("a.tick", move |world, _| {
        world.spawn(solo("b"));
        note(world[a].transform.position.y);
    });
    assert_eq!(sim.frame("tick begin ping"), "a.tick b.begin a.ping 2");
}

#[test]
fn destroy_skips_the_starting_stages_that_remain() {
    for (hook_key, expected) in [
        ("a.created", "a.created a.destroyed"),
        ("a.initialized", "a.created a.initialized a.destroyed"),
        ("a.begin", "a.created a.initialized a.begin a.end a.destroyed"),
    ] {
        let mut sim = Sim::new();
        once(hook_key, |world, me| world.destroy(me));
        sim.add("a");
        sim.step(FRAME);
        assert_eq!(take_trace(&format!("{STARTING} {ENDING} tick")), expected);
    }
}

#[test]
fn a_component_that_destroys_its_actor_keeps_later_ones_from_beginning() {
    once("a1.begin", |world, me| world.destroy(me));
    let mut sim = Sim::with_level(level().actor(trio("a")));
    sim.step(FRAME);
    assert_eq!(take_trace("begin enabled end"), "a.begin a1.begin a1.end a.end");
}

#[test]
fn a_component_attached_while_its_actor_starts_goes_through_each_stage_once() {
    for stage in STARTING.split(' ') {
        let mut sim = Sim::new();
        once(&format!("a.{stage}"), |world, me| _ = world.attach(me, part("x")).unwrap());
        clear_trace();
        sim.add_trio("a");
        let trace = take_trace(STARTING);
        let own: Vec<_> = trace.split(' ').filter_map(|call| call.strip_prefix("x.")).collect();
        assert_eq!(own.join(" "), STARTING, "attached in `{stage}`");
        assert!(trace.find("a2.begin") < trace.find("x.begin"), "{trace}");
    }
}

#[test]
fn what_is_spawned_in_a_frame_first_ticks_in_the_next() {
    for hook_key in ["pilot.tick", "a.fixed", "a.tick", "a.ping", "mode.tick"] {
        let mut sim = Sim::with_level(level().mode(rules("mode")).actor(pilot("pilot")));
        let a = sim.add("a");
        sim.after(0.0, a, Ping);
        once(hook_key, |world, _| {
            let late = world.spawn(solo("late"));
            world.set_tick_group(late, TickGroup::PostUpdateWork);
            world.spawn(solo("new"));
            world.spawn(pilot("new"));
        });
        let calls = || ["new.fixed", "new.tick", "late.fixed", "late.tick"].map(call_count);
        clear_trace();
        sim.step(2.0 * FRAME);
        assert_eq!(calls(), [0; 4], "spawned in `{hook_key}`");
        sim.step(FRAME);
        assert_eq!(calls(), [2, 2, 1, 1], "spawned in `{hook_key}`");
    }
}

#[test]
fn a_deferred_actor_resolves_but_is_not_listed_and_runs_no_hook() {
    let mut sim = Sim::new();
    let a = sim.spawn_deferred(trio("a").tagged("t").with(sensor()));
    sim.send(a, Ping);
    sim.broadcast(Ping);
    assert_eq!(take_trace(&format!("{STARTING} ping")), "");
    assert_eq!((sim.status(a), sim[a].name.as_str()), (Status::Deferred, "a"));
    assert_eq!([sim.actors(), sim.tagged("t"), sim.colliding()], [[]; 3] as [[ActorId; 0]; 3]);
    assert_eq!((sim.find::<Trio>(), sim.each::<Part>().count()), (None, 0));
    assert_eq!(sim.drawn(), "");
}

#[test]
fn finishing_starts_a_deferred_actor_once_and_fixes_its_order() {
    let mut sim = Sim::new();
    let [a, b] = ["a", "b"].map(|name| sim.spawn_deferred(solo(name)).id());
    let c = sim.add("c");
    let finish = |id| move |world: &mut World| world.finish_spawning(id);
    assert_eq!(sim.during(STARTING, finish(b)), "b.created b.initialized b.begin b.enabled");
    assert_eq!(sim.during(STARTING, finish(b)), "");
    sim.finish_spawning(a);
    assert_eq!(sim.actors(), [c, b, a]);
    assert_eq!(sim.frame("tick"), "c b a");
}

#[test]
fn two_deferred_actors_can_be_linked_before_either_starts() {
    let mut sim = Sim::with_level(level().actor(Bare::default().tagged("goal")));
    let decoy = sim.spawn(Scout::default());
    let [a, b] = [(); 2].map(|()| sim.spawn_deferred(Scout::default()));
    (sim[a].peer, sim[b].peer) = (Some(b), Some(a));
    sim.finish_spawning(a);
    sim.finish_spawning(b);
    assert_eq!([sim[a].peer, sim[b].peer, sim[decoy].peer], [Some(b), Some(a), None]);
}

#[test]
fn an_unfinished_actor_is_dropped_and_reported_at_the_end_of_the_frame() {
    let mut sim = Sim::new();
    let a = sim.spawn_deferred(trio("a"));
    let error = sim.step_error();
    assert_error(&error, ErrorKind::Unfinished, &["Trio"]);
    assert_eq!((error.actor(), sim.status(a)), (Some(a.id()), Status::Gone));
    assert_eq!(take_trace(&format!("{STARTING} {ENDING} tick")), "");
}

#[test]
fn an_actor_deferred_between_steps_may_be_finished_in_the_next_frame() {
    let mut sim = Sim::with_level(level().mode(rules("mode")));
    let a = sim.spawn_deferred(solo("a"));
    once("mode.tick", move |world, _| world.finish_spawning(a));
    assert_eq!([sim.frame("tick"), sim.frame("tick")], ["mode", "a mode"]);
}

#[test]
fn find_takes_matches_in_spawn_order_and_never_the_actor_itself() {
    let sim = Sim::with_level(level().actors([(); 3].map(|()| Scout::default())));
    let [a, b, c] = sim.find_all::<Scout>()[..] else { panic!("three scouts") };
    assert_eq!((sim[a].peer, sim[a].goal, sim[a].absent), (Some(b), b.id(), None));
    assert_eq!((sim[c].peer, sim[c].goal), (Some(a), a.id()));
    assert_eq!(sim[b].peers, [a, c]);
    assert_eq!(sim[b].goals, [a, c]);
}

#[test]
fn find_leaves_a_field_that_was_set() {
    let mut sim = Sim::new();
    let [_, chosen] = ["a", "b"].map(|name| sim.spawn(solo(name)));
    let seeker = sim.spawn(Seeker { prey: chosen, ..Seeker::default() });
    assert_eq!(sim[seeker].prey, chosen);
}

#[test]
fn a_required_find_without_a_match_is_reported_and_play_begins_anyway() {
    let mut sim = Sim::new();
    let seeker = sim.spawn(Seeker::default());
    assert_eq!(take_trace(""), "created:false initialized:false begin:false");
    let error = sim.step_error();
    assert_error(&error, ErrorKind::NotFound, &["Seeker", "prey", "Solo"]);
    assert_eq!(error.actor(), Some(seeker.id()));
}

#[test]
fn a_first_level_with_an_unmatched_find_does_not_build() {
    let error = Game::new(level().actor(Scout::default())).unwrap_err();
    assert_error(&error, ErrorKind::NotFound, &["Scout", "goal"]);
}

#[test]
fn a_spawn_from_any_stage_of_a_level_starts_in_full_and_once_before_it_returns() {
    for stage in STARTING.split(' ') {
        once(&format!("a.{stage}"), |world, _| {
            clear_trace();
            world.spawn(solo("b").with(part("x")));
            assert_eq!(
                take_trace(STARTING),
                "b.created x.created b.initialized x.initialized b.begin x.begin b.enabled x.enabled"
            );
        });
        let mut sim = Sim::with_level(level().actors(["a", "z"].map(solo)));
        sim.step(FRAME);
        let later = take_trace(STARTING);
        assert!(!later.contains("b.") && !later.contains("x."), "after `{stage}`: {later}");
    }
}

#[test]
fn a_level_fills_every_find_after_the_last_created_and_before_the_first_initialized() {
    once("last.created", |world, me| world.add_tag(me, "goal"));
    once("first.initialized", |world, _| {
        let (_, scout) = world.iter::<Scout>().next().unwrap();
        assert_eq!(world.get::<Solo>(scout.goal).unwrap().name, "last");
    });
    let _sim =
        Sim::with_level(level().actor(solo("first")).actor(Scout::default()).actor(solo("last")));
}

#[test]
fn find_leaves_a_list_or_a_tagged_field_that_was_set() {
    let mut sim = Sim::with_level(level().actors([(); 2].map(|()| Scout::default())));
    let chosen = sim.find_all::<Scout>()[1];
    let scout = sim.spawn(Scout { peers: vec![chosen], goal: chosen.id(), ..Scout::default() });
    assert_eq!((&sim[scout].peers, sim[scout].goal), (&vec![chosen], chosen.id()));
    assert_eq!(sim[scout].goals.len(), 2);
}
