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
