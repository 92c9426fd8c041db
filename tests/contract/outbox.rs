//! `Outbox`: what a hook puts in it happens as if a `this` hook had ended with those calls.

use actor_core::{Outbox, Target};

use crate::support::*;

/// Notes its name and ticks, and does whatever its `plan` says.
#[component]
#[derive(Clone)]
struct Agent {
    name: String,
    plan: fn(&mut Outbox) -> Result<(), &'static str>,
}

#[behavior]
impl Agent {
    fn tick(&self, out: &mut Outbox) -> Result<(), &'static str> {
        note(&self.name);
        (self.plan)(out)
    }

    fn on_say(&self, Say(number): Say) {
        note(format!("{}<{number}", self.name));
    }
}

fn agent(name: impl ToString, plan: fn(&mut Outbox) -> Result<(), &'static str>) -> Agent {
    Agent { name: name.to_string(), plan }
}

fn idle(name: impl ToString) -> Agent {
    agent(name, |_| Ok(()))
}

#[derive(Actor)]
struct Pair {
    transform: Transform,
    #[component]
    first: Agent,
    #[component]
    second: Agent,
}

/// Runs `test` with agents as fields, and then as attached components. It gets a function that spawns two on one actor.
fn as_fields_and_attached(test: impl Fn(&mut Sim, fn(&mut World, Agent, Agent) -> ActorId)) {
    test(&mut Sim::new(), |world, first, second| {
        world.spawn(Pair { transform: Transform::IDENTITY, first, second }).id()
    });
    test(&mut Sim::new(), |world, first, second| {
        world.spawn(Bare::default().with(first).with(second)).id()
    });
}

#[test]
fn commands_run_in_order_before_the_next_hook() {
    as_fields_and_attached(|sim, spawn| {
        spawn(sim, idle("a"), idle("b"));
        let talker = agent("c", |out| {
            out.send(out.target(), Say(1));
            out.send(out.id(), Say(2));
            out.broadcast(Say(3));
            out.send(out.target(), Say(4));
            Ok(())
        });
        spawn(sim, talker, idle("d"));
        spawn(sim, idle("e"), idle("f"));
        assert_eq!(sim.frame(""), "a b c c<1 c<2 d<2 a<3 b<3 c<3 d<3 e<3 f<3 c<4 d e f");
    });
}

#[test]
fn an_actor_that_its_first_component_destroys_ticks_no_further() {
    as_fields_and_attached(|sim, spawn| {
        let ender = agent("a", |out| {
            out.destroy(out.id());
            Ok(())
        });
        let doomed = spawn(sim, ender, idle("b"));
        spawn(sim, idle("c"), idle("d"));
        assert_eq!(sim.frame(""), "a c d");
        assert_eq!(sim.status(doomed), Status::Gone);
    });
}

#[test]
fn spawns_timers_and_events_happen_as_from_the_world() {
    as_fields_and_attached(|sim, spawn| {
        let maker = agent("a", |out| {
            out.spawn(solo("new").tagged("made").child_of(out.id()));
            out.after(0.0, out.target(), Say(7));
            out.emit(out.target());
            Ok(())
        });
        let actor = spawn(sim, maker, idle("b"));
        assert_eq!(sim.frame("begin tick"), "a new.begin b a<7");
        assert_eq!(sim.children(actor), sim.tagged("made"));
        let first: Target = sim.component_handle::<Agent>(actor).unwrap().into();
        assert_eq!(Vec::from_iter(sim.game.events::<Target>().copied()), [first]);
    });
}

#[test]
fn a_hook_that_fails_has_its_commands_carried_out_and_is_reported_after_them() {
    as_fields_and_attached(|sim, spawn| {
        let failing = agent("b", |out| {
            out.after(-1.0, out.id(), Ping);
            Err("second")
        });
        spawn(sim, agent("a", |_| Err("first")), failing);
        spawn(sim, agent("c", |_| Err("third")), idle("d"));
        let error = sim.step_error();
        let texts = Vec::from_iter(error.all().iter().map(ToString::to_string));
        assert_eq!(texts.len(), 4);
        for (text, word) in texts.iter().zip(["first", "was refused", "second", "third"]) {
            assert!(text.contains(word), "{word} in {text}");
        }
    });
}

#[test]
fn the_commands_of_a_hook_that_panics_are_dropped() {
    as_fields_and_attached(|sim, spawn| {
        let panicking = agent("a", |out| {
            out.broadcast(Say(1));
            panic!("midway")
        });
        let actor = spawn(sim, panicking, idle("b"));
        spawn(sim, idle("c"), idle("d"));
        assert_eq!(panic_message(|| sim.game.step(FRAME)), "midway");
        sim.destroy(actor);
        assert_eq!(sim.frame(""), "c d");
    });
}

/// The loop over many rows starts again after each command, so every row must still tick exactly once.
#[test]
fn every_row_ticks_once_wherever_the_commands_fall() {
    as_fields_and_attached(|sim, spawn| {
        let (mut rng, mut expected) = (actor_core::Rng::new(1), Vec::new());
        for number in (0..1000).step_by(2) {
            let [first, second] = [number, number + 1].map(|name| {
                expected.push(name.to_string());
                if !rng.chance(if number < 200 { 0.5 } else { 0.01 }) {
                    return idle(name);
                }
                expected.push(format!("{name}<0"));
                agent(name, |out| {
                    out.send(out.target(), Say(0));
                    Ok(())
                })
            });
            spawn(sim, first, second);
        }
        assert_eq!(sim.frame(""), expected.join(" "));
    });
}

#[derive(Actor, Default)]
struct Echo {
    transform: Transform,
}

#[behavior]
impl Echo {
    fn on_say(&self, Say(left): Say, out: &mut Outbox) {
        if left > 0 {
            out.send(out.id(), Say(left - 1));
        }
        out.emit(left);
    }
}

#[test]
fn the_outbox_of_a_nested_hook_is_finished_before_the_outer_one_goes_on() {
    let mut sim = Sim::new();
    let echo = sim.spawn(Echo::default());
    sim.send(echo, Say(3));
    sim.step(FRAME);
    assert_eq!(Vec::from_iter(sim.game.events::<u32>().copied()), [0, 1, 2, 3]);
}

#[test]
fn outboxes_that_send_without_end_meet_the_runaway_limit() {
    let mut sim = Sim::new();
    let echo = sim.spawn(Echo::default());
    sim.send(echo, Say(u32::MAX));
    assert_error(&sim.step_error(), ErrorKind::Runaway, &["send `Say` in `Echo`"]);
}

/// It may tick on another thread, so it reports through events.
#[derive(Actor, Default)]
#[actor(parallel)]
struct Drone {
    transform: Transform,
    ticks: u32,
}

#[behavior]
impl Drone {
    fn tick(&mut self, out: &mut Outbox) {
        self.ticks += 1;
        out.send(out.id(), Ping);
    }

    fn on_ping(this: &mut Live<Self>, _: Ping) {
        let have_all_ticked = this.world.iter::<Self>().all(|(_, drone)| drone.ticks == this.ticks);
        this.world.emit((this.id(), have_all_ticked));
    }
}

#[test]
fn a_parallel_batch_has_its_commands_carried_out_after_it_in_spawn_order() {
    let mut sim = Sim::new();
    let drones = Vec::from_iter((0..300).map(|_| sim.spawn(Drone::default()).id()));
    // This one ticks outside the inline loop, and still belongs to the batch.
    sim.set_tick_interval(drones[100], FRAME / 2.0);
    sim.step(FRAME);
    let events = Vec::from_iter(sim.game.events::<(ActorId, bool)>().copied());
    assert_eq!(events, Vec::from_iter(drones.iter().map(|&drone| (drone, true))));
}

#[derive(Actor, Default)]
#[actor(parallel)]
struct Mote {
    transform: Transform,
}

#[test]
fn an_attached_tick_that_takes_the_outbox_gives_a_parallel_actor_its_place_in_spawn_order() {
    let mut sim = Sim::new();
    sim.add("early");
    sim.spawn(Mote::default().with(idle("attached")));
    sim.add("late");
    assert_eq!(sim.frame("tick"), "early attached late");
}
