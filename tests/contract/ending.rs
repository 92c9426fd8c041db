//! Destroying actors, and the flush in which they leave.

use crate::support::*;

#[test]
fn an_actor_that_destroys_itself_does_not_disturb_the_others() {
    let mut sim = Sim::with_level(level().actors(["a", "b", "c"].map(solo)));
    once("b.tick", |world, me| world.destroy(me));
    assert_eq!([sim.frame("tick"), sim.frame("tick")], ["a b c", "a c"]);
}

#[test]
fn an_actor_destroyed_before_its_turn_does_not_tick() {
    in_both_forms(|sim| {
        sim.spawn(solo("a"));
        let [b, _] = sim.add_all(["b", "c"]);
        once("a.tick", move |world, _| world.destroy(b));
        assert_eq!([sim.frame("tick"), sim.frame("tick")], ["a c"; 2]);
    });
}

#[test]
fn the_remaining_components_of_a_destroyed_actor_do_not_tick() {
    let mut sim = Sim::with_level(level().actor(trio("a")).actor(trio("b").with(part("x"))));
    once("a1.tick", |world, me| world.destroy(me));
    once("b.tick", |world, me| world.destroy(me));
    assert_eq!(sim.frame("tick"), "a a1 b");
}

#[test]
fn destroy_marks_descendants_and_spares_the_parent() {
    let mut sim = Sim::new();
    let [leaf, root, middle, twig] = sim.add_all(["leaf", "root", "middle", "twig"]);
    for (child, parent) in [(middle, root), (twig, middle), (leaf, twig)] {
        sim.set_parent(child, parent).unwrap();
    }
    sim.destroy(middle);
    assert_eq!([middle, twig, leaf].map(|id| sim.status(id)), [Status::Dying; 3]);
    assert!(sim.children(root).is_empty());
    assert_eq!(sim.frame("tick end"), "root.tick twig.end middle.end leaf.end");
}

#[test]
fn a_destroyed_actor_is_at_once_unseen_unheard_and_unlisted() {
    let mut sim = Sim::new();
    let a = sim.spawn(trio("a").tagged("t").with(sensor()));
    sim.spawn(Bare::default().at(vec2(8.0, 0.0)).with(sensor()));
    assert_eq!(sim.colliding(), [a]);
    sim.after(0.0, a, Ping);
    sim.destroy(a);
    assert!(!sim.is_alive(a) && !sim.actors().contains(&a.id()));
    assert!(sim.tagged("t").is_empty() && sim.colliding().is_empty());
    assert_eq!((sim.find::<Trio>(), sim.each::<Part>().count()), (None, 0));
    assert_eq!(sim.during("ping", |world| (world.send(a, Ping), world.broadcast(Ping))), "");
    assert_eq!([sim.drawn(), sim.frame("tick fixed ping overlap")], [""; 2]);
}

#[test]
fn a_destroyed_actor_can_be_read_by_id_until_it_leaves() {
    let mut sim = Sim::new();
    let a = sim.spawn(trio("a").tagged("t")).id();
    let reads = move |world: &World| {
        let (get, cast) = (world.get::<Trio>(a).is_some(), world.cast::<Trio>(a).is_some());
        [get, cast, world.has_tag(a, "t"), world.component::<Part>(a).is_some()]
    };
    sim.destroy(a);
    assert_eq!(reads(&sim), [true; 4]);
    once("a.destroyed", move |world, _| assert_eq!(reads(world), [true; 4]));
    sim.step(FRAME);
    assert_eq!((reads(&sim), sim.status(a)), ([false; 4], Status::Gone));
}

#[test]
fn a_second_destroy_does_nothing() {
    let mut sim = Sim::new();
    let a = sim.add("a");
    sim.destroy(a);
    sim.destroy(a);
    once("a.end", |world, me| world.destroy(me));
    assert_eq!([sim.frame(ENDING), sim.frame(ENDING)], ["a.disabled a.end a.destroyed", ""]);
}

#[test]
fn marked_actors_leave_in_reverse_spawn_order() {
    in_both_forms(|sim| {
        let [a, _, c, d] = sim.add_all(["a", "b", "c", "d"]);
        [a, d, c].into_iter().for_each(|id| sim.destroy(id));
        assert_eq!(sim.frame("end"), "d c a");
    });
}

#[test]
fn a_leaving_pawn_goes_through_every_step_in_order() {
    let mut sim = Sim::with_level(level().mode(rules("mode")));
    let (pilot, pawn) = (sim.spawn(pilot("p")).id(), sim.spawn(solo("a").with(sensor())).id());
    sim.add_part(pawn, "x");
    let other = sim.spawn(solo("other").with(sensor()));
    sim.possess(pilot, pawn);
    sim.watch(pawn, other);
    sim.step(FRAME);
    once("mode.tick", move |world, _| world.destroy(pawn));
    once("a.unpossessed", move |world, _| assert_eq!(world.pawn_of(pilot), None));
    once("other.ended", move |world, _| assert_eq!(world.status(pawn), Status::Gone));
    sim.step(FRAME);
    let (ended, died) = (values::<Ended>("other.ended")[0], values::<PawnDied>("mode.died")[0]);
    assert_eq!((ended.actor, ended.reason), (pawn, EndReason::Destroyed));
    assert_eq!((died.pawn, died.controller), (pawn, pilot));
    assert_eq!(
        take_trace("unpossessed parted disabled end destroyed ended died"),
        "a.unpossessed x.unpossessed other.parted x.disabled x.end x.destroyed \
         a.disabled a.end a.destroyed other.ended mode.died"
    );
}

#[test]
fn components_end_in_attachment_order_and_only_enabled_ones_are_told_disabled() {
    in_both_forms(|sim| {
        let (a, [a1, _]) = sim.add_trio("a");
        sim.add_part(a, "x");
        sim.set_enabled(a1, false);
        sim.destroy(a);
        assert_eq!(
            sim.frame(ENDING),
            "a1.end a1.destroyed a2.disabled a2.end a2.destroyed \
             x.disabled x.end x.destroyed a.disabled a.end a.destroyed"
        );
    });
}

#[test]
fn the_game_mode_hears_nothing_of_an_actor_that_was_not_possessed() {
    let mut sim = Sim::with_level(level().mode(rules("mode")));
    let (pilot, pawn) = (sim.spawn(pilot("p")), sim.add("a"));
    sim.possess(pilot, pawn);
    sim.unpossess(pilot);
    sim.destroy(pawn);
    assert_eq!(sim.frame("unpossessed end died"), "a.end");
}

#[test]
fn living_watchers_are_told_once_each() {
    in_both_forms(|sim| {
        let ([a, w, dead], (_, [_, t2])) = (sim.add_all(["a", "w", "dead"]), sim.add_trio("t"));
        sim.watch(a, t2);
        [w, dead, w].into_iter().for_each(|watcher| sim.watch(a, watcher));
        sim.destroy(a);
        sim.destroy(dead);
        assert_eq!(sim.frame("ended"), "w t2");
    });
}

#[test]
fn what_an_ending_destroys_forms_the_next_batch_of_the_same_flush() {
    let mut sim = Sim::new();
    let [a, b, c, d] = sim.add_all(["a", "b", "c", "d"]);
    once("c.end", move |world, _| [b, d].into_iter().for_each(|id| world.destroy(id)));
    sim.destroy(a);
    sim.destroy(c);
    assert_eq!(sim.frame("end"), "c a d b");
}

#[test]
fn an_actor_spawned_by_an_ending_lives_on() {
    let mut sim = Sim::new();
    let a = sim.add("a");
    once("a.end", |world, _| _ = world.spawn(solo("debris")));
    sim.destroy(a);
    assert_eq!([sim.frame("begin tick"), sim.frame("tick")], ["debris.begin", "debris"]);
}

#[test]
fn a_stale_handle_never_resolves_across_slot_reuse_and_level_changes() {
    let (mut sim, mut stale) = (Sim::new(), vec![Handle::default()]);
    for round in 0..300 {
        let fresh = sim.spawn(Bare::default());
        assert!(stale.iter().all(|&old| old != fresh && sim.get(old).is_none()));
        if round % 3 == 0 {
            sim.open(level())
        } else {
            sim.destroy(fresh)
        }
        sim.step(FRAME);
        stale.push(fresh);
    }
}

#[test]
fn every_begin_has_exactly_one_end_whatever_happens_between() {
    in_both_forms(|sim| {
        let mut ids = Vec::new();
        for n in 0..400 {
            ids.push(sim.add_trio(&format!("{n}_")).0);
            let [a, b] = [(); 2].map(|()| ids[sim.random(ids.len().saturating_sub(8)..ids.len())]);
            match sim.random(0..12) {
                0 | 1 => sim.destroy(a),
                2 | 3 => _ = sim.set_parent(a, b),
                4 | 5 => sim.set_active(a, n % 2 == 0),
                6 => sim.set_persistent(a, true),
                7 => sim.set_state(WorldState::Stopped),
                8 => sim.set_state(WorldState::Running),
                9 => sim.open(level()),
                _ => sim.step(FRAME),
            }
        }
        sim.quit();
        sim.step(FRAME);
        let trace = take_trace("begin end");
        let names = |hook| {
            let mut names: Vec<_> = trace.split(' ').filter_map(|c| c.strip_suffix(hook)).collect();
            names.sort_unstable();
            names
        };
        assert_eq!(names(".begin"), names(".end"));
        assert!(names(".begin").len() > 300 && names(".begin").windows(2).all(|w| w[0] != w[1]));
    });
}

#[test]
fn an_actor_destroyed_in_a_fixed_step_has_no_further_tick_of_either_kind() {
    let mut sim = Sim::with_level(level().actor(trio("a")).actor(solo("b")));
    once("a1.fixed", |world, me| world.destroy(me));
    sim.step(2.0 * FRAME);
    assert_eq!(take_trace("fixed tick"), "a.fixed a1.fixed b.fixed b.fixed b.tick");
}
