//! A handler that destroys its actor before a sibling has had the same message.

use actor_core::prelude::*;

use crate::{assert_warned, empty_game, play};

#[derive(Message, Clone)]
struct Blast;

#[derive(Actor, Default)]
struct Shell {
    transform: Transform,
}

#[component]
#[derive(Default)]
struct Brittle;

#[behavior]
impl Brittle {
    fn on_touch(this: &mut Live<Self>, _: OverlapBegin) {
        this.destroy();
    }

    fn on_blast(this: &mut Live<Self>, _: Blast) {
        this.destroy();
    }
}

/// Declares a component that emits its own name for each message that reaches it.
macro_rules! listener {
    ($name:ident) => {
        #[component]
        #[derive(Default)]
        struct $name;

        #[behavior]
        impl $name {
            fn on_touch(this: &mut Live<Self>, _: OverlapBegin) {
                this.world.emit(stringify!($name));
            }

            fn on_blast(this: &mut Live<Self>, _: Blast) {
                this.world.emit(stringify!($name));
            }
        }
    };
}

#[test]
fn a_later_field_still_misses_the_message_and_that_is_reported_once() {
    listener!(Poison);

    #[derive(Actor, Default)]
    struct Dart {
        transform: Transform,
        #[component]
        brittle: Brittle,
        #[component]
        poison: Poison,
    }

    let mut game = empty_game();
    for _ in 0..2 {
        game.world_mut().spawn(Dart::default().with(Collider::circle(1.0).overlaps("default")));
    }
    game.step(0.0).unwrap();
    assert_eq!(game.events::<&str>().count(), 0);
    assert_warned(&[&["`Poison::on_touch`", "`OverlapBegin`", "`Brittle::on_touch`", "`Dart`"]]);
}

#[test]
fn it_is_reported_for_an_attached_component_and_for_a_broadcast() {
    listener!(Smoke);
    listener!(Sparks);

    let mut game = empty_game();
    let world = game.world_mut();
    let shell = world.spawn(Shell::default().with(Brittle).with(Smoke));
    world.send(shell, Blast);
    assert_warned(&[&["`Smoke::on_blast`", "`Brittle::on_blast`"]]);
    world.spawn(Shell::default().with(Brittle).with(Sparks));
    world.broadcast(Blast);
    assert_warned(&[&["`Sparks::on_blast`", "`Brittle::on_blast`"]]);
}

#[test]
fn destroying_last_or_before_a_disabled_sibling_is_no_mistake() {
    listener!(Flash);

    let mut game = empty_game();
    let world = game.world_mut();
    let last = world.spawn(Shell::default().with(Flash).with(Brittle));
    world.send(last, Blast);
    world.send(last, Blast);
    let first = world.spawn(Shell::default().with(Brittle));
    let flash = world.attach(first, Flash).unwrap();
    world.set_enabled(flash, false);
    world.broadcast(Blast);
    game.step(0.0).unwrap();
    assert_eq!(Vec::from_iter(game.events::<&str>()), [&"Flash"]);
    play(&mut game);
    assert_warned(&[]);
}
