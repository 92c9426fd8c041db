//! Messages and timers that nothing handles.

use actor_core::prelude::*;

use crate::{assert_warned, empty_game, play};

#[derive(Message, Clone)]
struct Knock;

#[derive(Message, Clone)]
struct Ring;

#[component]
#[derive(Default)]
struct Butler;

#[behavior]
impl Butler {
    fn on_knock(&mut self, _: Knock) {}
}

#[test]
fn an_unhandled_message_or_timer_is_reported_once_for_each_pair_of_types() {
    #[derive(Actor, Clone, Default)]
    struct Hut {
        transform: Transform,
    }

    let mut game = empty_game();
    let huts = [(); 2].map(|()| game.world_mut().spawn(Hut::default()));
    let snapshot = game.snapshot().unwrap();
    for hut in huts {
        game.world_mut().send(hut, Knock);
        game.world_mut().every(0.1, hut, Ring);
    }
    assert_warned(&[&["`Knock`", "`Hut`", "add an `on_…` hook"]]);
    play(&mut game);
    assert_warned(&[&["`Ring`", "`Hut`"]]);

    game.restore(&snapshot);
    game.world_mut().send(huts[0], Knock);
    assert_warned(&[]);
}

#[test]
fn a_message_to_the_wrong_component_is_pointed_to_the_actor() {
    #[component]
    #[derive(Default)]
    struct Cook;

    #[derive(Actor, Default)]
    struct Manor {
        transform: Transform,
        #[component]
        cook: Cook,
        #[component]
        butler: Butler,
    }

    let mut game = empty_game();
    let manor = game.world_mut().spawn(Manor::default());
    game.world_mut().send(manor.component(Manor::COMPONENTS.cook), Knock);
    assert_warned(&[&["`Knock`", "`Cook`", "send it to the actor"]]);
}

#[test]
fn handlers_that_are_attached_late_or_switched_off_are_no_mistake() {
    #[derive(Actor, Default)]
    struct Inn {
        transform: Transform,
    }

    let mut game = empty_game();
    let world = game.world_mut();
    let [open, closed, gone] = [(); 3].map(|()| world.spawn(Inn::default()));
    world.after(0.1, open, Knock);
    world.attach(open, Butler).unwrap();
    let butler = world.attach(closed, Butler).unwrap();
    world.set_enabled(butler, false);
    world.send(closed, Knock);
    world.destroy(gone);
    world.send(gone, Knock);
    play(&mut game);
    assert_warned(&[]);
}

#[test]
fn broadcasts_and_the_frameworks_own_messages_need_no_handler() {
    #[derive(Actor, Default)]
    struct Stone {
        transform: Transform,
    }

    #[derive(Actor)]
    #[actor(controller)]
    struct Hand;

    let mut game = empty_game();
    let world = game.world_mut();
    let stone = || Stone::default().with(Collider::circle(1.0).overlaps("default"));
    let [a, b] = [(); 2].map(|()| world.spawn(stone().with(Lifespan::new(0.6))));
    let hand = world.spawn(Hand);
    world.possess(hand, a);
    world.watch(a, hand);
    world.set_parent(b, a).unwrap();
    world.broadcast(Ring);
    play(&mut game);
    assert!(!game.world().is_alive(a));
    assert_warned(&[]);
}
