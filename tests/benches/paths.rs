//! The cost for each actor of the paths that ordinary games take: `cargo bench -p benches --bench paths`.
//!
//! The baseline called *boxed* is a boxed actor with one boxed component, which costs two virtual calls.

use std::hint::black_box;

use actor_core::prelude::*;
use actor_core::{Outbox, Rng};
use benches::{Benchmark, Case, Harness};

const ACTORS: usize = 10_000;
const DT: f32 = 1.0 / 60.0;
/// The relative tolerance for results, which the cases add up in different orders.
const ROUNDING: f64 = 1e-9;

fn velocity(number: usize) -> Vec2 {
    vec2((number % 97) as f32, 1.0)
}

#[component]
struct Motion(Vec2);

#[behavior]
impl Motion {
    fn tick(&mut self, transform: &mut Transform, dt: f32) {
        transform.position += self.0 * dt;
    }
}

#[component]
struct LiveMotion(Vec2);

#[behavior]
impl LiveMotion {
    fn tick(this: &mut Live<Self>, dt: f32) {
        let velocity = this.0;
        this.transform_mut().position += velocity * dt;
    }
}

/// An attachment with no tick.
#[component]
struct Badge;

#[derive(Actor, Default)]
struct Bare {
    transform: Transform,
}

/// An actor with one component. `KIND` makes several types of it.
#[derive(Actor)]
struct Carrier<C: Component, const KIND: u8 = 0> {
    transform: Transform,
    #[component]
    component: C,
}

fn carrier<C: Component, const KIND: u8>(component: C) -> Carrier<C, KIND> {
    Carrier { transform: Transform::IDENTITY, component }
}

fn mover(number: usize) -> Carrier<Motion> {
    carrier(Motion(velocity(number)))
}

#[derive(Actor)]
struct LiveMover {
    transform: Transform,
    velocity: Vec2,
    age: f32,
    ticks: u32,
}

#[behavior]
impl LiveMover {
    fn tick(this: &mut Live<Self>, dt: f32) {
        this.transform.position += this.velocity * dt;
        this.age += dt;
        this.ticks += 1;
    }
}

#[derive(Resource)]
struct Weather {
    wind: Vec2,
    /// The number of ticks that have been counted.
    ticks: u64,
}

const WEATHER: Weather = Weather { wind: vec2(3.0, 0.0), ticks: 0 };
/// Farther than any actor gets, so that no outbox is used, though the compiler cannot know that.
const EDGE: f32 = 1e30;

#[derive(Actor)]
struct Reader {
    transform: Transform,
    velocity: Vec2,
}

#[behavior]
impl Reader {
    fn tick(&mut self, weather: &Weather, out: &mut Outbox, dt: f32) {
        self.transform.position += (self.velocity + weather.wind) * dt;
        if self.transform.position.x > EDGE {
            out.destroy(out.id());
        }
    }
}

#[derive(Actor)]
struct Writer {
    transform: Transform,
    velocity: Vec2,
}

#[behavior]
impl Writer {
    fn tick(&mut self, weather: &mut Weather, out: &mut Outbox, dt: f32) {
        self.transform.position += (self.velocity + weather.wind) * dt;
        weather.ticks += 1;
        if self.transform.position.x > EDGE {
            out.destroy(out.id());
        }
    }
}

#[derive(Actor)]
struct Crate {
    transform: Transform,
    #[component(Collider::rect(12.0, 12.0).channel("crate").blocks("ground"))]
    collider: Collider,
    #[component]
    body: RigidBody,
}

#[derive(Message, Clone)]
struct Ping;

mod boxed {
    use super::*;

    trait Tick {
        fn tick(&mut self, transform: &mut Transform, dt: f32);
    }

    impl Tick for Motion {
        fn tick(&mut self, transform: &mut Transform, dt: f32) {
            transform.position += self.0 * dt;
        }
    }

    trait AnyActor {
        fn tick(&mut self, dt: f32);
        fn position(&self) -> Vec2;
    }

    struct Boxed(Transform, Vec<Box<dyn Tick>>);

    impl AnyActor for Boxed {
        fn tick(&mut self, dt: f32) {
            for component in &mut self.1 {
                component.tick(&mut self.0, dt);
            }
        }

        fn position(&self) -> Vec2 {
            self.0.position
        }
    }

    fn actor(number: usize) -> Box<dyn AnyActor> {
        Box::new(Boxed(Transform::IDENTITY, vec![Box::new(Motion(velocity(number)))]))
    }

    /// Replaces `churn` actors at random before each frame.
    pub fn case(churn: usize) -> Case {
        let mut rng = Rng::new(1);
        let frame = move |actors: &mut Vec<Box<dyn AnyActor>>| {
            for _ in 0..churn {
                let number = rng.range(0..ACTORS);
                actors[number] = actor(number);
            }
            let dt = black_box(DT);
            for actor in actors {
                actor.tick(dt);
            }
        };
        Case::with_result("boxed", (0..ACTORS).map(actor).collect(), frame, |actors| {
            actors.iter().map(|actor| f64::from(actor.position().x)).sum()
        })
    }
}

fn game_of<S: Spawnable>(actor: impl FnMut(usize) -> S) -> Game {
    Game::new(Level::new("swarm").actors((0..ACTORS).map(actor))).unwrap()
}

fn step(game: &mut Game) {
    game.step(black_box(DT)).unwrap();
}

fn distance_moved(game: &mut Game) -> f64 {
    let world = game.world();
    world.actors().into_iter().map(|id| f64::from(world.transform(id).unwrap().position.x)).sum()
}

fn stepping(name: &str, game: Game) -> Case {
    Case::with_result(name, game, step, distance_moved)
}

/// Actors whose only tick is an attached component's. `churn` of them are replaced at random before each frame.
fn attached(churn: usize) -> Case {
    let actor = |number| Bare::default().with(Motion(velocity(number)));
    let game = game_of(actor);
    let mut actors = game.world().actors();
    let mut rng = Rng::new(1);
    let frame = move |game: &mut Game| {
        for _ in 0..churn {
            let number = rng.range(0..ACTORS);
            game.world_mut().destroy(actors[number]);
            actors[number] = game.world_mut().spawn(actor(number)).id();
        }
        step(game);
    };
    Case::with_result("actors", game, frame, distance_moved)
}

fn in_weather<A: Actor>(actor: fn(Transform, Vec2) -> A) -> Case {
    let mut game = game_of(|number| actor(Transform::IDENTITY, velocity(number)));
    game.world_mut().insert_resource(WEATHER);
    stepping("actors", game)
}

/// The tick of a `Reader`, or of a `Writer`, as a loop over a `Vec`.
fn plain_loop<const WRITES: bool>() -> Case {
    let actor = |number| Reader { transform: Transform::IDENTITY, velocity: velocity(number) };
    let mut weather = WEATHER;
    let mut lost = Vec::new();
    let frame = move |actors: &mut Vec<Reader>| {
        let dt = black_box(DT);
        let weather = black_box(&mut weather);
        for (index, actor) in actors.iter_mut().enumerate() {
            actor.transform.position += (actor.velocity + weather.wind) * dt;
            if WRITES {
                weather.ticks += 1;
            }
            if actor.transform.position.x > EDGE {
                lost.push(index);
            }
        }
    };
    Case::with_result("plain loop", (0..ACTORS).map(actor).collect(), frame, |actors| {
        actors.iter().map(|actor| f64::from(actor.transform.position.x)).sum()
    })
}

fn four_types_shuffled() -> Game {
    let mut game = Game::new(Level::new("swarm")).unwrap();
    let world = game.world_mut();
    for number in 0..ACTORS {
        let motion = Motion(velocity(number));
        match world.random(0..4) {
            0 => _ = world.spawn(carrier::<_, 0>(motion)),
            1 => _ = world.spawn(carrier::<_, 1>(motion)),
            2 => _ = world.spawn(carrier::<_, 2>(motion)),
            _ => _ = world.spawn(carrier::<_, 3>(motion)),
        }
    }
    game
}

/// Each iteration adds up a number from every actor. The sum is of integers, whose additions do not wait on each other.
fn reading(name: &str, game: Game, sum: fn(&World) -> u64) -> Case {
    let read = move |(game, total): &mut (Game, u64)| *total = sum(game.world());
    Case::with_result(name, (game, 0), read, |(_, total)| *total as f64)
}

fn sum_by_each(world: &World) -> u64 {
    world.each::<Motion>().map(|(_, motion)| u64::from(motion.0.x.to_bits())).sum()
}

fn sum_by_iter(world: &World) -> u64 {
    world.iter::<Carrier<Motion>>().map(|(_, actor)| u64::from(actor.component.0.x.to_bits())).sum()
}

/// A hundred floors, with a hundred bodies that have come to rest on each.
fn resting_bodies() -> Game {
    let place = |number: usize| vec2((number % 100) as f32 * 16.0, (number / 100) as f32 * 64.0);
    let mut game = game_of(|number| Crate::default().at(place(number)));
    for first in (0..ACTORS).step_by(100) {
        let floor = Bare::default().at(place(first) + vec2(800.0, 16.0));
        game.world_mut().spawn(floor.with(Collider::rect(1700.0, 16.0).channel("ground")));
    }
    for _ in 0..60 {
        step(&mut game);
    }
    assert!(game.world().each::<RigidBody>().all(|(_, body)| body.on_floor()));
    game
}

/// Movers to each of which `prepare` has been applied.
fn prepared(prepare: fn(&mut World, ActorId)) -> Game {
    let mut game = game_of(mover);
    for actor in game.world().actors() {
        prepare(game.world_mut(), actor);
    }
    game
}

fn per_actor<'a>(harness: &'a mut Harness, name: &'a str) -> Benchmark<'a> {
    harness.benchmark(name).per_item(ACTORS)
}

/// A benchmark whose cases must reach the same result.
fn checked<'a>(harness: &'a mut Harness, name: &'a str) -> Benchmark<'a> {
    per_actor(harness, name).agree_within(ROUNDING)
}

fn main() {
    let mut harness = Harness::from_args();

    checked(&mut harness, "A field's tick, beside an attachment that has no tick").run(|| {
        [
            stepping("actors", game_of(|number| mover(number).with(Badge))),
            stepping("no attachment", game_of(mover)),
        ]
    });
    checked(&mut harness, "A tick that takes `&R` and an unused `Outbox`").run(|| {
        [in_weather(|transform, velocity| Reader { transform, velocity }), plain_loop::<false>()]
    });
    checked(&mut harness, "A tick that takes `&mut R` and an unused `Outbox`").run(|| {
        [in_weather(|transform, velocity| Writer { transform, velocity }), plain_loop::<true>()]
    });
    for (churn, name) in [
        (0, "An attached component's tick"),
        (1, "An attached component's tick, with one actor replaced a frame"),
        (ACTORS / 100, "An attached component's tick, with 1% replaced a frame"),
    ] {
        checked(&mut harness, name).run(|| [attached(churn), boxed::case(churn)]);
    }
    checked(&mut harness, "An actor's `this` tick, four accesses").run(|| {
        let actor = |number| LiveMover {
            transform: Transform::IDENTITY,
            velocity: velocity(number),
            age: 0.0,
            ticks: 0,
        };
        [stepping("actors", game_of(actor)), boxed::case(0)]
    });
    checked(&mut harness, "A component's `this` tick").run(|| {
        let actor = |number| carrier::<_, 0>(LiveMotion(velocity(number)));
        [stepping("actors", game_of(actor)), boxed::case(0)]
    });
    checked(&mut harness, "`each`, over one type").run(|| {
        [
            reading("`each`", game_of(mover), sum_by_each),
            reading("`iter`", game_of(mover), sum_by_iter),
        ]
    });
    checked(&mut harness, "`each`, over four types shuffled").run(|| {
        [
            reading("`each`", four_types_shuffled(), sum_by_each),
            reading("`iter` over one type", game_of(mover), sum_by_iter),
        ]
    });
    per_actor(&mut harness, "A `RigidBody` at rest")
        .run(|| [stepping("actors", resting_bodies()), boxed::case(0)]);
    per_actor(&mut harness, "An interval that is not due").run(|| {
        let game = prepared(|world, actor| {
            let component = world.component_handle::<Motion>(actor).unwrap();
            world.set_tick_interval(component, 1e7);
        });
        [stepping("actors", game), boxed::case(0)]
    });
    per_actor(&mut harness, "An inactive actor with a timer that is due").run(|| {
        let game = prepared(|world, actor| {
            world.every(DT, actor, Ping);
            world.set_active(actor, false);
        });
        [stepping("actors", game), boxed::case(0)]
    });
    harness.print_table();
}
