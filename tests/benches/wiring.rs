//! The cost of wiring between types, each beside the plainer way to do the same: `cargo bench -p benches --bench wiring`.

use std::hint::black_box;

use actor_core::prelude::*;
use actor_core::{Bundle, interface};
use benches::{Benchmark, Case, Harness};

const ACTORS: usize = 10_000;

#[derive(Message, Clone)]
struct Heal(f32);

#[interface]
trait Healable {
    fn heal(&mut self, amount: f32);
    fn heal_with_world(this: &mut Live<Self>, amount: f32);
}

#[component(implements(Healable), publishes(Heal))]
#[derive(Default)]
struct Health(f32);

impl Healable for Health {
    fn heal(&mut self, amount: f32) {
        self.0 += amount;
    }

    fn heal_with_world(this: &mut Live<Self>, amount: f32) {
        this.0 += amount;
    }
}

#[derive(Message, Clone)]
struct HealWithWorld(f32);

#[behavior]
impl Health {
    fn on_heal(&mut self, heal: Heal) {
        self.0 += heal.0;
    }

    fn on_heal_with_world(this: &mut Live<Self>, heal: HealWithWorld) {
        this.0 += heal.0;
    }

    fn answer_heal(&mut self, heal: &mut Heal) {
        self.0 += heal.0;
    }
}

#[component(requires(Health))]
struct Regen(f32);

#[behavior]
impl Regen {
    fn tick(&self, health: &mut Health, dt: f32) {
        health.0 += self.0 * dt;
    }
}

#[component]
struct Motion(Vec2);

#[behavior]
impl Motion {
    fn tick(&self, transform: &mut Transform, dt: f32) {
        transform.position += self.0 * dt;
    }
}

#[derive(Actor)]
struct Direct {
    transform: Transform,
    #[component]
    health: Health,
    #[component(Motion(Vec2::X))]
    motion: Motion,
    #[component(Regen(2.0))]
    regen: Regen,
}

#[derive(Bundle, Default)]
struct Alive {
    #[component]
    health: Health,
}

/// Its `regen` finds its sibling one bundle further in.
#[derive(Bundle)]
struct Character {
    #[bundle]
    alive: Alive,
    #[component(Motion(Vec2::X))]
    motion: Motion,
    #[component(Regen(2.0))]
    regen: Regen,
}

#[derive(Actor, Default)]
struct Bundled {
    transform: Transform,
    #[bundle]
    base: Character,
}

#[derive(Actor, Default)]
struct Hero {
    transform: Transform,
}

#[component]
#[derive(Default)]
struct Chase {
    #[find]
    hero: Handle<Hero>,
}

#[component]
#[derive(Default)]
struct KeenChase {
    #[find(refresh)]
    hero: Handle<Hero>,
}

#[derive(Actor, Default)]
struct Hunter<C: Component> {
    transform: Transform,
    #[bundle]
    base: Character,
    #[component]
    chase: C,
}

fn game_of<A: Actor + Default>() -> Game {
    let actors = (0..ACTORS).map(|_| A::default());
    Game::new(Level::new("swarm").actor(Hero::default()).actors(actors)).unwrap()
}

fn total_health(game: &mut Game) -> f64 {
    game.world().each::<Health>().map(|(_, health)| f64::from(health.0)).sum()
}

fn stepping<A: Actor + Default>(name: &str) -> Case {
    let step = |game: &mut Game| game.step(black_box(1.0 / 60.0)).unwrap();
    Case::with_result(name, game_of::<A>(), step, total_health)
}

/// Each iteration makes the call on every actor, by its id.
fn calling(name: &str, call: impl Fn(&mut World, ActorId) + 'static) -> Case {
    let game = game_of::<Direct>();
    let actors = game.world().actors().split_off(1);
    let call_all = move |game: &mut Game| {
        for &actor in &actors {
            call(game.world_mut(), actor);
        }
    };
    Case::with_result(name, game, call_all, total_health)
}

fn sending() -> Case {
    calling("`send`", |world, actor| world.send(actor, Heal(1.0)))
}

fn publishing() -> Case {
    let mut game = game_of::<Direct>();
    let world = game.world_mut();
    let listeners = world.find_all::<Direct>();
    let source = listeners[0];
    for listener in listeners {
        world.subscribe::<Heal>(source, listener).unwrap();
    }
    let publish = move |game: &mut Game| game.world_mut().publish(source, Heal(1.0));
    Case::with_result("`publish`", game, publish, total_health)
}

fn checked<'a>(harness: &'a mut Harness, name: &'a str) -> Benchmark<'a> {
    harness.benchmark(name).per_item(ACTORS).agree_within(1e-9)
}

fn main() {
    let mut harness = Harness::from_args();
    checked(&mut harness, "Two ticks and a sibling, in nested bundles")
        .run(|| [stepping::<Bundled>("bundled"), stepping::<Direct>("direct fields")]);
    checked(&mut harness, "Finding an implementor, and calling a `&mut self` method").run(|| {
        let call = |world: &mut World, actor| {
            world.implementor::<dyn Healable>(actor).unwrap().heal(world, 1.0);
        };
        [calling("interface", call), sending()]
    });
    checked(&mut harness, "The same with a `this` method").run(|| {
        let call = |world: &mut World, actor| {
            world.implementor::<dyn Healable>(actor).unwrap().heal_with_world(world, 1.0);
        };
        let send = |world: &mut World, actor| world.send(actor, HealWithWorld(1.0));
        [calling("interface", call), calling("`send`", send)]
    });
    checked(&mut harness, "`interface_mut`, and a call").run(|| {
        let call = |world: &mut World, actor| {
            world.interface_mut::<dyn Healable>(actor).unwrap().heal(1.0);
        };
        [calling("interface", call), sending()]
    });
    checked(&mut harness, "`ask`")
        .run(|| [calling("`ask`", |world, actor| _ = world.ask(actor, Heal(1.0))), sending()]);
    checked(&mut harness, "`publish`, for each listener").run(|| [publishing(), sending()]);
    checked(&mut harness, "Those two ticks, beside a `#[find(refresh)]` field").run(|| {
        [stepping::<Hunter<KeenChase>>("`refresh`"), stepping::<Hunter<Chase>>("a plain `#[find]`")]
    });
    harness.print_table();
}
