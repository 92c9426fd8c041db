//! Ticking, in each of its forms.

use std::hint::black_box;

use actor_core::Rng;
use actor_core::prelude::*;

use crate::parts::*;
use crate::race::{DT, Side, Table};

pub const COUNT: usize = 100_000;
/// The sides add up the same numbers in different orders.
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
                let (_, motion, energy, charger) = parts(number);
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
    Batched;
}

/// The same fields, with the work done by the actor's own tick.
#[derive(Actor)]
struct Worldly<const USES_ME: bool> {
    transform: Transform,
    velocity: Vec2,
    energy: f32,
    rate: f32,
    most: f32,
}

#[behavior]
impl<const USES_ME: bool> Worldly<USES_ME> {
    fn tick(this: &mut Live<Self>, dt: f32) {
        if USES_ME {
            let me = this.me();
            me.transform.position += me.velocity * dt;
            me.energy -= dt;
            me.energy = least(me.energy + me.rate * dt, me.most);
        } else {
            this.transform.position += this.velocity * dt;
            this.energy -= dt;
            this.energy = least(this.energy + this.rate * dt, this.most);
        }
    }
}

fn step(game: &mut Game) {
    game.step(black_box(DT)).unwrap();
}

fn kinds(count: usize, of: u8) -> impl Iterator<Item = (usize, u8)> {
    let mut rng = Rng::new(1);
    (0..count).map(move |number| (number, rng.range(0..of)))
}

/// `spawners` has a function for each type to shuffle.
fn actors(name: &'static str, count: usize, spawners: &[fn(&mut World, usize)]) -> Side {
    let mut game = Game::new(Level::new("swarm")).unwrap();
    kinds(count, spawners.len() as u8)
        .for_each(|(number, kind)| spawners[usize::from(kind)](game.world_mut(), number));
    Side::new(name, game, step, |game| {
        let world = game.world();
        world
            .each::<Energy>()
            .map(|(actor, energy)| score(world.transform(actor).unwrap().position, energy.0))
            .sum()
    })
}

fn spawn<A: Numbered>(world: &mut World, number: usize) {
    world.spawn(A::numbered(number));
}

pub fn one_type(count: usize) -> Side {
    actors("actors", count, &[spawn::<Mover<0>>])
}

fn worldly<const USES_ME: bool>() -> Side {
    let actor = |number| {
        let (_, Motion(velocity), Energy(energy), Charger { rate, most }) = parts(number);
        Worldly::<USES_ME> { transform: Transform::IDENTITY, velocity, energy, rate, most }
    };
    Side::new(
        "actors",
        Game::new(Level::new("swarm").actors((0..COUNT).map(actor))).unwrap(),
        step,
        |game| {
            game.world()
                .iter::<Worldly<USES_ME>>()
                .map(|(_, it)| score(it.transform.position, it.energy))
                .sum()
        },
    )
}

fn plain(name: &'static str, count: usize) -> Side {
    let round = |movers: &mut Vec<Mover<0>>| {
        let dt = black_box(DT);
        movers.iter_mut().for_each(|it| {
            update(&mut it.transform.position, &it.motion, &mut it.energy, &it.charger, dt)
        });
    };
    Side::new(name, (0..count).map(Mover::numbered).collect(), round, |movers| {
        movers.iter().map(|it| score(it.transform.position, it.energy.0)).sum()
    })
}

pub fn on_hecs(name: &'static str, count: usize, is_for_loop: bool) -> Side {
    let mut world = hecs::World::new();
    world.spawn_batch((0..count).map(parts)).for_each(drop);
    let round = move |world: &mut hecs::World| {
        let (dt, query) =
            (black_box(DT), world.query_mut::<(&mut Place, &Motion, &mut Energy, &Charger)>());
        if is_for_loop {
            for (place, motion, energy, charger) in query {
                update(&mut place.0, motion, energy, charger, dt);
            }
        } else {
            query.into_iter().for_each(|(place, motion, energy, charger)| {
                update(&mut place.0, motion, energy, charger, dt)
            });
        }
    };
    Side::new(name, world, round, |world| {
        world
            .query_mut::<(&Place, &Energy)>()
            .into_iter()
            .map(|(place, energy)| score(place.0, energy.0))
            .sum()
    })
}

fn on_bevy(name: &'static str, is_for_loop: bool) -> Side {
    let mut world = bevy_ecs::world::World::new();
    world.spawn_batch((0..COUNT).map(parts));
    let mut query = world.query::<(&mut Place, &Motion, &mut Energy, &Charger)>();
    let round = move |world: &mut bevy_ecs::world::World| {
        let (dt, rows) = (black_box(DT), query.iter_mut(world));
        if is_for_loop {
            for (mut place, motion, mut energy, charger) in rows {
                update(&mut place.0, motion, &mut energy, charger, dt);
            }
        } else {
            rows.for_each(|(mut place, motion, mut energy, charger)| {
                update(&mut place.0, motion, &mut energy, charger, dt)
            });
        }
    };
    Side::new(name, world, round, |world| {
        world
            .query::<(&Place, &Energy)>()
            .iter(world)
            .map(|(place, energy)| score(place.0, energy.0))
            .sum()
    })
}

/// Trait objects all the way down. Components cannot borrow each other, so what they share is in the actor.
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
        fn score(&self) -> f64;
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
            shared.energy = least(shared.energy + self.rate * dt, self.most);
        }
    }

    struct Boxed<const KIND: u8>(Shared, Vec<Box<dyn Tick>>);

    impl<const KIND: u8> AnyActor for Boxed<KIND> {
        fn tick(&mut self, dt: f32) {
            // Keeps the compiler from merging the types' code, as it could not in a real game.
            black_box(KIND);
            self.1.iter_mut().for_each(|component| component.tick(&mut self.0, dt));
        }

        fn score(&self) -> f64 {
            score(self.0.transform.position, self.0.energy)
        }
    }

    fn make<const KIND: u8>(number: usize) -> Box<dyn AnyActor> {
        let (_, motion, Energy(energy), charger) = parts(number);
        let components: Vec<Box<dyn Tick>> =
            vec![Box::new(motion), Box::new(Drain(1.0)), Box::new(charger)];
        Box::new(Boxed::<KIND>(Shared { transform: Transform::IDENTITY, energy }, components))
    }

    pub fn side(types: u8) -> Side {
        let actors = Vec::from_iter(kinds(COUNT, types).map(|(number, kind)| {
            [make::<0>, make::<1>, make::<2>, make::<3>][usize::from(kind)](number)
        }));
        let round = |actors: &mut Vec<Box<dyn AnyActor>>| {
            actors.iter_mut().for_each(|actor| actor.tick(DT))
        };
        Side::new("boxed", actors, round, |actors| actors.iter().map(|actor| actor.score()).sum())
    }
}

#[derive(Actor)]
#[actor(parallel)]
struct Thinker {
    transform: Transform,
}

#[behavior]
impl Thinker {
    fn tick(&mut self, dt: f32) {
        (0..20).for_each(|_| self.transform.rotation += self.transform.forward().x * dt);
    }
}

/// Runs a side's rounds in a pool of this many threads. Ours is handed over, since a `Side` cannot be.
fn on_threads(name: &'static str, threads: usize, game: Game, result: fn(&Game) -> f64) -> Side {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    Side::new(
        name,
        (game, result),
        move |(game, _)| pool.install(|| step(game)),
        |(game, result)| result(game),
    )
}

fn thinkers(name: &'static str, threads: usize) -> Side {
    let thinker = |number| Thinker {
        transform: Transform { rotation: 0.1 + (number % 50) as f32, ..Transform::IDENTITY },
    };
    let game = Game::new(Level::new("forum").actors((0..COUNT).map(thinker))).unwrap();
    on_threads(name, threads, game, |game| {
        game.world().iter::<Thinker>().map(|(_, it)| f64::from(it.transform.rotation)).sum()
    })
}

pub fn race(table: &mut Table) {
    table.race("Tick, three `&mut self` components", COUNT, Some(ROUNDING), || {
        let bevy = [on_bevy("bevy `for_each`", false), on_bevy("bevy `for`", true)];
        let hecs = [on_hecs("hecs `for_each`", COUNT, false), on_hecs("hecs `for`", COUNT, true)];
        [one_type(COUNT), plain("plain", COUNT)]
            .into_iter()
            .chain(bevy)
            .chain(hecs)
            .chain([boxed::side(1)])
            .collect()
    });
    table.race("Tick, four types shuffled", COUNT, Some(ROUNDING), || {
        vec![
            actors(
                "actors",
                COUNT,
                &[spawn::<Mover<0>>, spawn::<Mover<1>>, spawn::<Mover<2>>, spawn::<Mover<3>>],
            ),
            boxed::side(4),
        ]
    });
    table.race("Tick, shuffled and `parallel`, on one thread", COUNT, Some(ROUNDING), || {
        vec![
            actors(
                "actors",
                COUNT,
                &[
                    spawn::<Batched<0>>,
                    spawn::<Batched<1>>,
                    spawn::<Batched<2>>,
                    spawn::<Batched<3>>,
                ],
            ),
            plain("plain", COUNT),
        ]
    });
    table.race("A heavy `parallel` tick on two threads", COUNT, Some(0.0), || {
        vec![thinkers("two threads", 2), thinkers("one thread", 1)]
    });
    table.race("Tick in the `this` form, seven accesses", COUNT, Some(ROUNDING), || {
        vec![worldly::<false>(), boxed::side(1)]
    });
    table.race("Tick in the `this` form, with `me()`", COUNT, Some(ROUNDING), || {
        vec![worldly::<true>(), boxed::side(1)]
    });
    table.race("A frame of a million actors", 1, Some(ROUNDING), || {
        vec![one_type(10 * COUNT), plain("a plain million", 10 * COUNT)]
    });
    table.race("A frame of a million actors, against fewer", 1, None, || {
        vec![one_type(10 * COUNT), Side { name: "100,000 actors", ..one_type(COUNT) }]
    });
}
