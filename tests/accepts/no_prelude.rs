//! Macro hygiene: the generated code compiles with no prelude, and with the standard names shadowed.

#![no_implicit_prelude]
#![allow(dead_code, non_camel_case_types, reason = "these are here to be in the way")]

struct Option;
struct Some;
struct None;
struct Result;
struct Ok;
struct Vec;
struct Box;
struct Place;
struct Transform;
struct Probe;
struct bool;
struct usize;
struct u32;
trait Default {}
trait Send {}
trait Sized {}
mod core {}
mod std {}
mod actor_core {}

#[::actor_core::component]
struct World(u8);

#[::actor_core::component(requires(World), unique, tick_interval = 0.5)]
struct Input {
    offset: ::actor_core::Transform,
}

#[derive(::actor_core::Message, ::core::clone::Clone)]
enum Signal {
    Add(u8),
}

#[derive(::actor_core::Resource)]
struct Tally;

#[::actor_core::behavior]
impl Input {
    fn tick(&mut self, world: &mut World, _: ::core::option::Option<&::actor_core::Shape>) {
        world.0 += 1;
    }

    fn on_signal(this: &mut ::actor_core::Live<'_, Self>, Signal::Add(amount): Signal) {
        this.sibling_mut::<World>().0 += this.sibling::<World>().0 * amount;
    }
}

#[derive(::actor_core::Actor)]
struct Planet<T> {
    transform: ::actor_core::Transform,
    #[component([World(0), World(0)])]
    worlds: [World; 2],
    #[component(Input { offset: ::actor_core::Transform::IDENTITY })]
    #[wire(World = worlds[1])]
    input: Input,
    #[find]
    moon: ::core::option::Option<::actor_core::Handle<Self>>,
    cargo: T,
}

#[::core::prelude::v1::test]
fn the_users_own_names_are_left_alone() {
    let (mut game, planet) = crate::played(<Planet<u8> as ::core::default::Default>::default());
    game.world_mut().send(planet, Signal::Add(4));
    ::core::assert_eq!(game.world()[planet].worlds[1].0, 5);
}

#[::actor_core::interface]
trait Lit {
    fn glow(&self) -> u8;
    fn dim(this: &mut ::actor_core::Live<'_, Self>, world: u8);
}

#[::actor_core::component(implements(Lit), publishes(Signal))]
struct Lamp {
    offset: ::actor_core::Transform,
    watts: u8,
}

impl Lit for Lamp {
    fn glow(&self) -> u8 {
        self.watts
    }

    fn dim(this: &mut ::actor_core::Live<'_, Self>, world: u8) {
        this.watts -= world;
        this.world.publish(this.id(), Signal::Add(world));
    }
}

#[::actor_core::component(requires(dyn Lit))]
struct Moth {
    offset: ::actor_core::Transform,
    #[find(refresh)]
    #[listen(Signal)]
    tower: ::actor_core::Handle<Tower>,
    seen: u8,
}

#[::actor_core::behavior]
impl Moth {
    fn on_signal(&mut self, Signal::Add(amount): Signal, lit: &dyn Lit) {
        self.seen = amount + lit.glow();
    }

    fn answer_signal(&self, Signal::Add(amount): &mut Signal) {
        *amount = self.seen;
    }
}

#[derive(::actor_core::Bundle)]
struct Fitting {
    #[component(Lamp { offset: ::actor_core::Transform::IDENTITY, watts: 9 })]
    lamp: Lamp,
}

#[derive(::actor_core::Actor)]
struct Tower {
    transform: ::actor_core::Transform,
    #[bundle]
    fitting: Fitting,
    #[component(Moth { offset: ::actor_core::Transform::IDENTITY, tower: ::core::default::Default::default(), seen: 0 })]
    #[mount(fitting.lamp)]
    moth: Moth,
}

#[derive(::actor_core::Level)]
#[level(expects(tag = "sea"))]
struct Level {
    #[tags("stone")]
    towers: [Tower; 2],
}

#[::core::prelude::v1::test]
fn so_they_are_by_the_wiring_between_types() {
    let level = Level { towers: ::core::default::Default::default() };
    let mut game = ::actor_core::Game::new(::core::convert::Into::into(level)).unwrap();
    let world = game.world_mut();
    let towers = world.tagged("stone");
    world.implementor::<dyn Lit>(towers[0]).unwrap().dim(world, 2).unwrap();
    let Signal::Add(seen) = world.ask(towers[1], Signal::Add(0));
    ::core::assert_eq!(seen, 11);
}

#[derive(::actor_core::Actor)]
struct Beacon {
    transform: ::actor_core::Transform,
    #[init(0)]
    flashes: u8,
}

#[::actor_core::behavior]
impl Beacon {
    #[sequence]
    fn flash(this: &mut ::actor_core::Live<'_, Self>, __run: u8) {
        let mut __wait;
        for __this in 1..=__run {
            wait!(0.5);
            __wait = __this;
            let Signal::Add(amount) = wait_for!(Signal);
            wait_until!(amount > 0);
            this.flashes += amount * __wait;
        }
    }
}

#[::core::prelude::v1::test]
fn so_they_are_by_a_sequence() {
    let (mut game, beacon) = crate::played(<Beacon as ::core::default::Default>::default());
    _ = Beacon::flash(&mut game.world_mut().live(beacon).unwrap(), 2);
    for _ in 0..3 {
        game.step(0.5).unwrap();
        game.world_mut().send(beacon, Signal::Add(3));
    }
    ::core::assert_eq!(game.world()[beacon].flashes, 9);
}
