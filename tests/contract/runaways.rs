//! Hooks that trigger themselves without end. Each test runs on a 2 MiB stack, to check that the runtime's depth limit
//! is reached before the stack overflows.

use crate::support::*;

fn on_a_small_stack(test: impl FnOnce(&mut Sim) + Send + 'static) {
    let thread = std::thread::Builder::new().stack_size(2 << 20);
    thread.spawn(|| test(&mut Sim::new())).unwrap().join().unwrap();
}

/// Checks that `trigger` causes a `Runaway` error that mentions `names`, and that the game still steps afterwards.
fn assert_runaway_is_stopped(
    names: &'static [&str],
    trigger: impl FnOnce(&mut Sim) + Send + 'static,
) {
    on_a_small_stack(move |sim| {
        trigger(sim);
        assert_error(&sim.step_error(), ErrorKind::Runaway, names);
        sim.add("bystander");
        clear_trace();
        sim.step(FRAME);
        assert_eq!(call_count("bystander.tick"), 1);
    });
}

/// When it ends, it spawns `heirs` copies of itself and destroys them, so the flush never runs out of actors.
#[derive(Actor, Clone, Default)]
struct Phoenix {
    transform: Transform,
    heirs: u32,
}

#[behavior]
impl Phoenix {
    fn end_play(this: &mut Live<Self>) {
        for _ in 0..this.heirs {
            let heir = this.world.spawn(this.clone());
            this.world.destroy(heir);
        }
    }
}

/// When it ends, it destroys the next actor in a finite chain.
#[derive(Actor, Default)]
struct Domino {
    transform: Transform,
    next: Handle<Domino>,
}

#[behavior]
impl Domino {
    fn end_play(this: &mut Live<Self>) {
        this.world.destroy(this.next);
    }
}

#[test]
fn spawns_in_begin_play_are_cut_short_even_if_they_fan_out() {
    for width in [1, 3] {
        assert_runaway_is_stopped(&["Solo"], move |sim| {
            on("a.begin", move |world, _| (0..width).for_each(|_| _ = world.spawn(solo("a"))));
            sim.add("a");
        });
    }
}

#[test]
fn deferred_spawns_in_begin_play_are_cut_short() {
    assert_runaway_is_stopped(&["Solo"], |sim| {
        on("a.begin", |world, _| {
            let next = world.spawn_deferred(solo("a"));
            world.finish_spawning(next);
        });
        sim.add("a");
    });
}

#[test]
fn a_sublevel_that_streams_itself_in_is_cut_short_and_its_actor_is_named() {
    assert_runaway_is_stopped(&["Solo"], |sim| {
        on("a.begin", |world, _| _ = world.stream_in(level().actor(solo("a"))));
        sim.add("a");
    });
}

#[test]
fn a_message_that_bounces_is_cut_short() {
    assert_runaway_is_stopped(&["Ping", "Say", "Solo", "Trio"], |sim| {
        let (a, (b, _)) = (sim.add("a"), sim.add_trio("b"));
        on("a.ping", move |world, _| world.send(b, Say(0)));
        on("b2.say", move |world, _| world.send(a, Ping));
        sim.after(0.0, a, Ping);
    });
}

#[test]
fn a_message_that_fans_out_is_cut_short() {
    assert_runaway_is_stopped(&["Ping", "Solo"], |sim| {
        on("a.ping", |world, me| (0..3).for_each(|_| world.send(me, Ping)));
        let a = sim.add("a");
        sim.send(a, Ping);
    });
}

#[test]
fn a_broadcast_that_every_handler_repeats_is_cut_short() {
    assert_runaway_is_stopped(&["Ping"], |sim| {
        on("a.ping", |world, _| world.broadcast(Ping));
        sim.add_all(["a"; 5]);
        sim.broadcast(Ping);
    });
}

#[test]
fn attachments_in_begin_play_are_cut_short_during_and_after_a_spawn() {
    for is_spawning in [false, true] {
        assert_runaway_is_stopped(&["Part"], move |sim| {
            on("x.begin", |world, me| (0..2).for_each(|_| _ = world.attach(me, part("x"))));
            if is_spawning {
                sim.spawn(Bare::default().with(part("x")));
            } else {
                let a = sim.add("a");
                sim.add_part(a, "x");
            }
        });
    }
}

#[test]
fn a_switch_that_handlers_keep_toggling_is_cut_short() {
    assert_runaway_is_stopped(&["Solo"], |sim| {
        on("a.enabled", |world, me| world.set_active(me, false));
        on("a.disabled", |world, me| world.set_active(me, true));
        sim.add("a");
    });
}

#[test]
fn a_parent_that_a_handler_keeps_changing_is_cut_short() {
    assert_runaway_is_stopped(&["Solo"], |sim| {
        let [a, parent] = sim.add_all(["a", "parent"]);
        on("a.parent", move |world, me| match world.parent(me) {
            Some(_) => world.clear_parent(me),
            None => _ = world.set_parent(me, parent),
        });
        sim.set_parent(a, parent).unwrap();
    });
}

#[test]
fn a_pawn_that_keeps_changing_hands_is_cut_short() {
    assert_runaway_is_stopped(&["Solo", "ossessed"], |sim| {
        let (p, a) = (sim.spawn(pilot("p")), sim.add("a"));
        on("a.possessed", move |world, _| world.unpossess(p));
        on("a.unpossessed", move |world, me| world.possess(p, me));
        sim.possess(p, a);
    });
}

#[test]
fn a_flush_that_never_drains_is_cut_short_even_if_it_grows() {
    for heirs in [1, 2] {
        assert_runaway_is_stopped(&["Phoenix"], move |sim| {
            let first = sim.spawn(Phoenix { heirs, ..Phoenix::default() });
            sim.destroy(first);
        });
    }
}

#[test]
fn a_repeater_of_less_than_ten_microseconds_is_refused() {
    for period in [1e-9, 9e-6] {
        assert_runaway_is_stopped(&["Ping", "Solo"], move |sim| {
            let a = sim.add("a");
            sim.every(period, a, Ping);
        });
    }
}

#[test]
fn a_repeater_does_not_hang_an_enormous_frame() {
    on_a_small_stack(|sim| {
        let a = sim.spawn(Bare::default());
        sim.every(0.001, a, Ping);
        assert_error(&sim.game.step(1e8).unwrap_err(), ErrorKind::Runaway, &["Ping", "Bare"]);
        sim.step(FRAME);
    });
}

#[test]
fn a_level_that_reopens_itself_does_so_once_a_frame() {
    on_a_small_stack(|sim| {
        on("a.begin", |world, _| world.open(level().actor(solo("a"))));
        sim.add("a");
        assert_eq!([sim.frame("begin"), sim.frame("begin")], ["a"; 2]);
    });
}

#[test]
fn past_the_depth_limit_nothing_nested_happens_until_the_outermost_call_returns() {
    on_a_small_stack(|sim| {
        let [a, b] = sim.add_all(["a", "b"]);
        on("a.ping", move |world, me| {
            world.send(me, Ping);
            world.send(b, Ping);
            let refused = world.spawn(solo("c"));
            assert_eq!(world.status(refused), Status::Gone);
        });
        sim.send(a, Ping);
        assert_eq!(["a.ping", "b.ping", "c.created"].map(call_count), [256, 0, 0]);
        assert_eq!(sim.during("ping", |world| world.send(b, Ping)), "b");
        assert_eq!(sim.step_error().all().len(), 1);
    });
}

#[test]
fn spawns_and_messages_may_nest_200_deep() {
    on_a_small_stack(|sim| {
        on("a.begin", |world, _| _ = (call_count("a.begin") < 200).then(|| world.spawn(solo("a"))));
        on("a.ping", |world, me| _ = (call_count("a.ping") < 200).then(|| world.send(me, Ping)));
        let a = sim.add("a");
        sim.send(a, Ping);
        assert_eq!(["a.enabled", "a.ping"].map(call_count), [200; 2]);
        sim.step(FRAME);
    });
}

#[test]
fn a_long_chain_reaction_of_endings_is_no_runaway() {
    on_a_small_stack(|sim| {
        let stand = |next, _| sim.spawn(Domino { next, ..Domino::default() });
        let first = (0..150_000).fold(Handle::default(), stand);
        sim.destroy(first);
        sim.step(FRAME);
        assert!(sim.actors().is_empty());
    });
}

/// Makes each component `x` attach another `x` in `hook`, and checks that the step ends before `FOR_EVER` calls. That
/// cap makes an endless loop fail the test instead of hanging it.
fn assert_recursive_attachment_ends(hook: &'static str, trigger: fn(&mut Sim, ActorId)) {
    const FOR_EVER: usize = 1500;
    on_a_small_stack(move |sim| {
        let hook_key = format!("x.{hook}");
        let a = sim.spawn(Bare::default().with(part("x"))).id();
        sim.add("later");
        on(&hook_key, |world, me| {
            if world.components::<Part>(me).count() < FOR_EVER {
                _ = world.attach(me, part("x"));
                world.transform_mut(me).unwrap().position.x += 1.0;
            }
        });
        trigger(sim, a);
        let outcome = sim.game.step(FRAME);
        assert!(outcome.is_ok() || outcome.is_err_and(|error| error.kind() == ErrorKind::Runaway));
        assert!(
            (1..FOR_EVER).contains(&call_count(&hook_key)),
            "`{hook_key}` ran {} times",
            call_count(&hook_key)
        );
    });
}

#[test]
fn attachments_made_on_a_level_change_do_not_go_on_for_ever() {
    assert_recursive_attachment_ends("level", |sim, a| {
        sim.set_persistent(a, true);
        sim.open(level());
    });
}

#[test]
fn attachments_made_on_a_transform_change_do_not_go_on_for_ever() {
    assert_recursive_attachment_ends("moved", |sim, a| {
        sim.transform_mut(a).unwrap().position.x = 1.0
    });
}

#[test]
fn attachments_made_on_a_tick_or_a_message_do_not_go_on_for_ever() {
    assert_recursive_attachment_ends("tick", |_, _| ());
    assert_recursive_attachment_ends("ping", |sim, a| sim.send(a, Ping));
    assert_recursive_attachment_ends("ping", |sim, _| sim.broadcast(Ping));
}

#[test]
fn a_watcher_that_replaces_what_it_watches_for_ever_is_cut_short() {
    assert_runaway_is_stopped(&["Bare"], |sim| {
        let replace = |world: &mut World, me| {
            let next = world.spawn_deferred(Bare::default());
            world.watch(next, me);
            world.destroy(next);
        };
        on("w.ended", replace);
        let watcher = sim.add("w");
        replace(sim, watcher);
    });
}
