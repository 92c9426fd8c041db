//! Messages, possession, events, tags, resources and random numbers.

use crate::support::*;

const POSSESSION: &str = "possessed unpossessed";

#[derive(Actor, Default)]
#[actor(tags("unit.infantry"), name = "Grunt")]
struct Soldier {
    transform: Transform,
}

#[derive(Resource)]
struct Score(u32);

#[test]
fn send_reaches_an_actor_and_then_its_components_or_one_component() {
    in_both_forms(|sim| {
        let ((a, [_, a2]), _) = (sim.add_trio("a"), sim.add("b"));
        assert_eq!(sim.during("ping say", |world| world.send(a2, Ping)), "a2.ping");
        sim.send(a, Say(3));
        assert_eq!(["a.say", "a2.say"].map(values::<Say>), [[Say(3)], [Say(3)]]);
        assert_eq!(take_trace("ping say"), "a.say a1.say a2.say");
    });
}

#[test]
fn a_message_that_nobody_handles_is_no_error() {
    let mut sim = Sim::new();
    let a = sim.spawn(Bare::default());
    sim.send(a, Ping);
    sim.broadcast(Ping);
    assert!(sim.game.step(FRAME).is_ok());
}

#[test]
fn a_handler_may_send_back_to_its_sender() {
    let mut sim = Sim::new();
    let [a, b] = sim.add_all(["a", "b"]);
    once("a.ping", move |world, _| {
        world.send(b, Ping);
        note("returned");
    });
    once("b.ping", move |world, _| world.send(a, Ping));
    assert_eq!(sim.during("ping", |world| world.send(a, Ping)), "a b a returned");
}

#[test]
fn a_message_stops_where_a_handler_destroys_the_actor() {
    let mut sim = Sim::new();
    let a = sim.spawn(trio("a").with(part("x")));
    once("a1.ping", |world, me| world.destroy(me));
    assert_eq!(sim.during("ping", |world| world.send(a, Ping)), "a a1");
}

#[test]
fn broadcast_goes_in_tick_order() {
    in_both_forms(|sim| {
        sim.open(level().mode(rules("mode")));
        sim.step(FRAME);
        let ([late, follower], (_, [t1, _])) = (sim.add_all(["late", "f"]), sim.add_trio("t"));
        let [leader, _] = sim.add_all(["leader", "z"]);
        sim.spawn(pilot("p"));
        sim.set_tick_group(late, TickGroup::PostPhysics);
        sim.set_tick_group(t1, TickGroup::DuringPhysics);
        sim.tick_after(follower, leader).unwrap();
        let heard = sim.during("ping", |world| world.broadcast(Ping));
        assert_eq!([heard, sim.frame("tick")], ["p t t2 leader f z t1 late mode"; 2]);
    });
}

#[test]
fn broadcast_skips_what_its_handlers_destroy_or_spawn() {
    let mut sim = Sim::new();
    let [_, b, _] = sim.add_all(["a", "b", "c"]);
    once("a.ping", move |world, _| {
        world.destroy(b);
        world.spawn(solo("new"));
    });
    assert_eq!(sim.during("ping", |world| world.broadcast(Ping)), "a c");
}

#[test]
fn possession_changes_the_links_and_then_tells_the_old_pawn_and_the_new() {
    let mut sim = Sim::new();
    let (p, [old, new]) = (sim.spawn(pilot("p")).id(), sim.add_all(["old", "new"]));
    assert_eq!(sim.during(POSSESSION, |world| world.possess(p, old)), "old.possessed");
    once("old.unpossessed", move |world, _| {
        assert_eq!(world.pawn_of(p), Some(new));
        assert_eq!([world.controller_of(old), world.controller_of(new)], [None, Some(p)]);
    });
    sim.possess(p, new);
    sim.possess(p, new);
    assert_eq!(take_trace(POSSESSION), "old.unpossessed new.possessed");
}

#[test]
fn taking_the_pawn_of_another_controller_releases_it_first() {
    in_both_forms(|sim| {
        let ([p, q], pawn) = (["p", "q"].map(|name| sim.spawn(pilot(name)).id()), sim.add("a"));
        sim.possess(p, pawn);
        clear_trace();
        sim.possess(q, pawn);
        assert_eq!(values::<Unpossessed>("a.unpossessed")[0].controller, p);
        assert_eq!(values::<Possessed>("a.possessed")[0].controller, q);
        assert_eq!(take_trace(POSSESSION), "a.unpossessed a.possessed");
        assert_eq!([sim.pawn_of(p), sim.pawn_of(q)], [None, Some(pawn)]);
    });
}

#[test]
fn a_pawn_is_released_by_unpossess_or_when_its_controller_leaves() {
    let mut sim = Sim::with_level(level().mode(rules("mode")));
    let (p, pawn) = (sim.spawn(pilot("p")), sim.add("a"));
    sim.possess(p, pawn);
    assert_eq!(sim.during("unpossessed", |world| [(); 2].map(|()| world.unpossess(p))), "a");
    sim.possess(p, pawn);
    sim.destroy(p);
    assert_eq!(sim.frame("unpossessed died"), "a.unpossessed");
    assert_eq!((sim.controller_of(pawn), sim.is_alive(pawn)), (None, true));
}

#[test]
fn only_a_controller_can_possess() {
    let mut sim = Sim::new();
    let [a, b] = sim.add_all(["a", "b"]);
    sim.possess(a, b);
    assert_error(&sim.step_error(), ErrorKind::InvalidArgument, &["Solo", "controller"]);
    assert_eq!(sim.pawn_of(a), None);
}

#[test]
fn a_step_shows_the_events_since_the_step_before_in_order() {
    let mut sim = Sim::with_level(level().actors(["a", "b"].map(solo)));
    sim.emit(1_u32);
    once("b.tick", |world, _| world.emit(3_u32));
    once("a.tick", |world, _| (world.emit(2_u32), world.emit("other")).0);
    sim.step(FRAME);
    sim.emit(4_u32);
    assert!(sim.game.events::<u32>().eq(&[1, 2, 3]) && sim.game.events::<&str>().eq(&["other"]));
    for expected in [&[4][..], &[]] {
        sim.step(FRAME);
        assert!(sim.game.events::<u32>().eq(expected));
    }
}

#[test]
fn spawning_and_leaving_are_events() {
    let mut sim = Sim::with_level(level().actor(Soldier::default()));
    let (soldier, brief) = (sim.actors()[0], sim.add("brief"));
    sim.destroy(brief);
    sim.open(level());
    sim.step(FRAME);
    let spawned = sim.game.events::<ActorSpawned>().map(|event| (event.actor, event.type_name));
    assert_eq!(spawned.collect::<Vec<_>>(), [(soldier, "Grunt"), (brief, "Solo")]);
    let left: Vec<_> = sim.game.events::<ActorDestroyed>().map(|e| (e.actor, e.reason)).collect();
    assert_eq!(left, [(brief, EndReason::Destroyed), (soldier, EndReason::LevelClosed)]);
}

#[test]
fn a_tag_matches_its_ancestor_paths() {
    let mut sim = Sim::new();
    let tank = sim.spawn(Bare::default().tagged("unit.tank").tagged("unit.heavy")).id();
    let soldier = sim.spawn(Soldier::default()).id();
    sim.spawn(Bare::default().tagged("unitary"));
    assert_eq!(sim.tagged("unit"), [tank, soldier]);
    assert_eq!(sim.tagged("unit.infantry"), [soldier]);
    for tag in ["uni", "unit.inf", "infantry", "unit.infantry.elite"] {
        assert!(!sim.has_tag(soldier, tag) && sim.tagged(tag).is_empty(), "{tag}");
    }
}

#[test]
fn a_declared_tag_can_be_removed_from_one_actor() {
    let mut sim = Sim::new();
    let [a, b] = [(); 2].map(|()| sim.spawn(Soldier::default()));
    sim.add_tag(a, "unit.infantry");
    sim.remove_tag(a, "unit.infantry");
    assert_eq!(sim.tagged("unit"), [b]);
}

#[test]
fn a_tag_is_there_while_it_is_owned_or_granted() {
    type Change = fn(&mut World, ActorId, &str);
    let [add, remove, grant, revoke]: [Change; 4] = [
        |world, id, tag| world.add_tag(id, tag),
        |world, id, tag| world.remove_tag(id, tag),
        |world, id, tag| world.grant_tag(id, tag),
        |world, id, tag| world.revoke_tag(id, tag),
    ];
    let mut sim = Sim::new();
    let a = sim.add("a");
    let counted = [(revoke, false), (grant, true), (grant, true), (revoke, true), (revoke, false)];
    let owned = [(add, true), (revoke, true), (grant, true), (remove, true), (revoke, false)];
    for (change, is_there) in counted.into_iter().chain(owned) {
        change(&mut sim, a, "state.stunned");
        assert_eq!([sim.has_tag(a, "state"), sim.tagged("state") == [a]], [is_there; 2]);
    }
}

#[test]
fn a_resource_is_there_before_the_first_hook_and_outlives_levels() {
    on("a.created", |world, _| world.resource_mut::<Score>().0 += 1);
    let mut sim = Sim::with_builder(Game::builder().resource(Score(10)), level().actor(solo("a")));
    sim.open(level().actor(solo("a")));
    sim.step(FRAME);
    assert_eq!(sim.resource::<Score>().0, 12);
    sim.insert_resource(Score(0));
    assert_eq!(sim.try_resource::<Score>().unwrap().0, 0);
}

#[test]
fn a_missing_resource_is_none_or_a_panic_that_names_it() {
    let mut sim = Sim::new();
    assert!(sim.try_resource::<Score>().is_none());
    assert!(panic_message(|| sim.resource::<Score>().0).contains("Score"));
    assert!(panic_message(|| sim.resource_mut::<Score>().0).contains("Score"));
}

#[test]
fn random_numbers_depend_only_on_the_seed() {
    let rolls = |seed| {
        let mut sim = Sim::with_builder(Game::builder().seed(seed), level());
        [(); 8].map(|()| (sim.random(0..1000), sim.rng().next_u64()))
    };
    assert_eq!(rolls(1), rolls(1));
    assert_ne!(rolls(1), rolls(2));
}

#[test]
fn random_numbers_cover_their_range_and_exclude_its_end() {
    let mut sim = Sim::new();
    let seen: std::collections::BTreeSet<i32> = (0..200).map(|_| sim.random(-2..3)).collect();
    assert!(seen.into_iter().eq(-2..3));
    assert!((0..200).all(|_| (1.0..1.5).contains(&sim.random(1.0_f32..1.5))));
}

#[test]
fn a_controller_that_trades_its_pawn_for_anothers_releases_both_before_it_possesses() {
    let mut sim = Sim::new();
    let ([p, q], [a, b]) =
        (["p", "q"].map(|name| sim.spawn(pilot(name)).id()), sim.add_all(["a", "b"]));
    sim.possess(p, a);
    sim.possess(q, b);
    once("b.unpossessed", move |world, _| {
        assert_eq!([world.pawn_of(p), world.pawn_of(q)], [Some(b), None]);
        assert_eq!([world.controller_of(a), world.controller_of(b)], [None, Some(p)]);
    });
    let told = sim.during(POSSESSION, |world| world.possess(p, b));
    assert_eq!(told, "b.unpossessed a.unpossessed b.possessed");
}
