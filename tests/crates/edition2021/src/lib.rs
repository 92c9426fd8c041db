#![cfg(test)]

use actor_core::prelude::*;
use fixture_engine::{Battery, Panel, Rover};

#[derive(Actor, Default)]
struct Satellite {
    transform: Transform,
    #[component]
    battery: Battery,
    #[component]
    panel: Panel,
    #[find]
    rover: Handle<Rover>,
}

#[behavior]
impl Satellite {
    fn tick(this: &mut Live<Self>) {
        this.world[this.rover].battery.0 += this.battery.0;
    }
}

#[test]
fn components_and_keys_from_another_crate_work() -> Result<(), Error> {
    let level = Level::new("orbit").actor(Satellite::default()).actor(Rover::default());
    let mut game = Game::new(level)?;
    game.step(1.0)?;
    game.step(1.0)?;
    let rover = game.world().find::<Rover>().unwrap();
    assert_eq!(game.world()[rover.component(Rover::COMPONENTS.battery)].0, 1);
    Ok(())
}
