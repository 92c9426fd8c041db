//! Every call, given a handle to an actor that has left.

use crate::support::*;

/// Returns a world, an actor `new` that reuses the slot of one that left, and two handles that must not resolve: the
/// old actor's and the default.
fn with_stale_handles() -> (Sim, ActorId, [Handle<Trio>; 2]) {
    let mut sim = Sim::new();
    let old = sim.spawn(trio("old").tagged("t"));
    sim.destroy(old);
    sim.step(FRAME);
    let new = sim.spawn(trio("new").tagged("t").with(sensor())).id();
    (sim, new, [old, Handle::default()])
}

#[test]
fn every_question_about_a_stale_handle_gets_an_empty_answer() {
    let (mut sim, new, stale) = with_stale_handles();
    for id in stale {
        let (w, part) = (&mut *sim, id.component(Trio::COMPONENTS.parts[0]));
        assert_eq!(w.status(id), Status::Gone);
        assert!(w.get(id).is_none() && w.get_mut(id).is_none() && w.live(id).is_none());
        assert!(w.get(part).is_none() && w.get_mut(part).is_none() && w.live(part).is_none());
        assert!(w.get_pair_mut::<Trio, Trio>(id, new).is_none() && w.cast::<Trio>(id).is_none());
        assert!(w.component::<Part>(id).is_none() && w.component_mut::<Part>(id).is_none());
        assert!(w.components::<Part>(id).next().is_none() && w.tags(id).next().is_none());
        assert!(w.component_ids(id).next().is_none());
        assert!(w.transform(id).is_none() && w.transform_mut(id).is_none());
        assert!(w.world_transform(id).is_none() && w.world_transform(part).is_none());
        assert!(w.bounds(id).is_none() && w.bounds(part).is_none() && w.type_name(id).is_none());
        assert!(w.children(id).is_empty() && w.overlapping(id).is_empty());
        assert!(w.tick_group(id).is_none() && w.tick_interval(part).is_none());
        assert_eq!([w.parent(id), w.pawn_of(id), w.controller_of(id)], [None; 3]);
        assert_eq!([w.is_alive(id), w.has_begun_play(id), w.has_tag(id, "t")], [false; 3]);
        assert_eq!([w.is_active(id), w.is_active_self(id), w.is_enabled(part)], [false; 3]);
        assert_eq!([w.is_tick_enabled(id), w.is_persistent(id)], [false; 2]);
        assert_eq!([w.ticks_when_paused(id), w.always_runs(id)], [false; 2]);
        assert_eq!(w.query(&sensor(), Vec2::ZERO, Filter::all().ignore(id)), [new]);
    }
}

#[test]
fn every_command_about_a_stale_handle_does_nothing() {
    let (mut sim, new, stale) = with_stale_handles();
    let pilot = sim.spawn(pilot("p"));
    sim.possess(pilot, new);
    for id in stale {
        let part = id.component(Trio::COMPONENTS.parts[0]);
        clear_trace();
        sim.finish_spawning(id);
        sim.destroy(id);
        sim.watch(id, new);
        sim.watch(new, id);
        sim.clear_parent(id);
        sim.add_tag(id, "u");
        sim.grant_tag(id, "u");
        sim.remove_tag(id, "t");
        sim.revoke_tag(id, "t");
        sim.set_tick_enabled(id, false);
        sim.set_enabled(part, false);
        sim.set_active(id, false);
        sim.set_persistent(id, true);
        sim.set_always_run(id, true);
        sim.set_tick_when_paused(id, true);
        sim.set_tick_group(part, TickGroup::PostPhysics);
        sim.set_tick_interval(id, 9.0);
        sim.clear_tick_after(id, new);
        sim.send(id, Ping);
        sim.send(part, Ping);
        sim.after(0.0, id, Ping);
        sim.every(0.0, part, Ping);
        sim.possess(pilot, id);
        sim.possess(id, new);
        sim.unpossess(id);
        sim.stream_out(SublevelId::default());
        sim.camera_mut().target = Some(id.into());
        sim.step(FRAME);
        assert_eq!(
            take_trace("tick ping ended disabled unpossessed"),
            "p.tick new.tick new1.tick new2.tick"
        );
        assert_eq!((sim.tagged("t"), sim.tagged("u")), (vec![new], vec![]));
    }
}

#[test]
fn every_call_that_can_fail_refuses_a_stale_handle() {
    let (mut sim, new, stale) = with_stale_handles();
    for id in stale {
        let results = [
            sim.attach(id, part("x")).map(drop),
            sim.detach(id.component(Trio::COMPONENTS.parts[0])),
            sim.set_parent(id, new),
            sim.set_parent(new, id),
            sim.tick_after(id, new),
            sim.tick_after(new, id),
        ];
        assert_eq!(results.map(|result| result.unwrap_err().kind()), [ErrorKind::Stale; 6]);
        sim.spawn(Bare::default().child_of(id));
        assert_eq!(sim.step_error().kind(), ErrorKind::Stale);
    }
}

#[test]
fn indexing_by_a_stale_handle_panics_and_names_the_type() {
    let (mut sim, _, stale) = with_stale_handles();
    for id in stale {
        assert!(panic_message(|| sim[id].name.len()).contains("`Trio`"));
        let part = id.component(Trio::COMPONENTS.parts[0]);
        assert!(panic_message(|| sim[part].name.clear()).contains("`Part`"));
    }
}
