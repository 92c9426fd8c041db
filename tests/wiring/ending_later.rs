//! `destroy_later` and `detach_later`.

use actor_core::Outbox;
use actor_core::prelude::*;

use crate::*;

#[derive(Message, Clone)]
struct Blow;

#[component]
#[derive(Clone, Default, Serialize, Deserialize)]
struct Brittle;

#[behavior]
impl Brittle {
    fn on_blow(&self, _: Blow, out: &mut Outbox) {
        out.destroy_later(out.id());
    }

    fn end_play(&self, log: &mut Log) {
        log.add("brittle");
    }
}

#[component(requires(Brittle))]
#[derive(Clone, Default, Serialize, Deserialize)]
struct Loot;

#[behavior]
impl Loot {
    fn on_blow(&self, _: Blow, log: &mut Log) {
        log.add("dropped");
    }

    fn end_play(&self, log: &mut Log) {
        log.add("loot");
    }
}

#[test]
fn the_actor_lives_until_the_end_of_the_frame_even_across_a_save() {
    let mut game = game();
    let world = game.world_mut();
    let vase = world.spawn(Blank::default().with(Brittle).with(Loot));
    world.send(vase, Blow);
    assert_eq!((logged(world), world.status(vase)), ("dropped".to_owned(), Status::Alive));
    let mut game = reloaded(&game);
    let world = step(&mut game);
    assert_eq!((logged(world), world.status(vase)), ("brittle loot".to_owned(), Status::Gone));
}

#[test]
fn a_component_waits_for_those_that_require_it_and_a_refusal_is_reported() {
    let mut game = game();
    let world = game.world_mut();
    let vase = world.spawn(Blank::default());
    let (brittle, loot) = (world.attach(vase, Brittle).unwrap(), world.attach(vase, Loot).unwrap());
    world.detach_later(brittle);
    assert_error(game.step(0.0), ErrorKind::Wiring, "`Loot` requires it");
    for component in [brittle.id(), loot.id(), brittle.id()] {
        game.world_mut().detach_later(component);
    }
    assert!(game.world().get(brittle).is_some());
    assert_eq!(logged(step(&mut game)), "loot brittle");
}

#[component]
struct Hydra;

#[behavior]
impl Hydra {
    fn end_play(this: &mut Live<Self>) {
        if let Ok(next) = this.world.attach(this.id(), Hydra) {
            this.world.detach_later(next);
        }
    }
}

#[test]
fn a_chain_that_never_ends_is_cut_short() {
    let mut game = game();
    let world = game.world_mut();
    let body = world.spawn(Blank::default());
    let head = world.attach(body, Hydra).unwrap();
    world.detach_later(head);
    assert_error(game.step(0.0), ErrorKind::Runaway, "stays attached");
    assert_eq!(step(&mut game).components::<Hydra>(body).count(), 1);
}
