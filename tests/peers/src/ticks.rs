//! Ticking, in each of its forms.

use std::hint::black_box;

use actor_core::Rng;
use actor_core::prelude::*;
use benches::{Benchmark, Case, Harness};

use crate::DT;
use crate::components::*;

pub const COUNT: usize = 100_000;
/// The relative tolerance for results. The cases add up the same numbers in different orders, so rounding differs.
pub const ROUNDING: f64 = 1e-9;

macro_rules! movers {
    ($($(#[$options:meta])* $name:ident;)*) => {$(
        #[derive(Actor)]
        $(#[$options])*
        struct $name<const KIND: u8> {
            transform: Transform,
            #[component]
            motion: Motion,
            #[component]
            energy: Energy,
            #[component]
            charger: Charger,
        }

        impl<const KIND: u8> Numbered for $name<KIND> {
            fn numbered(number: usize) -> Self {
                let (_, motion, energy, charger) = components(number);
                Self { transform: Transform::IDENTITY, motion, energy, charger }
            }
        }
    )*};
}

trait Numbered: Actor {
    fn numbered(number: usize) -> Self;
}

movers! {
    Mover;
    #[actor(parallel)]
    ParallelMover;
}

/// The same data as `Mover` in plain fields, updated by a tick in the `this` form.
#[derive(Actor)]
struct LiveMover<const USES_ME: bool> {
    transform: Transform,
    velocity: Vec2,
    energy: f32,
    rate: f32,
    max: f32,
}

#[behavior]
impl<const USES_ME: bool> LiveMover<USES_ME> {
    fn tick(this: &mut Live<Self>, dt: f32) {
        if USES_ME {
            let me = this.me();
            me.transform.position += me.velocity * dt;
            me.energy -= dt;
            me.energy = fast_min(me.energy + me.rate * dt, me.max);
        } else {
            this.transform.position += this.velocity * dt;
            this.energy -= dt;
            this.energy = fast_min(this.energy + this.rate * dt, this.max);
        }
    }
}

fn step(game: &mut Game) {
    game.step(black_box(DT)).unwrap();
}

/// Pairs each number below `count` with a random index below `types`.
fn kinds(count: usize, types: u8) -> impl Iterator<Item = (usize, u8)> {
    let mut rng = Rng::new(1);
    (0..count).map(move |number| (number, rng.range(0..types)))
}

/// Spawns `count` actors, each by one of `spawners` chosen at random, so that their types are shuffled.
fn actors(name: &str, count: usize, spawners: &[fn(&mut World, usize)]) -> Case {
    let mut game = Game::new(Level::new("swarm")).unwrap();
    for (number, kind) in kinds(count, spawners.len() as u8) {
        spawners[usize::from(kind)](game.world_mut(), number);
    }
    Case::with_result(name, game, step, |game| {
        let world = game.world();
        world
            .each::<Energy>()
            .map(|(actor, energy)| checksum(world.transform(actor).unwrap().position, energy.0))
            .sum()
    })
}

fn spawn<A: Numbered>(world: &mut World, number: usize) {
    world.spawn(A::numbered(number));
}

pub fn one_type(name: &str, count: usize) -> Case {
    actors(name, count, &[spawn::<Mover<0>>])
}

impl<const USES_ME: bool> Numbered for LiveMover<USES_ME> {
    fn numbered(number: usize) -> Self {
        let (_, Motion(velocity), Energy(energy), Charger { rate, max }) = components(number);
        Self { transform: Transform::IDENTITY, velocity, energy, rate, max }
    }
}

fn live_movers<const USES_ME: bool>() -> Case {
    let actor = LiveMover::<USES_ME>::numbered;
    Case::with_result(
        "actors",
        Game::new(Level::new("swarm").actors((0..COUNT).map(actor))).unwrap(),
        step,
        |game| {
            game.world()
                .iter::<LiveMover<USES_ME>>()
                .map(|(_, mover)| checksum(mover.transform.position, mover.energy))
                .sum()
        },
    )
}

fn plain(name: &str, count: usize) -> Case {
    let frame = |movers: &mut Vec<Mover<0>>| {
        let dt = black_box(DT);
        movers.iter_mut().for_each(|mover| {
            update(
                &mut mover.transform.position,
                &mover.motion,
                &mut mover.energy,
                &mover.charger,
                dt,
            )
        });
    };
    Case::with_result(name, (0..count).map(Mover::numbered).collect(), frame, |movers| {
        movers.iter().map(|mover| checksum(mover.transform.position, mover.energy.0)).sum()
    })
}

/// How an ECS query is consumed. `for_each` lets the library run its own inner loop, which can be much faster.
#[derive(Clone, Copy, PartialEq)]
pub enum Iteration {
    ForEach,
    ForLoop,
}

/// Gives an entity an archetype of its own, which is what an ECS has in place of an actor type.
#[derive(bevy_ecs::component::Component)]
struct Kind<const KIND: u8>;

/// Spawns entities of this many archetypes, in the order in which `actors` spawns its types.
macro_rules! spawn_shuffled {
    ($world:ident, $types:ident) => {
        for (number, kind) in kinds(COUNT, $types) {
            let (position, motion, energy, charger) = components(number);
            match kind {
                0 => _ = $world.spawn((position, motion, energy, charger, Kind::<0>)),
                1 => _ = $world.spawn((position, motion, energy, charger, Kind::<1>)),
                2 => _ = $world.spawn((position, motion, energy, charger, Kind::<2>)),
                _ => _ = $world.spawn((position, motion, energy, charger, Kind::<3>)),
            }
        }
    };
}

pub fn on_hecs(name: &str, iteration: Iteration, types: u8) -> Case {
    let mut world = hecs::World::new();
    spawn_shuffled!(world, types);
    let frame = move |world: &mut hecs::World| {
        let dt = black_box(DT);
        let query = world.query_mut::<(&mut Position, &Motion, &mut Energy, &Charger)>();
        if iteration == Iteration::ForLoop {
            for (position, motion, energy, charger) in query {
                update(&mut position.0, motion, energy, charger, dt);
            }
        } else {
            query.into_iter().for_each(|(position, motion, energy, charger)| {
                update(&mut position.0, motion, energy, charger, dt)
            });
        }
    };
    Case::with_result(name, world, frame, |world| {
        world
            .query_mut::<(&Position, &Energy)>()
            .into_iter()
            .map(|(position, energy)| checksum(position.0, energy.0))
            .sum()
    })
}

fn bevy_world(types: u8) -> bevy_ecs::world::World {
    let mut world = bevy_ecs::world::World::new();
    spawn_shuffled!(world, types);
    world
}

fn bevy_checksum(world: &mut bevy_ecs::world::World) -> f64 {
    let mut query = world.query::<(&Position, &Energy)>();
    query.iter(world).map(|(position, energy)| checksum(position.0, energy.0)).sum()
}

/// Bevy's fastest form: a loop over the slices of each table, without change detection.
fn on_bevy_slices(types: u8) -> Case {
    let mut world = bevy_world(types);
    let mut query = world.query::<(&mut Position, &Motion, &mut Energy, &Charger)>();
    let frame = move |world: &mut bevy_ecs::world::World| {
        let dt = black_box(DT);
        for (mut positions, motions, mut energies, chargers) in
            query.contiguous_iter_mut(world).unwrap()
        {
            let written = positions
                .bypass_change_detection()
                .iter_mut()
                .zip(energies.bypass_change_detection());
            for ((position, energy), (motion, charger)) in written.zip(motions.iter().zip(chargers))
            {
                update(&mut position.0, motion, energy, charger, dt);
            }
        }
    };
    Case::with_result("bevy's slices", world, frame, bevy_checksum)
}

fn on_bevy(name: &str, iteration: Iteration) -> Case {
    let mut world = bevy_world(1);
    let mut query = world.query::<(&mut Position, &Motion, &mut Energy, &Charger)>();
    let frame = move |world: &mut bevy_ecs::world::World| {
        let dt = black_box(DT);
        let rows = query.iter_mut(world);
        if iteration == Iteration::ForLoop {
            for (mut position, motion, mut energy, charger) in rows {
                update(&mut position.0, motion, &mut energy, charger, dt);
            }
        } else {
            rows.for_each(|(mut position, motion, mut energy, charger)| {
                update(&mut position.0, motion, &mut energy, charger, dt)
            });
        }
    };
    Case::with_result(name, world, frame, bevy_checksum)
}

/// The conventional object-oriented design: actors and components are boxed trait objects. Components cannot borrow
/// each other, so the state that they share is stored in the actor.
mod boxed {
    use super::*;

    pub struct Shared {
        transform: Transform,
        energy: f32,
    }

    pub trait Tick {
        fn tick(&mut self, shared: &mut Shared, dt: f32);
    }

    pub trait AnyActor {
        fn tick(&mut self, dt: f32);
        fn checksum(&self) -> f64;
    }

    struct Drain(f32);

    impl Tick for Motion {
        fn tick(&mut self, shared: &mut Shared, dt: f32) {
            shared.transform.position += self.0 * dt;
        }
    }

    impl Tick for Drain {
        fn tick(&mut self, shared: &mut Shared, dt: f32) {
            shared.energy -= self.0 * dt;
        }
    }

    impl Tick for Charger {
        fn tick(&mut self, shared: &mut Shared, dt: f32) {
            shared.energy = fast_min(shared.energy + self.rate * dt, self.max);
        }
    }

    struct Boxed<const KIND: u8>(Shared, Vec<Box<dyn Tick>>);

    impl<const KIND: u8> AnyActor for Boxed<KIND> {
        fn tick(&mut self, dt: f32) {
            // Stops the compiler from merging the identical code of these types. In a real game each would differ.
            black_box(KIND);
            self.1.iter_mut().for_each(|component| component.tick(&mut self.0, dt));
        }

        fn checksum(&self) -> f64 {
            checksum(self.0.transform.position, self.0.energy)
        }
    }

    fn make<const KIND: u8>(number: usize) -> Box<dyn AnyActor> {
        let (_, motion, Energy(energy), charger) = components(number);
        let components: Vec<Box<dyn Tick>> =
            vec![Box::new(motion), Box::new(Drain(1.0)), Box::new(charger)];
        Box::new(Boxed::<KIND>(Shared { transform: Transform::IDENTITY, energy }, components))
    }

    impl<const USES_ME: bool> AnyActor for LiveMover<USES_ME> {
        fn tick(&mut self, dt: f32) {
            self.transform.position += self.velocity * dt;
            self.energy -= dt;
            self.energy = fast_min(self.energy + self.rate * dt, self.max);
        }

        fn checksum(&self) -> f64 {
            checksum(self.transform.position, self.energy)
        }
    }

    /// The work of a `this` tick: the same struct, and one virtual call for each actor.
    pub fn without_components() -> Case {
        let actor = |number| Box::new(LiveMover::<true>::numbered(number)) as Box<dyn AnyActor>;
        ticking("boxed, with no components", (0..COUNT).map(actor).collect())
    }

    pub fn case(types: u8) -> Case {
        let actors = Vec::from_iter(kinds(COUNT, types).map(|(number, kind)| {
            [make::<0>, make::<1>, make::<2>, make::<3>][usize::from(kind)](number)
        }));
        ticking("boxed", actors)
    }

    fn ticking(name: &str, actors: Vec<Box<dyn AnyActor>>) -> Case {
        let frame = |actors: &mut Vec<Box<dyn AnyActor>>| {
            actors.iter_mut().for_each(|actor| actor.tick(DT))
        };
        Case::with_result(name, actors, frame, |actors| {
            actors.iter().map(|actor| actor.checksum()).sum()
        })
    }
}

#[derive(Actor)]
#[actor(parallel)]
struct HeavyActor {
    transform: Transform,
}

#[behavior]
impl HeavyActor {
    fn tick(&mut self, dt: f32) {
        for _ in 0..20 {
            self.transform.rotation += self.transform.forward().x * dt;
        }
    }
}

/// Steps a game of `HeavyActor`s in a pool of this many threads.
fn heavy_actors(name: &str, threads: usize) -> Case {
    let actor = |number| HeavyActor {
        transform: Transform { rotation: 0.1 + (number % 50) as f32, ..Transform::IDENTITY },
    };
    let game = Game::new(Level::new("forum").actors((0..COUNT).map(actor))).unwrap();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let frame = move |game: &mut Game| pool.install(|| step(game));
    Case::with_result(name, game, frame, |game| {
        game.world()
            .iter::<HeavyActor>()
            .map(|(_, actor)| f64::from(actor.transform.rotation))
            .sum()
    })
}

/// A benchmark that reports the time per actor, and whose cases must reach the same result.
fn per_actor<'a>(harness: &'a mut Harness, name: &'a str) -> Benchmark<'a> {
    harness.benchmark(name).per_item(COUNT).agree_within(ROUNDING)
}

pub fn benchmarks(harness: &mut Harness) {
    let hecs = |types| on_hecs("hecs `for_each`", Iteration::ForEach, types);
    per_actor(harness, "Tick, three `&mut self` components").run(|| {
        [
            one_type("actors", COUNT),
            plain("plain", COUNT),
            on_bevy_slices(1),
            on_bevy("bevy `for_each`", Iteration::ForEach),
            on_bevy("bevy `for`", Iteration::ForLoop),
            hecs(1),
            on_hecs("hecs `for`", Iteration::ForLoop, 1),
            boxed::case(1),
        ]
    });
    per_actor(harness, "Tick, four types shuffled").run(|| {
        let spawners = [spawn::<Mover<0>>, spawn::<Mover<1>>, spawn::<Mover<2>>, spawn::<Mover<3>>];
        [actors("actors", COUNT, &spawners), on_bevy_slices(4), hecs(4), boxed::case(4)]
    });
    per_actor(harness, "Tick, shuffled and `parallel`, on one thread").run(|| {
        let spawners = [
            spawn::<ParallelMover<0>>,
            spawn::<ParallelMover<1>>,
            spawn::<ParallelMover<2>>,
            spawn::<ParallelMover<3>>,
        ];
        [actors("actors", COUNT, &spawners), plain("plain", COUNT), on_bevy_slices(4), hecs(4)]
    });
    per_actor(harness, "A heavy `parallel` tick on two threads")
        .agree_within(0.0)
        .run(|| [heavy_actors("two threads", 2), heavy_actors("one thread", 1)]);
    per_actor(harness, "Tick in the `this` form, seven accesses")
        .run(|| [live_movers::<false>(), boxed::without_components(), on_bevy_slices(1), hecs(1)]);
    per_actor(harness, "Tick in the `this` form, with `me()`")
        .run(|| [live_movers::<true>(), boxed::without_components(), on_bevy_slices(1), hecs(1)]);
    harness
        .benchmark("A frame of a million actors")
        .agree_within(ROUNDING)
        .run(|| [one_type("actors", 10 * COUNT), plain("a plain million", 10 * COUNT)]);
    harness
        .benchmark("A frame of a million actors, against fewer")
        .run(|| [one_type("actors", 10 * COUNT), one_type("100,000 actors", COUNT)]);
}
