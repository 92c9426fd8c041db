//! Spawning, destroying and finding.

use actor_core::Rng;
use actor_core::prelude::*;

use crate::parts::*;
use crate::race::{DT, Side, Table};
use crate::ticks::{COUNT, ROUNDING};

const CHURN: usize = 1000;

#[component]
struct Store(Vec2, #[expect(dead_code, reason = "it is there for its size")] f32);

#[component]
struct Limits(#[expect(dead_code, reason = "it is there for its size")] [f32; 2]);

/// The others' data, with no tick to be timed along.
#[derive(Actor)]
struct Still {
    transform: Transform,
    #[component]
    store: Store,
    #[component]
    limits: Limits,
}

/// What each side has to be able to do.
trait Keeper: 'static {
    type Id: Copy;
    fn add(&mut self, number: usize) -> Self::Id;
    fn remove(&mut self, id: Self::Id);
    fn read(&self, id: Self::Id) -> f32;
    fn end_frame(&mut self) {}
}

impl Keeper for Game {
    type Id = Handle<Still>;

    fn add(&mut self, number: usize) -> Self::Id {
        let (_, motion, energy, Charger { rate, most }) = parts(number);
        self.world_mut().spawn(Still {
            transform: Transform::IDENTITY,
            store: Store(motion.0, energy.0),
            limits: Limits([rate, most]),
        })
    }

    fn remove(&mut self, id: Self::Id) {
        self.world_mut().destroy(id);
    }

    fn read(&self, id: Self::Id) -> f32 {
        self.world().get(id).unwrap().store.0.x
    }

    fn end_frame(&mut self) {
        self.step(DT).unwrap();
    }
}

impl Keeper for hecs::World {
    type Id = hecs::Entity;

    fn add(&mut self, number: usize) -> Self::Id {
        self.spawn(parts(number))
    }

    fn remove(&mut self, id: Self::Id) {
        self.despawn(id).unwrap();
    }

    fn read(&self, id: Self::Id) -> f32 {
        self.get::<&Motion>(id).unwrap().0.x
    }
}

impl Keeper for bevy_ecs::world::World {
    type Id = bevy_ecs::entity::Entity;

    fn add(&mut self, number: usize) -> Self::Id {
        self.spawn(parts(number)).id()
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

fn total<K: Keeper>(keeper: &K, ids: &[K::Id]) -> f64 {
    ids.iter().map(|&id| f64::from(keeper.read(id))).sum()
}

fn filled<K: Keeper>(mut keeper: K) -> (K, Vec<K::Id>) {
    let mut ids = Vec::from_iter((0..COUNT).map(|number| keeper.add(number)));
    Rng::new(1).shuffle(&mut ids);
    keeper.end_frame();
    (keeper, ids)
}

/// The victims are picked at random.
fn churn<K: Keeper>(name: &'static str, keeper: K) -> Side {
    let mut rng = Rng::new(2);
    let round = move |(keeper, ids): &mut (K, Vec<K::Id>)| {
        for number in 0..CHURN {
            let id = &mut ids[rng.range(0..COUNT)];
            keeper.remove(*id);
            *id = keeper.add(number);
        }
        keeper.end_frame();
    };
    Side::new(name, filled(keeper), round, |(keeper, ids)| total(keeper, ids))
}

fn access<K: Keeper>(name: &'static str, keeper: K) -> Side {
    Side::new(
        name,
        (filled(keeper), 0.0),
        |((keeper, ids), sum)| *sum = total(keeper, ids),
        |(_, sum)| *sum,
    )
}

pub fn race(table: &mut Table) {
    let game = || Game::new(Level::new("yard")).unwrap();
    table.race("Destroy and spawn 1,000 a frame, for each pair", CHURN, Some(ROUNDING), || {
        vec![
            churn("actors", game()),
            churn("hecs", hecs::World::new()),
            churn("bevy", bevy_ecs::world::World::new()),
        ]
    });
    table.race("Random access by handle", COUNT, Some(ROUNDING), || {
        vec![
            access("actors", game()),
            access("bevy", bevy_ecs::world::World::new()),
            access("hecs", hecs::World::new()),
        ]
    });
}
