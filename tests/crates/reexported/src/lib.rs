#![cfg(test)]

use fixture_engine::framework;
use framework::prelude::*;

#[derive(Message, Clone)]
#[message(crate = fixture_engine::framework)]
struct Ring;

#[derive(Resource)]
#[resource(crate = framework)]
struct Rings(u32);

#[framework::interface(crate = framework)]
trait Loud {
    fn volume(this: &mut Live<Self>) -> u32;
}

#[component(implements(Loud), crate = fixture_engine::framework)]
#[derive(Default)]
struct Bell {
    #[find]
    others: Vec<Handle<Tower>>,
}

impl Loud for Bell {
    fn volume(this: &mut Live<Self>) -> u32 {
        this.others.len() as u32
    }
}

#[behavior(crate = fixture_engine::framework)]
impl Bell {
    fn on_ring(this: &mut Live<Self>, _: Ring) {
        Self::ring(this);
    }

    #[sequence]
    fn ring(this: &mut Live<Self>) {
        wait_until!(this.others.len() < 9);
        this.world.resource_mut::<Rings>().0 += 1;
    }
}

#[derive(framework::Bundle, Default)]
#[bundle(crate = framework)]
struct Belfry {
    #[component]
    bell: Bell,
}

#[derive(Actor, Default)]
#[actor(crate = fixture_engine::framework)]
struct Tower {
    transform: Transform,
    #[bundle]
    belfry: Belfry,
}

#[derive(Level, Default)]
#[level(crate = framework)]
struct Town([Tower; 2]);

#[test]
fn every_macro_takes_the_path_of_a_re_export() -> Result<(), Error> {
    let mut game = Game::builder().resource(Rings(0)).build(Town::default().into())?;
    game.world_mut().broadcast(Ring);
    assert_eq!(game.world().resource::<Rings>().0, 2);
    let tower = game.world().find::<Tower>().unwrap();
    let bell = game.world().implementor::<dyn Loud>(tower).unwrap();
    assert_eq!(bell.volume(game.world_mut()), Some(1));
    Ok(())
}
