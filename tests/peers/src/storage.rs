//! Spawning, destroying, and random access by handle.

use actor_core::Rng;
use actor_core::prelude::*;
use benches::{Case, Harness};

use crate::DT;
use crate::components::*;
use crate::ticks::{COUNT, ROUNDING};

#[component]
struct State(
    Vec2,
    #[expect(dead_code, reason = "it gives the actor the same data as the peers")] f32,
);

#[component]
struct Limits(
    #[expect(dead_code, reason = "it gives the actor the same data as the peers")] [f32; 2],
);

/// Holds the same data as the peers' entities, but has no tick, so that a step times only spawning and destroying.
#[derive(Actor)]
struct Inert {
    transform: Transform,
    #[component]
    state: State,
    #[component]
    limits: Limits,
}

/// The operations that are measured, on each framework.
trait Storage: 'static {
    type Id: Copy;
    fn add(&mut self, number: usize) -> Self::Id;
    fn remove(&mut self, id: Self::Id);
    /// Reads one number from each of `ids`, in the fastest way that the framework has, and adds them up.
    fn total(&mut self, ids: &[Self::Id]) -> f64;
    fn end_frame(&mut self) {}
}

impl Storage for Game {
    type Id = Handle<Inert>;

    fn add(&mut self, number: usize) -> Self::Id {
        let (_, motion, energy, Charger { rate, max }) = components(number);
        self.world_mut().spawn(Inert {
            transform: Transform::IDENTITY,
            state: State(motion.0, energy.0),
            limits: Limits([rate, max]),
        })
    }

    fn remove(&mut self, id: Self::Id) {
        self.world_mut().destroy(id);
    }

    fn total(&mut self, ids: &[Self::Id]) -> f64 {
        let world = self.world();
        ids.iter().map(|&id| f64::from(world[id].state.0.x)).sum()
    }

    fn end_frame(&mut self) {
        self.step(DT).unwrap();
    }
}

impl Storage for hecs::World {
    type Id = hecs::Entity;

    fn add(&mut self, number: usize) -> Self::Id {
        self.spawn(components(number))
    }

    fn remove(&mut self, id: Self::Id) {
        self.despawn(id).unwrap();
    }

    fn total(&mut self, ids: &[Self::Id]) -> f64 {
        let view = self.view_mut::<&Motion>();
        ids.iter().map(|&id| f64::from(view.get(id).unwrap().0.x)).sum()
    }
}

/// A world with a cached query, as a system has.
struct Bevy {
    world: bevy_ecs::world::World,
    motions: bevy_ecs::query::QueryState<&'static Motion>,
}

impl Bevy {
    fn new() -> Self {
        let mut world = bevy_ecs::world::World::new();
        Self { motions: world.query(), world }
    }
}

impl Storage for Bevy {
    type Id = bevy_ecs::entity::Entity;

    fn add(&mut self, number: usize) -> Self::Id {
        self.world.spawn(components(number)).id()
    }

    fn remove(&mut self, id: Self::Id) {
        self.world.despawn(id);
    }

    fn total(&mut self, ids: &[Self::Id]) -> f64 {
        let motions = self.motions.query(&self.world);
        ids.iter().map(|&id| f64::from(motions.get(id).unwrap().0.x)).sum()
    }

    fn end_frame(&mut self) {
        self.world.clear_trackers();
    }
}

fn filled<S: Storage>(mut storage: S, count: usize) -> (S, Vec<S::Id>) {
    let mut ids = Vec::from_iter((0..count).map(|number| storage.add(number)));
    Rng::new(1).shuffle(&mut ids);
    storage.end_frame();
    (storage, ids)
}

/// Each iteration is a frame that replaces 1% of `count` actors, chosen at random, one at a time.
fn churn<S: Storage>(name: &str, storage: S, count: usize) -> Case {
    let mut rng = Rng::new(2);
    let frame = move |(storage, ids): &mut (S, Vec<S::Id>)| {
        for number in 0..count / 100 {
            let id = &mut ids[rng.range(0..count)];
            storage.remove(*id);
            *id = storage.add(number);
        }
        storage.end_frame();
    };
    Case::with_result(name, filled(storage, count), frame, |(storage, ids)| storage.total(ids))
}

fn random_access<S: Storage>(name: &str, storage: S) -> Case {
    Case::with_result(
        name,
        (filled(storage, COUNT), 0.0),
        |((storage, ids), sum)| *sum = storage.total(ids),
        |(_, sum)| *sum,
    )
}

pub fn benchmarks(harness: &mut Harness) {
    let game = || Game::new(Level::new("yard")).unwrap();
    for (count, label) in [(COUNT / 10, "10,000"), (COUNT, "100,000")] {
        let name = format!("Destroy and spawn 1% of {label} a frame, for each pair");
        harness.benchmark(&name).per_item(count / 100).agree_within(ROUNDING).run(|| {
            [
                churn("actors", game(), count),
                churn("hecs", hecs::World::new(), count),
                churn("bevy", Bevy::new(), count),
            ]
        });
    }
    harness.benchmark("Random access by handle").per_item(COUNT).agree_within(ROUNDING).run(|| {
        [
            random_access("actors", game()),
            random_access("hecs's `view`", hecs::World::new()),
            random_access("bevy's cached query", Bevy::new()),
        ]
    });
}
