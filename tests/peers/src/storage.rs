//! Spawning, destroying, and random access by handle.

use actor_core::Rng;
use actor_core::prelude::*;
use benches::{Case, Harness};

use crate::DT;
use crate::components::*;
use crate::ticks::{COUNT, ROUNDING};

const CHURN: usize = 1000;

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
    fn read(&self, id: Self::Id) -> f32;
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

    fn read(&self, id: Self::Id) -> f32 {
        self.world().get(id).unwrap().state.0.x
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

    fn read(&self, id: Self::Id) -> f32 {
        self.get::<&Motion>(id).unwrap().0.x
    }
}

impl Storage for bevy_ecs::world::World {
    type Id = bevy_ecs::entity::Entity;

    fn add(&mut self, number: usize) -> Self::Id {
        self.spawn(components(number)).id()
    }

    fn remove(&mut self, id: Self::Id) {
        self.despawn(id);
    }

    fn read(&self, id: Self::Id) -> f32 {
        self.get::<Motion>(id).unwrap().0.x
    }

    fn end_frame(&mut self) {
        self.clear_trackers();
    }
}

fn total<S: Storage>(storage: &S, ids: &[S::Id]) -> f64 {
    ids.iter().map(|&id| f64::from(storage.read(id))).sum()
}

fn filled<S: Storage>(mut storage: S) -> (S, Vec<S::Id>) {
    let mut ids = Vec::from_iter((0..COUNT).map(|number| storage.add(number)));
    Rng::new(1).shuffle(&mut ids);
    storage.end_frame();
    (storage, ids)
}

/// Each iteration is a frame that replaces `CHURN` actors, chosen at random.
fn churn<S: Storage>(name: &str, storage: S) -> Case {
    let mut rng = Rng::new(2);
    let frame = move |(storage, ids): &mut (S, Vec<S::Id>)| {
        for number in 0..CHURN {
            let id = &mut ids[rng.range(0..COUNT)];
            storage.remove(*id);
            *id = storage.add(number);
        }
        storage.end_frame();
    };
    Case::with_result(name, filled(storage), frame, |(storage, ids)| total(storage, ids))
}

fn random_access<S: Storage>(name: &str, storage: S) -> Case {
    Case::with_result(
        name,
        (filled(storage), 0.0),
        |((storage, ids), sum)| *sum = total(storage, ids),
        |(_, sum)| *sum,
    )
}

pub fn benchmarks(harness: &mut Harness) {
    let game = || Game::new(Level::new("yard")).unwrap();
    harness
        .benchmark("Destroy and spawn 1,000 a frame, for each pair")
        .per_item(CHURN)
        .agree_within(ROUNDING)
        .run(|| {
            [
                churn("actors", game()),
                churn("hecs", hecs::World::new()),
                churn("bevy", bevy_ecs::world::World::new()),
            ]
        });
    harness.benchmark("Random access by handle").per_item(COUNT).agree_within(ROUNDING).run(|| {
        [
            random_access("actors", game()),
            random_access("bevy", bevy_ecs::world::World::new()),
            random_access("hecs", hecs::World::new()),
        ]
    });
}
