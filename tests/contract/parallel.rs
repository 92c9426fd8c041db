//! `parallel` batches. The results are the same with and without the `rayon` feature.

use TickGroup::PostPhysics;

use crate::support::*;

/// A `parallel` actor. It may tick on another thread, so it counts its ticks in fields and not in the thread-local
/// trace.
#[derive(Actor)]
#[actor(parallel)]
struct Boid {
    transform: Transform,
    ticks: u32,
    fixed_ticks: u32,
    fails: bool,
    panics: bool,
    #[component(Wing)]
    wing: Wing,
}

#[behavior]
impl Boid {
    fn tick(&mut self) -> Result<(), &'static str> {
        assert!(!std::mem::take(&mut self.panics), "bird strike");
        self.ticks += 1;
        self.transform.position.x += 1.0;
        if self.fails { Err("stalled") } else { Ok(()) }
    }

    fn on_ping(&self, _: Ping) {
        note("boid");
    }

    fn fixed_tick(&mut self) {
        self.fixed_ticks += 1;
    }
}

#[component]
struct Wing;

#[behavior]
impl Wing {
    fn tick(&mut self, transform: &mut Transform) {
        transform.position.x *= 2.0;
    }
}

/// Makes each tick of `name` add a note with the tick count of every boid, one digit for each.
fn count_boid_ticks_in(name: &str) {
    on(&format!("{name}.tick"), |world, _| {
        note(world.iter::<Boid>().map(|(_, boid)| boid.ticks.to_string()).collect::<String>());
    });
}

#[test]
fn parallel_actors_tick_first_in_their_group() {
    let mut sim = Sim::with_level(level().actor(solo("a")).actor(pilot("p")));
    let [_, late] = [(); 2].map(|()| sim.spawn(Boid::default()));
    sim.set_tick_group(late, PostPhysics);
    let b = sim.add("b");
    sim.set_tick_group(b, PostPhysics);
    ["p", "a", "b"].into_iter().for_each(count_boid_ticks_in);
    assert_eq!(sim.frame("tick"), "p 00 a 10 b 11");
}

#[test]
fn either_side_of_a_prerequisite_leaves_the_batch() {
    let mut sim = Sim::new();
    sim.add("a");
    let [follower, leader, _] = [(); 3].map(|()| sim.spawn(Boid::default()));
    let b = sim.add("b");
    sim.add("c");
    sim.tick_after(follower, b).unwrap();
    sim.tick_after(b, leader).unwrap();
    ["a", "b", "c"].into_iter().for_each(count_boid_ticks_in);
    assert_eq!(sim.frame("tick"), "a 001 b 011 c 111");
}

#[test]
fn a_parallel_actor_spawned_in_a_frame_waits_for_the_next() {
    let mut sim =
        Sim::with_level(level().actor(Boid::default()).actor(pilot("p")).actor(solo("a")));
    once("p.tick", |world, _| _ = world.spawn(Boid::default()));
    count_boid_ticks_in("a");
    assert_eq!([sim.frame(""), sim.frame("")], ["10", "21"]);
}

#[test]
fn a_large_batch_ticks_each_actor_then_its_components_and_obeys_the_switches() {
    let mut sim = Sim::new();
    let boids: Vec<_> = (0..20_000).map(|_| sim.spawn(Boid::default())).collect();
    sim.set_tick_enabled(boids[10], false);
    sim.set_active(boids[9_000], false);
    sim.set_enabled(boids[9_001].component(Boid::COMPONENTS.wing), false);
    sim.destroy(boids[500]);
    sim.step(FRAME);
    sim.step(FRAME);
    for (index, &boid) in boids.iter().enumerate() {
        let expected = match index {
            500 => None,
            10 | 9_000 => Some((0, 0, 0.0)),
            9_001 => Some((2, 2, 2.0)),
            _ => Some((2, 2, 6.0)),
        };
        let actual = sim.get(boid).map(|b| (b.ticks, b.fixed_ticks, b.transform.position.x));
        assert_eq!(actual, expected, "boid {index}");
    }
}

#[test]
fn the_errors_of_a_batch_come_in_spawn_order() {
    let boids = (0..20_000).map(|n| Boid { fails: n % 997 == 0, ..Boid::default() });
    let mut sim = Sim::with_level(level().actors(boids));
    let failed: Vec<_> = sim.step_error().all().iter().filter_map(Error::actor).collect();
    assert_eq!(failed, sim.actors().into_iter().step_by(997).collect::<Vec<_>>());
}

#[test]
fn a_panic_in_a_batch_unwinds_out_of_step_and_loses_no_actor() {
    let boids = (0..20_000).map(|n| Boid { panics: n == 12_345, ..Boid::default() });
    let mut sim = Sim::with_level(level().actors(boids));
    assert_eq!(panic_message(|| sim.game.step(FRAME)), "bird strike");
    sim.iter_mut::<Boid>().for_each(|(_, boid)| boid.ticks = 0);
    sim.step(FRAME);
    assert_eq!(sim.iter::<Boid>().filter(|(_, boid)| boid.ticks == 1).count(), 20_000);
}

#[test]
fn a_broadcast_reaches_parallel_actors_first() {
    let mut sim = Sim::with_level(level().actor(solo("a")).actor(Boid::default()));
    assert_eq!(sim.during("ping", |world| world.broadcast(Ping)), "boid a");
}

#[test]
fn a_parallel_actor_ticks_in_a_pause_only_if_it_opted_in() {
    let mut sim = Sim::new();
    let boids = [(); 2].map(|()| sim.spawn(Boid::default()));
    sim.set_tick_when_paused(boids[1], true);
    sim.set_paused(true);
    sim.step(FRAME);
    assert_eq!(boids.map(|boid| sim[boid].ticks), [0, 1]);
}

#[test]
fn a_child_follows_a_parent_that_moves_in_a_batch() {
    let mut sim = Sim::with_level(level().actors((0..5_000).map(|_| Boid::default())));
    let parent = sim.actors()[2_500];
    let child = sim.spawn(Bare::default().child_of(parent));
    for x in [2.0, 6.0] {
        sim.step(FRAME);
        assert_near(sim.position(child), x, 0.0);
    }
}
