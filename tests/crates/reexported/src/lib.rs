#![cfg(test)]

use fixture_engine::framework;
use framework::prelude::*;

#[derive(Message, Clone)]
#[message(crate = fixture_engine::framework)]
struct Ring;

#[derive(Resource)]
#[resource(crate = framework)]
struct Rings(u32);

#[component(crate = fixture_engine::framework)]
struct Bell;

#[behavior(crate = fixture_engine::framework)]
impl Bell {
    fn on_ring(this: &mut Live<Self>, _: Ring) {
        this.world.resource_mut::<Rings>().0 += 1;
    }
}

#[derive(Actor)]
#[actor(crate = fixture_engine::framework)]
struct Tower {
    transform: Transform,
    #[component(Bell)]
    bell: Bell,
}

#[test]
fn every_macro_takes_the_path_of_a_re_export() -> Result<(), Error> {
    let mut game =
        Game::builder().resource(Rings(0)).build(Level::new("town").actor(Tower::default()))?;
    game.world_mut().broadcast(Ring);
    assert_eq!(game.world().resource::<Rings>().0, 1);
    Ok(())
}
